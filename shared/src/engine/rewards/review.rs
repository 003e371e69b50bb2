//! What an operator should know about a track's rewards before they apply.

use crate::{Amounts, DailyBy, Day, Extreme, Prize, RewardRules, Rules, RulesEngine, User};

const DAYS_IN_A_YEAR: u32 = 366;

/// What a new user earns by checking in on every one of some days.
#[derive(Debug, PartialEq, Eq)]
pub struct PerfectRun {
    pub days: u32,
    /// With the least of each random amount.
    pub least: Amounts,
    pub most_points: i64,
}

impl Rules {
    /// Over the whole of a track that lasts at most a year, and otherwise over one month: today's,
    /// or the first that it runs in.
    pub fn perfect_run(&self, today: Day) -> PerfectRun {
        let month = self
            .starts
            .map_or(today, |starts| starts.max(today))
            .month();
        let dates = self.starts.zip(self.ends);
        let (first, last) = dates
            .filter(|(starts, ends)| ends.days_since(*starts) <= DAYS_IN_A_YEAR.into())
            .unwrap_or((month.first_day(), month.last_day()));
        let always_open = Self {
            starts: None,
            ends: None,
            ..self.clone()
        };
        let earn = |dice: Extreme| {
            let mut user = User::default();
            for day in first.through(last) {
                let mut engine = RulesEngine::begin(user, &always_open, &day, None);
                engine
                    .check_in_with(None, &dice)
                    .expect("the track is open today");
                user = engine.into_user();
            }
            user.account.balances
        };
        PerfectRun {
            days: last.days_since(first) as u32 + 1,
            least: earn(Extreme::Least),
            most_points: earn(Extreme::Most).points,
        }
    }
}

impl RewardRules {
    /// The shortest streak after which skipping a day, again and again, pays more of anything than
    /// never skipping one.
    ///
    /// ```
    /// # use daybit_shared::{Prize, RewardRules};
    /// let ladder = |points: [u32; 3]| RewardRules {
    ///     daily: points.map(Prize::points).into(),
    ///     ..RewardRules::default()
    /// };
    /// assert_eq!(ladder([5, 10, 20]).streak_worth_breaking(), None);
    /// assert_eq!(ladder([10, 10, 7]).streak_worth_breaking(), None);
    /// assert_eq!(ladder([5, 50, 10]).streak_worth_breaking(), Some(2));
    ///
    /// let mut repeating = ladder([50, 1, 1]);
    /// repeating.every.set(4, Prize::points(150));
    /// assert_eq!(repeating.streak_worth_breaking(), Some(4));
    /// ```
    pub fn streak_worth_breaking(&self) -> Option<u32> {
        if self.daily_by != DailyBy::Streak {
            return None;
        }
        let mut measures: Vec<Box<Measure>> = vec![
            Box::new(|prize| (f64::from(prize.points.min) + f64::from(prize.points.max)) / 2.0),
            Box::new(|prize| prize.freezes.into()),
            Box::new(|prize| prize.cards.into()),
        ];
        for (item, _) in self.daily.iter().flat_map(|prize| prize.items.iter()) {
            let item = item.clone();
            measures.push(Box::new(move |prize| prize.items.count(&item) as f64));
        }
        let lengths = measures
            .iter()
            .filter_map(|measure| self.worth_breaking_for(measure));
        lengths.min()
    }

    /// Milestones are paid once, so only `daily` and `every` can gain by a new streak.
    fn worth_breaking_for(&self, measure: &Measure) -> Option<u32> {
        let length = self.daily.len() as u32;
        let repeating = if self.cycle {
            1..=length
        } else {
            length..=length
        };
        let rungs = repeating.clone().map(|count| measure(&self.rung(count)));
        let extras = self
            .every
            .iter()
            .map(|(days, prize)| measure(prize) / f64::from(*days));
        let daily_if_kept = rungs.sum::<f64>() / repeating.count() as f64 + extras.sum::<f64>();

        let mut earned = 0.0;
        // An interval in `every` may be longer than the ladder.
        (1..=length.max(DAYS_IN_A_YEAR)).find(|&streak| {
            let extras = self
                .every
                .iter()
                .filter(|(days, _)| streak.is_multiple_of(**days));
            earned +=
                measure(&self.rung(streak)) + extras.map(|(_, prize)| measure(prize)).sum::<f64>();
            earned / f64::from(streak + 1) > daily_if_kept
        })
    }
}

/// How much of one thing, such as points or cards, a prize gives, on average.
type Measure = dyn Fn(&Prize) -> f64;
