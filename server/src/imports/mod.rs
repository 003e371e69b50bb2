//! Brings in days from the sources that the crate `daybit_import` reads, and takes them back.
//!
//! A reader puts its days into a [`Spool`], which sorts them by user on disk. A [`Sender`] then
//! gives each user's days to a [`Destination`]. For `daybit import` that is a server's API, and for
//! the console it is this server's own users. [`Openings`] does both for opening balances.

mod day_resolver;
mod local;
mod openings;
mod sender;
mod spool;
mod undo;
mod uploads;
mod user_marks;

use daybit_import::Target;
use daybit_shared::Rules;

pub(crate) use self::day_resolver::{DayResolver, UserSettings};
pub(crate) use self::local::{Importer, ReadUpload};
pub(crate) use self::openings::{OpeningTotals, Openings};
pub(crate) use self::sender::{Destination, Sender, Totals};
pub(crate) use self::spool::Spool;
pub(crate) use self::undo::ImportUndoer;
pub(crate) use self::uploads::{Upload, UploadChoices, Uploads, delete_ended_uploads};
use crate::zones::Zones;

/// What a reader has to know, to read days for this track.
pub(crate) fn target_of(rules: &Rules) -> Target {
    Target {
        goal: rules.goal.map(|goal| goal.get()),
        find_zone: |text| Ok(Zones::name(text)?),
    }
}
