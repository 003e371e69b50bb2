//! What SQL is to know about a user until their next write, without reading their record.

use daybit_shared::{Day, RulesEngine, Timestamp, TrackId};

use super::{Present, names::is_visible};
use crate::store::{Expiring, Naming, Record, Standing, sql::Listing};
use crate::zones::Moment;

/// The turn must be in the default track.
pub(crate) fn listing(engine: &RulesEngine<'_>, moment: Moment) -> Listing {
    let name = &engine.user().account.settings.name;
    Listing {
        name: name.clone().filter(|name| is_visible(name)),
        streak: current_streak(engine, moment),
        checked_until: engine.last_checked().map(|day| end_of(day, engine, moment)),
    }
}

pub(super) fn listing_of(present: &Present, record: &Record) -> Listing {
    let engine = present.engine(record, TrackId::DEFAULT);
    listing(
        &engine.expect("there is always a default track"),
        present.moment,
    )
}

pub(crate) fn on_boards(engine: &RulesEngine<'_>, moment: Moment) -> Standing {
    let user = engine.user();
    let settings = &user.account.settings;
    let track = engine.rules().track;
    let month = engine.today().month();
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
        streak: current_streak(engine, moment),
        month_count: Expiring::new(month_count, || end_of(month.last_day(), engine, moment)),
        longest: engine.streak().longest,
        points: if track.is_default() {
            user.account.balances.points
        } else {
            0
        },
    }
}

fn current_streak(engine: &RulesEngine<'_>, moment: Moment) -> Expiring {
    Expiring::new(engine.streak().current, || {
        end_of(engine.alive_through(), engine, moment)
    })
}

fn end_of(day: Day, engine: &RulesEngine<'_>, moment: Moment) -> Timestamp {
    moment.end_of(day, engine.user().account.settings.clock(engine.rules()))
}
