//! What a click would do, worked out by `shared` with no request.

use std::ops::RangeInclusive;

use daybit_shared::{Day, Extreme, Outcome, RulesEngine};

pub(super) struct Preview {
    /// With the least of any random amount.
    pub(super) outcome: Outcome,
    pub(super) most_points: i64,
    pub(super) streak: u32,
    /// The run that the click would make.
    pub(super) run: Run,
}

impl Preview {
    /// `None` for a day that a click would not change.
    pub(super) fn of(engine: &RulesEngine<'_>, day: Day) -> Option<Self> {
        let is_offered = if day < engine.today() {
            engine.is_open_to_user()
        } else {
            engine.takes_users_check_in()
        };
        if !is_offered {
            return None;
        }
        let mut after = engine.clone();
        let outcome = click(&mut after, day, Extreme::Least)?;
        let luckiest = click(&mut engine.clone(), day, Extreme::Most)?;
        Some(Self {
            outcome,
            most_points: luckiest.reward.points,
            streak: after.streak().current,
            run: Run::around(&after, day)?,
        })
    }
}

fn click(engine: &mut RulesEngine<'_>, day: Day, luck: Extreme) -> Option<Outcome> {
    let result = if day < engine.today() {
        engine.make_up_with(day, None, &luck)
    } else {
        engine.check_in_with(Some(day), &luck)
    };
    result.ok().filter(|outcome| outcome.new)
}

pub(super) struct Run {
    pub(super) days: RangeInclusive<Day>,
    pub(super) length: u32,
    /// Whether it is the streak, and not one that has ended.
    pub(super) is_current: bool,
}

impl Run {
    pub(super) fn around(engine: &RulesEngine<'_>, day: Day) -> Option<Self> {
        let history = &engine.user().history;
        let days = history.run_around(day)?;
        let last = *days.end();
        Some(Self {
            days,
            length: history.streak_as_of(last),
            is_current: last >= engine.today().plus(-1),
        })
    }
}
