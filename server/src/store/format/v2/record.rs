//! A record's body. What belongs to the user stands apart from their progress in a track.

use daybit_shared::{self as shared, DaySet, History, Revision, User};
use serde::{Deserialize, Serialize};

use super::record_extras::Extra;
use crate::store::format::FormatError;
use crate::store::format::values::{
    DayIndex, MonthIndex, MonthlyCount, OpenMonth, Settings, Summary,
};
use crate::store::{Incarnation, Record};

/// It holds no checked days of the default track: in Redis, those are in the bitmaps.
#[derive(Serialize, Deserialize)]
struct Body<'a> {
    #[serde(with = "postcard::fixint::be")]
    incarnation: i64,
    revision: u64,
    #[serde(borrow)]
    settings: Settings<'a>,
    zone_changes: MonthlyCount,
    last_today: DayIndex,
    wallet: Wallet,
    default_track: Progress,
    #[serde(borrow)]
    extras: Vec<Extra<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Wallet {
    points: i64,
    cards: i64,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    freezes: i64,
    best_streak: u32,
    make_ups: MonthlyCount,
    summary: Summary,
    forgotten: Option<Summary>,
    earliest: Option<MonthIndex>,
    months: Vec<OpenMonth>,
}

/// The copy that SQL keeps, which has no bitmaps beside it.
#[derive(Serialize, Deserialize)]
struct BodyWithDays<'a> {
    #[serde(borrow)]
    body: Body<'a>,
    /// The checked days of each open month, in order.
    checked: Vec<u32>,
}

pub(in crate::store::format) fn encode_record(record: &Record) -> Vec<u8> {
    let bytes = Vec::with_capacity(128);
    postcard::to_io(&Body::of(record), bytes).expect("every length in a record is known")
}

pub(in crate::store::format) fn decode_record(bytes: &[u8]) -> Result<Record, FormatError> {
    postcard::from_bytes::<Body<'_>>(bytes)?.read(&[])
}

pub(in crate::store::format) fn append_record_with_days(
    record: &Record,
    bytes: Vec<u8>,
) -> Vec<u8> {
    let months = record.user.history.months();
    let copy = BodyWithDays {
        body: Body::of(record),
        checked: months.iter().map(|(_, marks)| marks.checked.0).collect(),
    };
    postcard::to_io(&copy, bytes).expect("every length in a record is known")
}

pub(in crate::store::format) fn decode_record_with_days(
    bytes: &[u8],
) -> Result<Record, FormatError> {
    let copy: BodyWithDays<'_> = postcard::from_bytes(bytes)?;
    if copy.checked.len() != copy.body.default_track.months.len() {
        return Err(FormatError::Damaged);
    }
    copy.body.read(&copy.checked)
}

impl<'a> Body<'a> {
    fn of(record: &'a Record) -> Self {
        assert!(
            record.track.is_default(),
            "a record is stored with the default track in focus"
        );
        let User { account, history } = &record.user;
        let has_forgotten = record.forgotten != shared::Summary::default();
        Self {
            incarnation: record.incarnation.0,
            revision: record.revision.get().cast_unsigned(),
            settings: Settings::of(&account.settings),
            zone_changes: MonthlyCount::of(account.zone_changes),
            last_today: DayIndex::of(account.last_today),
            wallet: Wallet {
                points: account.balances.points,
                cards: account.balances.cards,
            },
            default_track: Progress {
                freezes: account.balances.freezes,
                best_streak: account.best_streak,
                make_ups: MonthlyCount::of(account.make_ups),
                summary: Summary::of(history.summary()),
                forgotten: has_forgotten.then(|| Summary::of(record.forgotten)),
                earliest: record.earliest.map(MonthIndex::of),
                months: history.months().iter().map(OpenMonth::of).collect(),
            },
            extras: Extra::all_of(record),
        }
    }

    /// `checked` has the checked days of the open months, or nothing.
    fn read(self, checked: &[u32]) -> Result<Record, FormatError> {
        let track = self.default_track;
        let account = shared::Account {
            settings: self.settings.read()?,
            balances: shared::Amounts {
                points: self.wallet.points,
                freezes: track.freezes,
                cards: self.wallet.cards,
                items: shared::Items::default(),
            },
            last_today: self.last_today.read()?,
            best_streak: track.best_streak,
            make_ups: track.make_ups.read()?,
            zone_changes: self.zone_changes.read()?,
            ..shared::Account::default()
        };
        let mut months: Vec<_> = track
            .months
            .into_iter()
            .map(OpenMonth::read)
            .collect::<Result<_, _>>()?;
        for ((month, marks), days) in months.iter_mut().zip(checked) {
            marks.checked = DaySet(*days).intersection(DaySet::whole(*month));
        }
        let mut record = Record {
            incarnation: Incarnation(self.incarnation),
            revision: Revision::new(self.revision.cast_signed()),
            forgotten: track
                .forgotten
                .map(Summary::read)
                .transpose()?
                .unwrap_or_default(),
            earliest: track.earliest.map(MonthIndex::read).transpose()?,
            user: User {
                account,
                history: History::new(track.summary.read()?, months),
            },
            track: shared::TrackId::DEFAULT,
            others: shared::Table::default(),
            shelf: None,
        };
        for extra in self.extras {
            extra.apply_to(&mut record)?;
        }
        Ok(record)
    }
}
