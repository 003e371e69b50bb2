//! The parts of a record that most users do not have. Each takes room only where it is used.

use daybit_shared::{RemindAt, TimeOfDay, Timestamp, UserBoost};
use serde::{Deserialize, Serialize};

use super::progress::{Peaks, Progress};
use super::track_extras::TrackExtra;
use crate::store::format::FormatError;
use crate::store::format::values::{DayIndex, Items, MonthIndex, MonthlyCount};
use crate::store::{Record, Shelf};

#[derive(Serialize, Deserialize)]
pub(super) enum Extra<'a> {
    HiddenFromBoards,
    Items(#[serde(borrow)] Items<'a>),
    /// The default track's.
    Peaks(Peaks),
    Boost {
        percent: u32,
        /// Unix seconds.
        until: Option<i64>,
    },
    Purchases {
        offer: &'a str,
        count: MonthlyCount,
    },
    Track {
        id: &'a str,
        progress: Progress,
    },
    Shelf {
        ended_by: DayIndex,
        first_kept: Option<MonthIndex>,
    },
    OfDefaultTrack(TrackExtra),
    /// Minutes after midnight. `None` is off.
    RemindAt(Option<u32>),
}

impl<'a> Extra<'a> {
    pub(super) fn all_of(record: &'a Record) -> Vec<Self> {
        let account = &record.user.account;
        let mut extras = Vec::new();
        if account.settings.hidden_from_boards {
            extras.push(Self::HiddenFromBoards);
        }
        if !account.balances.items.is_empty() {
            extras.push(Self::Items(Items::of(&account.balances.items)));
        }
        if account.peaks != daybit_shared::Peaks::default() {
            extras.push(Self::Peaks(Peaks::of(&account.peaks)));
        }
        extras.extend(account.settings.boost.map(|boost| Self::Boost {
            percent: boost.percent.get(),
            until: boost.until.map(Timestamp::seconds),
        }));
        for (offer, count) in account.purchases.iter() {
            let count = MonthlyCount::of(*count);
            extras.push(Self::Purchases { offer, count });
        }
        for (id, progress) in record.others.iter() {
            let progress = Progress::of(progress);
            extras.push(Self::Track { id, progress });
        }
        extras.extend(record.shelf.map(|shelf| Self::Shelf {
            ended_by: DayIndex::of(shelf.ended_by),
            first_kept: shelf.first_kept.map(MonthIndex::of),
        }));
        let of_default_track = TrackExtra::of_record(record).into_iter();
        extras.extend(of_default_track.map(Self::OfDefaultTrack));
        extras.extend(account.settings.remind_at.map(|choice| match choice {
            RemindAt::Time(time) => Self::RemindAt(Some(time.index())),
            RemindAt::Off => Self::RemindAt(None),
        }));
        extras
    }

    pub(super) fn apply_to(self, record: &mut Record) -> Result<(), FormatError> {
        let account = &mut record.user.account;
        match self {
            Self::HiddenFromBoards => account.settings.hidden_from_boards = true,
            Self::RemindAt(None) => account.settings.remind_at = Some(RemindAt::Off),
            Self::RemindAt(Some(minutes)) => {
                let time = TimeOfDay::from_index(minutes).ok_or(FormatError::Damaged)?;
                account.settings.remind_at = Some(RemindAt::Time(time));
            }
            Self::Items(items) => account.balances.items = items.read()?,
            Self::Peaks(peaks) => account.peaks = peaks.read()?,
            Self::Boost { percent, until } => {
                account.settings.boost = Some(UserBoost {
                    percent: percent.try_into().map_err(|_| FormatError::Damaged)?,
                    until: until.map(Timestamp::from_seconds),
                });
            }
            Self::Purchases { offer, count } => {
                account.purchases.set(offer.parse()?, count.read()?)
            }
            Self::Track { id, progress } => record.others.set(id.parse()?, progress.read()?),
            Self::OfDefaultTrack(extra) => {
                record.change_progress(|progress| extra.apply_to(progress))?;
            }
            Self::Shelf {
                ended_by,
                first_kept,
            } => {
                record.shelf = Some(Shelf {
                    ended_by: ended_by.read()?,
                    first_kept: first_kept.map(MonthIndex::read).transpose()?,
                });
            }
        }
        Ok(())
    }
}
