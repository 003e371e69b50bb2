//! What SQL is to know about a user until their next write, without reading their record.

use daybit_shared::{RulesEngine, TrackId};

use crate::records::{Listing, Record, current_streak, end_of};
use crate::rules::Present;
use crate::support::visible_text::is_visible;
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
