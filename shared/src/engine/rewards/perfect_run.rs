//! What a new user earns by never missing a day.

use crate::{Amounts, Day, DayRange, DrawId, Extreme, Reward, Rules, RulesEngine, User};

pub(super) const DAYS_IN_A_YEAR: u32 = 366;

/// What a new user earns by checking in on every one of some days.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct PerfectRun {
    pub days: Vec<PerfectDay>,
    /// With the least of each random amount.
    pub least: Amounts,
    pub most_points: i64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct PerfectDay {
    pub day: Day,
    /// With the least of each random amount.
    pub least: Amounts,
    pub most_points: i64,
    /// What these give is not in the amounts.
    pub draws: Vec<DrawId>,
}

impl PerfectRun {
    /// A draw is listed as often as it is earned.
    pub fn draws(&self) -> impl Iterator<Item = &DrawId> {
        self.days.iter().flat_map(|day| &day.draws)
    }
}

impl Rules {
    /// Over the whole of a campaign that lasts at most a year, and otherwise over one month:
    /// today's, or the first that the track runs in.
    pub fn perfect_run(&self, today: Day) -> PerfectRun {
        let month = self.dates().from.max(today).month();
        let campaign = self
            .campaign()
            .filter(|dates| dates.length() <= DAYS_IN_A_YEAR);
        let dates = campaign.unwrap_or(month.range());
        let least = self.earned_on_each(dates, Extreme::Least);
        let most = self.earned_on_each(dates, Extreme::Most);

        let mut run = PerfectRun::default();
        for (day, (least, most)) in dates.days().zip(least.into_iter().zip(most)) {
            run.least.add(&least.amounts());
            run.most_points += most.points;
            run.days.push(PerfectDay {
                day,
                least: least.amounts(),
                most_points: most.points,
                draws: least.draws().filter_map(|part| part.draw.clone()).collect(),
            });
        }
        run
    }

    fn earned_on_each(&self, dates: DayRange, dispenser: Extreme) -> Vec<Reward> {
        let always_open = Self {
            starts: None,
            ends: None,
            ..self.clone()
        };
        let mut user = User::default();
        let mut earned = Vec::new();
        for day in dates.days() {
            let mut engine = RulesEngine::begin(user, &always_open, &day, None);
            let outcome = engine
                .check_in_with(None, &dispenser)
                .expect("the track is open today");
            earned.push(outcome.reward);
            user = engine.into_user();
        }
        earned
    }
}
