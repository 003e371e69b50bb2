//! A record's body. It holds no checked days: those are in the bitmaps.

use daybit_shared::{self as shared, History, Revision, User};
use serde::Deserialize;

use crate::store::format::FormatError;
use crate::store::format::values::{
    Amounts, DayIndex, MonthIndex, MonthlyCount, OpenMonth, Settings, Summary,
};
use crate::store::{Incarnation, Record};

#[derive(Deserialize)]
struct Body<'a> {
    incarnation: u64,
    revision: u64,
    #[serde(borrow)]
    settings: Settings<'a>,
    balances: Amounts,
    last_today: DayIndex,
    best_streak: u32,
    make_ups: MonthlyCount,
    zone_changes: MonthlyCount,
    summary: Summary,
    forgotten: Option<Summary>,
    earliest: Option<MonthIndex>,
    months: Vec<OpenMonth>,
}

pub(in crate::store::format) fn decode_record(bytes: &[u8]) -> Result<Record, FormatError> {
    let body: Body<'_> = postcard::from_bytes(bytes)?;
    let account = shared::Account {
        settings: body.settings.read()?,
        balances: body.balances.read(),
        last_today: body.last_today.read()?,
        best_streak: body.best_streak,
        make_ups: body.make_ups.read()?,
        zone_changes: body.zone_changes.read()?,
        ..shared::Account::default()
    };
    let months: Vec<_> = body
        .months
        .into_iter()
        .map(OpenMonth::read)
        .collect::<Result<_, _>>()?;
    let history = History::new(body.summary.read()?, months);
    Ok(Record {
        incarnation: Incarnation(body.incarnation.cast_signed()),
        revision: Revision::new(body.revision.cast_signed()),
        forgotten: body
            .forgotten
            .map(Summary::read)
            .transpose()?
            .unwrap_or_default(),
        earliest: body.earliest.map(MonthIndex::read).transpose()?,
        user: User { account, history },
        track: shared::TrackId::DEFAULT,
        others: shared::Table::default(),
        shelf: None,
    })
}
