//! The stored form of a user's record. In SQL it has all their days. In Redis it has only a count
//! for each recent month, whose days are in a bitmap.

use daybit_shared::{self as shared, Day, DaySet, History, Month, PointLots, Revision, TrackId};
use serde::{Deserialize, Serialize};

use super::track_extras::TrackExtra;
use super::values::{
    Boost, DayIndex, Items, MonthIndex, MonthlyCount, OpenMonth, Peaks, RemindAt, Settings,
    Summary, Track,
};
use super::{FormatError, NUMBER, to_bytes};
use crate::db::Number;
use crate::records::cut_offs::TokenCutOff;
use crate::records::{self, Record};
use crate::support::real_time::RealTime;

/// The part of a record that Redis holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CachedRecord {
    /// Its histories start with a summary of the old months.
    pub(crate) record: Record,
    /// The months whose checked days are in bitmaps, and so are not encoded with the record.
    pub(crate) bitmaps: Vec<BitmapMonth>,
    /// If tracks are left out, a day by which each of them had ended.
    pub(crate) omitted_tracks_ended_by: Option<Day>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BitmapMonth {
    pub(crate) track: TrackId,
    pub(crate) month: Month,
    /// The count that `BITCOUNT` should return.
    pub(crate) count: u32,
}

#[derive(Serialize, Deserialize)]
struct Body<'a> {
    revision: u64,
    #[serde(borrow)]
    settings: Settings<'a>,
    zone_changes: MonthlyCount,
    points: i64,
    cards: i64,
    #[serde(borrow)]
    tracks: Vec<Progress<'a>>,
    #[serde(borrow)]
    extras: Vec<Extra<'a>>,
}

/// The fields that most users do not have. Each takes space only in the records that use it.
#[derive(Serialize, Deserialize)]
enum Extra<'a> {
    HiddenFromBoards,
    Items(#[serde(borrow)] Items<'a>),
    Boost(Boost),
    Purchases {
        offer: &'a str,
        count: MonthlyCount,
    },
    RemindAt(RemindAt),
    /// `at` is in Unix milliseconds, and `undated` is as in the table `cut_offs`.
    TokensEnded {
        at: i64,
        undated: i64,
    },
    ClockChangesBefore(u32),
    PurchasesEver {
        offer: &'a str,
        count: u32,
    },
    HasOpening,
    PointLots {
        changes_seen: usize,
        by_month: Vec<(MonthIndex, i64)>,
    },
}

#[derive(Serialize, Deserialize)]
struct Progress<'a> {
    #[serde(borrow)]
    track: Track<'a>,
    freezes: i64,
    last_today: DayIndex,
    best_streak: u32,
    peaks: Peaks,
    make_ups: MonthlyCount,
    beginning: Beginning,
    summary: Summary,
    months: Vec<(OpenMonth, Checked)>,
    extras: Vec<TrackExtra>,
}

#[derive(Serialize, Deserialize)]
enum Beginning {
    NotYet,
    In(MonthIndex),
    Forgotten { until: MonthIndex },
}

#[derive(Serialize, Deserialize)]
enum Checked {
    /// Day `d` is the bit worth `2^(d-1)`.
    Days(u32),
    InBitmap {
        count: u32,
    },
}

pub(crate) fn encode_record(record: &Record) -> Vec<u8> {
    to_bytes(&(NUMBER, Body::of(record, &[])))
}

pub(crate) fn decode_record(bytes: &[u8]) -> Result<Record, FormatError> {
    let mut bitmaps = Vec::new();
    let record = postcard::from_bytes::<Body<'_>>(body_of(bytes)?)?.read(&mut bitmaps)?;
    bitmaps
        .is_empty()
        .then_some(record)
        .ok_or(FormatError::Damaged)
}

pub(crate) fn encode_cached_record(cached: &CachedRecord) -> Vec<u8> {
    let body = Body::of(&cached.record, &cached.bitmaps);
    to_bytes(&(
        NUMBER,
        body,
        cached.omitted_tracks_ended_by.map(DayIndex::of),
    ))
}

