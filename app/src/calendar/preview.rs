//! What a click would do, worked out by `shared` with no request.

use std::ops::RangeInclusive;

use daybit_shared::{Day, Extreme, Outcome, Turn};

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
    pub(super) fn of(turn: &Turn<'_>, day: Day) -> Option<Self> {
        let is_offered = if day < turn.today() {
            turn.is_open_to_user()
        } else {
            turn.takes_users_check_in()
        };
        if !is_offered {
            return None;
        }
        let mut after = turn.clone();
        let outcome = click(&mut after, day, Extreme::Least)?;
        let luckiest = click(&mut turn.clone(), day, Extreme::Most)?;
        Some(Self {
            outcome,
            most_points: luckiest.reward.points,
            streak: after.streak().current,
            run: Run::around(&after, day)?,
        })
    }
}

fn click(turn: &mut Turn<'_>, day: Day, luck: Extreme) -> Option<Outcome> {
    let result = if day < turn.today() {
        turn.make_up_with(day, None, &luck)
    } else {
        turn.check_in_with(Some(day), &luck)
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
    pub(super) fn around(turn: &Turn<'_>, day: Day) -> Option<Self> {
        let history = &turn.user().history;
        let days = history.run_around(day)?;
        let last = *days.end();
        Some(Self {
            days,
            length: history.streak_as_of(last),
            is_current: last >= turn.today().plus(-1),
        })
    }
}
