//! What SQL is to know about a user until their next write, without reading their record.

use daybit_shared::{Day, Timestamp, TrackId, Turn};

use super::{Present, names::is_visible};
use crate::store::{Expiring, Naming, Record, Standing, sql::Listing};
use crate::zones::Moment;

/// The turn must be in the default track.
pub(crate) fn listing(turn: &Turn<'_>, moment: Moment) -> Listing {
    let name = &turn.user().account.settings.name;
    Listing {
        name: name.clone().filter(|name| is_visible(name)),
        streak: current_streak(turn, moment),
        checked_until: turn.last_checked().map(|day| end_of(day, turn, moment)),
    }
}

pub(super) fn listing_of(present: &Present, record: &Record) -> Listing {
    let turn = present.turn(record, TrackId::DEFAULT);
    listing(
        &turn.expect("there is always a default track"),
        present.moment,
    )
}

pub(crate) fn on_boards(turn: &Turn<'_>, moment: Moment) -> Standing {
    let user = turn.user();
    let settings = &user.account.settings;
    let track = turn.rules().track;
    let month = turn.today().month();
    let month_count = user.history.marks(month).checked.count();
    Standing {
        track,
        naming: if settings.hidden_from_boards {
            Naming::Hidden
        } else if settings.name.as_deref().is_some_and(is_visible) {
            Naming::Named
        } else {
            Naming::Unnamed
        },
        streak: current_streak(turn, moment),
        month_count: Expiring::new(month_count, || end_of(month.last_day(), turn, moment)),
        longest: turn.streak().longest,
        points: if track.is_default() {
            user.account.balances.points
        } else {
            0
        },
    }
}

fn current_streak(turn: &Turn<'_>, moment: Moment) -> Expiring {
    Expiring::new(turn.streak().current, || {
        end_of(turn.alive_through(), turn, moment)
    })
}

fn end_of(day: Day, turn: &Turn<'_>, moment: Moment) -> Timestamp {
    moment.end_of(day, turn.user().account.settings.clock(turn.rules()))
}