/// The months that are in bitmaps come back with no checked days.
pub(crate) fn decode_cached_record(bytes: &[u8]) -> Result<CachedRecord, FormatError> {
    let (body, omitted_tracks_ended_by): (Body<'_>, Option<DayIndex>) =
        postcard::from_bytes(body_of(bytes)?)?;
    let mut bitmaps = Vec::new();
    Ok(CachedRecord {
        record: body.read(&mut bitmaps)?,
        bitmaps,
        omitted_tracks_ended_by: omitted_tracks_ended_by.map(DayIndex::read).transpose()?,
    })
}

fn body_of(bytes: &[u8]) -> Result<&[u8], FormatError> {
    match bytes.split_first() {
        Some((&NUMBER, body)) => Ok(body),
        Some((&format, _)) if format > NUMBER => Err(FormatError::Newer(format)),
        _ => Err(FormatError::Damaged),
    }
}

impl<'a> Body<'a> {
    fn of(record: &'a Record, bitmaps: &[BitmapMonth]) -> Self {
        let tracks = record.tracks.iter();
        Self {
            revision: record.revision.get().cast_unsigned(),
            settings: Settings::of(&record.settings),
            zone_changes: MonthlyCount::of(record.zone_changes),
            points: record.wallet.points,
            cards: record.wallet.cards,
            tracks: tracks
                .map(|(track, track_record)| Progress::of(track, track_record, bitmaps))
                .collect(),
            extras: Extra::all_of(record),
        }
    }

    fn read(self, bitmaps: &mut Vec<BitmapMonth>) -> Result<Record, FormatError> {
        let mut record = Record {
            revision: Revision::new(self.revision.cast_signed()),
            settings: self.settings.read()?,
            zone_changes: self.zone_changes.read()?,
            ..Record::default()
        };
        record.wallet.points = self.points;
        record.wallet.cards = self.cards;
        for stored in self.tracks {
            let (track, track_record) = stored.read(bitmaps)?;
            record.tracks.set(track, track_record);
        }
        for extra in self.extras {
            extra.apply_to(&mut record)?;
        }
        Ok(record)
    }
}

impl<'a> Extra<'a> {
    fn all_of(record: &'a Record) -> Vec<Self> {
        let Record {
            settings, wallet, ..
        } = record;
        let mut extras = Vec::new();
        if settings.hidden_from_boards {
            extras.push(Self::HiddenFromBoards);
        }
        if !wallet.items.is_empty() {
            extras.push(Self::Items(Items::of(&wallet.items)));
        }
        extras.extend(settings.boost.map(Boost::of).map(Self::Boost));
        for (offer, count) in wallet.purchases.iter() {
            let count = MonthlyCount::of(*count);
            extras.push(Self::Purchases { offer, count });
        }
        for (offer, &count) in wallet.purchases_ever.iter() {
            extras.push(Self::PurchasesEver { offer, count });
        }
        if wallet.has_opening {
            extras.push(Self::HasOpening);
        }
        if wallet.lots != PointLots::default() {
            extras.push(Self::of_lots(&wallet.lots));
        }
        extras.extend(settings.remind_at.map(RemindAt::of).map(Self::RemindAt));
        extras.extend(record.tokens_ended.map(|ended| Self::TokensEnded {
            at: ended.at.unix_millis(),
            undated: ended.undated.to_number(),
        }));
        if record.clock_changes_before > 0 {
            extras.push(Self::ClockChangesBefore(record.clock_changes_before));
        }
        extras
    }

    fn of_lots(lots: &PointLots) -> Self {
        let by_month = lots.by_month.iter();
        let by_month = by_month.map(|(month, points)| (MonthIndex::of(*month), *points));
        Self::PointLots {
            changes_seen: lots.changes_seen,
            by_month: by_month.collect(),
        }
    }

    fn apply_to(self, record: &mut Record) -> Result<(), FormatError> {
        let Record {
            settings, wallet, ..
        } = record;
        match self {
            Self::HiddenFromBoards => settings.hidden_from_boards = true,
            Self::Items(items) => wallet.items = items.read()?,
            Self::Boost(boost) => settings.boost = Some(boost.read()?),
            Self::Purchases { offer, count } => wallet.purchases.set(offer.parse()?, count.read()?),
            Self::PurchasesEver { offer, count } => {
                wallet.purchases_ever.set(offer.parse()?, count)
            }
            Self::HasOpening => wallet.has_opening = true,
            Self::PointLots {
                changes_seen,
                by_month,
            } => {
                let by_month = by_month.into_iter();
                let by_month = by_month.map(|(month, points)| Ok((month.read()?, points)));
                wallet.lots = PointLots {
                    changes_seen,
                    by_month: by_month.collect::<Result<_, FormatError>>()?,
                };
            }
            Self::RemindAt(choice) => settings.remind_at = Some(choice.read()?),
            Self::ClockChangesBefore(count) => record.clock_changes_before = count,
            Self::TokensEnded { at, undated } => {
                record.tokens_ended = Some(TokenCutOff {
                    at: RealTime::from_unix_millis(at),
                    undated: Number::from_number(undated).ok_or(FormatError::Damaged)?,
                });
            }
        }
        Ok(())
    }
}

impl<'a> Progress<'a> {
    fn of(
        track: &'a TrackId,
        track_record: &records::TrackRecord,
        bitmaps: &[BitmapMonth],
    ) -> Self {
        let with_days = |open @ (month, marks): &(Month, shared::MonthMarks)| {
            let is_this = |bitmap: &&BitmapMonth| bitmap.month == *month && bitmap.track == *track;
            let checked = match bitmaps.iter().find(is_this) {
                Some(&BitmapMonth { count, .. }) => Checked::InBitmap { count },
                None => Checked::Days(marks.checked.0),
            };
            (OpenMonth::of(open), checked)
        };
        Self {
            track: Track::of(track),
            freezes: track_record.freezes,
            last_today: DayIndex::of(track_record.last_today),
            best_streak: track_record.best_streak,
            peaks: Peaks::of(&track_record.peaks),
            make_ups: MonthlyCount::of(track_record.make_ups),
            beginning: Beginning::of(track_record.history_start),
            summary: Summary::of(track_record.history.summary()),
            months: track_record
                .history
                .months()
                .iter()
                .map(with_days)
                .collect(),
            extras: TrackExtra::all_of(track_record),
        }
    }

    fn read(
        self,
        bitmaps: &mut Vec<BitmapMonth>,
    ) -> Result<(TrackId, records::TrackRecord), FormatError> {
        let track = self.track.read()?;
        let mut months = Vec::with_capacity(self.months.len());
        for (open, checked) in self.months {
            let (month, mut marks) = open.read()?;
            match checked {
                Checked::Days(days) => {
                    marks.checked = DaySet(days).intersection(DaySet::whole(month));
                }
                Checked::InBitmap { count } => bitmaps.push(BitmapMonth {
                    track,
                    month,
                    count,
                }),
            }
            months.push((month, marks));
        }
        let mut track_record = records::TrackRecord {
            freezes: self.freezes,
            last_today: self.last_today.read()?,
            best_streak: self.best_streak,
            peaks: self.peaks.read()?,
            make_ups: self.make_ups.read()?,
            history_start: self.beginning.read()?,
            history: History::new(self.summary.read()?, months),
            ..records::TrackRecord::default()
        };
        for extra in self.extras {
            extra.apply_to(&mut track_record)?;
        }
        Ok((track, track_record))
    }
}

impl Beginning {
    fn of(beginning: shared::HistoryStart) -> Self {
        match beginning {
            shared::HistoryStart::NotYet => Self::NotYet,
            shared::HistoryStart::In(month) => Self::In(MonthIndex::of(month)),
            shared::HistoryStart::Forgotten { until } => Self::Forgotten {
                until: MonthIndex::of(until),
            },
        }
    }

    fn read(self) -> Result<shared::HistoryStart, FormatError> {
        Ok(match self {
            Self::NotYet => shared::HistoryStart::NotYet,
            Self::In(month) => shared::HistoryStart::In(month.read()?),
            Self::Forgotten { until } => shared::HistoryStart::Forgotten {
                until: until.read()?,
            },
        })
    }
}
