//! Computes a user's list columns, which let SQL filter users without decoding their records. The
//! columns hold until the user's next write.

use daybit_shared::{RulesEngine, TrackId};

use crate::records::{DirectoryColumns, Record, current_streak, end_of};
use crate::rules::RulesSnapshot;
use crate::support::visible_text::is_visible;
use crate::zones::Moment;

/// `engine` must be running on the default track.
pub(crate) fn listing(engine: &RulesEngine<'_>, moment: Moment) -> DirectoryColumns {
    let name = &engine.user().account.settings.name;
    DirectoryColumns {
        name: name.clone().filter(|name| is_visible(name)),
        streak: current_streak(engine, moment),
        checked_until: engine.last_checked().map(|day| end_of(day, engine, moment)),
    }
}

pub(super) fn listing_of(snapshot: &RulesSnapshot, record: &Record) -> DirectoryColumns {
    let engine = snapshot.engine(record, TrackId::DEFAULT);
    listing(
        &engine.expect("there is always a default track"),
        snapshot.moment,
    )
}
