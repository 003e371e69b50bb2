//! What a click would do. The rules engine works it out in the browser, with no request.

use std::ops::RangeInclusive;

use daybit_shared::{Day, Extreme, Outcome, Reward, RulesEngine};

pub(crate) struct Preview {
    /// Any random reward in it is at its minimum.
    pub(crate) outcome: Outcome,
    /// The reward with any random amount at its maximum.
    pub(crate) most: Reward,
    pub(crate) streak: u32,
    /// The run of days that the clicked day would be part of.
    pub(crate) run: Run,
}

impl Preview {
    /// `None` for a day that a click would not change.
    pub(crate) fn of(engine: &RulesEngine<'_>, day: Day) -> Option<Self> {
        let is_offered = if day < engine.today() {
            engine.user_can_make_up()
        } else {
            engine.user_can_check_in()
        };
        if !is_offered {
            return None;
        }
        let mut after = engine.clone();
        let outcome = click(&mut after, day, Extreme::Least)?;
        let luckiest = click(&mut engine.clone(), day, Extreme::Most)?;
        Some(Self {
            outcome,
            most: luckiest.reward,
            streak: after.streak().current,
            run: Run::around(&after, day)?,
        })
    }
}

fn click(engine: &mut RulesEngine<'_>, day: Day, dice: Extreme) -> Option<Outcome> {
    let result = if day < engine.today() {
        engine.make_up_with(day, None, &dice)
    } else {
        engine.check_in_with(Some(day), &dice)
    };
    result.ok().filter(|outcome| outcome.new)
}

pub(crate) struct Run {
    pub(crate) days: RangeInclusive<Day>,
    pub(crate) length: u32,
    /// Whether it is the streak, and not one that has ended.
    pub(crate) is_current: bool,
}

impl Run {
    pub(crate) fn around(engine: &RulesEngine<'_>, day: Day) -> Option<Self> {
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
