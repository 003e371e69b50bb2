//! What an operator should know about a track's rewards before they apply.

use super::perfect_run::DAYS_IN_A_YEAR;
use crate::{DailyBy, MonthGoal, Prize, RewardRule, RewardRules, Rules};

/// Something that the rules allow, but that is seldom meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// Skipping a day after each streak of this length pays more than never skipping one.
    WorthBreaking { streak: u32 },
    /// Someone who joins a campaign on its last day can make up earlier ones, if only with cards.
    MakeUpsBeforeJoining,
    /// The campaign is too short for the prize that `rule` lists under `count`.
    OutOfReach { rule: RewardRule, count: u32 },
    /// The track ends before its first day.
    NeverRuns,
}

impl Rules {
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if self.dates().length() == 0 {
            warnings.push(Warning::NeverRuns);
        }
        // Each week of a weekly track climbs the ladder afresh, so a break gains nothing there.
        if self.days_per_week.is_none() {
            let streak = self.rewards.streak_worth_breaking();
            warnings.extend(streak.map(|streak| Warning::WorthBreaking { streak }));
        }
        warnings.extend(self.make_ups_before_joining());
        warnings.extend(self.prizes_out_of_reach());
        warnings
    }

    fn make_ups_before_joining(&self) -> Option<Warning> {
        let make_up = &self.make_up;
        let has_earlier_days = self.campaign()?.length() > 1;
        let reaches_them = make_up.before_first && make_up.window_days.get() > 0;
        (has_earlier_days && reaches_them).then_some(Warning::MakeUpsBeforeJoining)
    }

    /// The lowest count of each rule that the campaign is too short for.
    fn prizes_out_of_reach(&self) -> Vec<Warning> {
        let Some(dates) = self.campaign() else {
            return Vec::new();
        };
        let days = dates.length();
        // A campaign can begin and end within a week.
        let periods = self.week_rule().map_or(days, |_| days.div_ceil(7) + 1);
        let rewards = &self.rewards;
        let mut listed = vec![(
            RewardRule::Daily,
            (1..=rewards.daily.len() as u32).collect(),
            days,
        )];
        for (rule, prizes, most) in [
            (RewardRule::Milestones, &rewards.milestones, periods),
            (RewardRule::Every, &rewards.every, periods),
            (RewardRule::Totals, &rewards.totals, days),
        ] {
            listed.push((
                rule,
                Vec::from_iter(prizes.iter().map(|(count, _)| *count)),
                most,
            ));
        }
        let monthly = rewards.monthly.iter().filter_map(|(goal, _)| match goal {
            MonthGoal::Days(count) => Some(*count),
            MonthGoal::Full => None,
        });
        listed.push((RewardRule::Monthly, monthly.collect(), days));

        let mut warnings = Vec::new();
        for (rule, counts, most) in listed {
            let count = counts.into_iter().find(|count| *count > most);
            warnings.extend(count.map(|count| Warning::OutOfReach { rule, count }));
        }
        warnings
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
            Box::new(|prize| prize.points.mean()),
            Box::new(|prize| prize.freezes.into()),
            Box::new(|prize| prize.cards.into()),
            Box::new(|prize| prize.draw.is_some().into()),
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
