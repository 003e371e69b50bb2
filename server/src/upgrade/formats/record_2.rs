//! A record of format 2. The default track is spread over its body and its extras, and each other
//! track is one extra.

use daybit_shared::{self as shared, DaySet, History, Revision, TrackId};
use serde::Deserialize;

use super::{Incarnation, OldRecord};
use crate::records::{
    Boost, DayIndex, FormatError, Items, MonthIndex, MonthlyCount, OpenMonth, Peaks, RemindAt,
    Settings, Summary, TrackExtra, TrackRecord,
};

#[derive(Deserialize)]
struct Body<'a> {
    #[serde(with = "postcard::fixint::be")]
    incarnation: i64,
    revision: u64,
    #[serde(borrow)]
    settings: Settings<'a>,
    zone_changes: MonthlyCount,
    last_today: DayIndex,
    points: i64,
    cards: i64,
    freezes: i64,
    best_streak: u32,
    make_ups: MonthlyCount,
    summary: Summary,
    forgotten: Option<Summary>,
    earliest: Option<MonthIndex>,
    months: Vec<OpenMonth>,
    #[serde(borrow)]
    extras: Vec<Extra<'a>>,
}

#[derive(Deserialize)]
enum Extra<'a> {
    HiddenFromBoards,
    Items(#[serde(borrow)] Items<'a>),
    /// The default track's.
    Peaks(Peaks),
    Boost(Boost),
    Purchases {
        offer: &'a str,
        count: MonthlyCount,
    },
    Track {
        id: &'a str,
        track: Track,
    },
    /// Meant that SQL held ended tracks of this user.
    Shelf {
        _ended_by: DayIndex,
        _first_kept: Option<MonthIndex>,
    },
    OfDefaultTrack(TrackExtra),
    RemindAt(RemindAt),
}

/// A row of `shelved_tracks` holds the same bytes.
#[derive(Deserialize)]
struct Track {
    freezes: i64,
    last_today: DayIndex,
    best_streak: u32,
    peaks: Peaks,
    make_ups: MonthlyCount,
    summary: Summary,
    forgotten: Option<Summary>,
    _earliest: Option<MonthIndex>,
    /// Each with its checked days.
    months: Vec<(OpenMonth, u32)>,
    extras: Vec<TrackExtra>,
}

pub(super) fn decode(bytes: &[u8]) -> Result<OldRecord, FormatError> {
    let body: Body<'_> = postcard::from_bytes(bytes)?;
    let no_days = vec![0; body.months.len()];
    body.read(no_days)
}

/// SQL's copy has the default track's checked days after the body.
pub(super) fn decode_with_days(bytes: &[u8]) -> Result<OldRecord, FormatError> {
    let (body, checked): (Body<'_>, Vec<u32>) = postcard::from_bytes(bytes)?;
    if checked.len() != body.months.len() {
        return Err(FormatError::Damaged);
    }
    body.read(checked)
}

impl Body<'_> {
    fn read(self, checked: Vec<u32>) -> Result<OldRecord, FormatError> {
        let revision = Revision::new(self.revision.cast_signed());
        let mut old = OldRecord::blank(Incarnation(self.incarnation), revision);
        old.record.settings = self.settings.read()?;
        old.record.zone_changes = self.zone_changes.read()?;
        old.record.wallet.points = self.points;
        old.record.wallet.cards = self.cards;
        let mut default = Track {
            freezes: self.freezes,
            last_today: self.last_today,
            best_streak: self.best_streak,
            peaks: Peaks::of(&shared::Peaks::default()),
            make_ups: self.make_ups,
            summary: self.summary,
            forgotten: self.forgotten,
            _earliest: self.earliest,
            months: self.months.into_iter().zip(checked).collect(),
            extras: Vec::new(),
        };
        for extra in self.extras {
            let record = &mut old.record;
            match extra {
                Extra::HiddenFromBoards => record.settings.hidden_from_boards = true,
                Extra::Items(items) => record.wallet.items = items.read()?,
                Extra::Peaks(peaks) => default.peaks = peaks,
                Extra::Boost(boost) => record.settings.boost = Some(boost.read()?),
                Extra::Purchases { offer, count } => {
                    record.wallet.purchases.set(offer.parse()?, count.read()?)
                }
                Extra::Track { id, track } => old.add_track(id.parse()?, track)?,
                Extra::Shelf { .. } => {}
                Extra::OfDefaultTrack(extra) => default.extras.push(extra),
                Extra::RemindAt(choice) => record.settings.remind_at = Some(choice.read()?),
            }
        }
        old.add_track(TrackId::DEFAULT, default)?;
        Ok(old)
    }
}

impl OldRecord {
    /// Adds a track from `shelved_tracks`, unless the record has that track already.
    pub(in crate::upgrade) fn add_shelved(
        &mut self,
        id: TrackId,
        bytes: &[u8],
    ) -> Result<(), FormatError> {
        if self.record.tracks.get(&id).is_some() {
            return Ok(());
        }
        self.add_track(id, postcard::from_bytes(bytes)?)
    }

    fn add_track(&mut self, id: TrackId, track: Track) -> Result<(), FormatError> {
        let mut months = Vec::with_capacity(track.months.len());
        for (open, checked) in track.months {
            let (month, mut marks) = open.read()?;
            marks.checked = DaySet(checked).intersection(DaySet::whole(month));
            months.push((month, marks));
        }
        let mut progress = TrackRecord {
            freezes: track.freezes,
            last_today: track.last_today.read()?,
            best_streak: track.best_streak,
            peaks: track.peaks.read()?,
            make_ups: track.make_ups.read()?,
            history: History::new(track.summary.read()?, months),
            ..TrackRecord::default()
        };
        let mut forgotten = track
            .forgotten
            .map(Summary::read)
            .transpose()?
            .unwrap_or_default();
        for extra in track.extras {
            match extra {
                TrackExtra::Retired(weeks) => forgotten.week = Some(weeks.read()?),
                extra => extra.apply_to(&mut progress)?,
            }
        }
        self.record.tracks.set(id, progress);
        self.forgotten.set(id, forgotten);
        Ok(())
    }
}
