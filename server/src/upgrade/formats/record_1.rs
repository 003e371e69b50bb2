//! A record of format 1. It has only the default track.

use daybit_shared::{History, Revision, TrackId};
use serde::Deserialize;

use super::{Incarnation, OldRecord};
use crate::records::{
    Amounts, DayIndex, FormatError, MonthIndex, MonthlyCount, OpenMonth, Settings, Summary,
    TrackRecord,
};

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
    _earliest: Option<MonthIndex>,
    months: Vec<OpenMonth>,
}

pub(super) fn decode(bytes: &[u8]) -> Result<OldRecord, FormatError> {
    let body: Body<'_> = postcard::from_bytes(bytes)?;
    let balances = body.balances.read();
    let months = body.months.into_iter().map(OpenMonth::read);
    let progress = TrackRecord {
        freezes: balances.freezes,
        last_today: body.last_today.read()?,
        best_streak: body.best_streak,
        make_ups: body.make_ups.read()?,
        history: History::new(body.summary.read()?, months.collect::<Result<Vec<_>, _>>()?),
        ..TrackRecord::default()
    };
    let incarnation = Incarnation(body.incarnation.cast_signed());
    let mut old = OldRecord::blank(incarnation, Revision::new(body.revision.cast_signed()));
    old.record.settings = body.settings.read()?;
    old.record.zone_changes = body.zone_changes.read()?;
    old.record.wallet.points = balances.points;
    old.record.wallet.cards = balances.cards;
    old.record.tracks.set(TrackId::DEFAULT, progress);
    if let Some(forgotten) = body.forgotten {
        old.forgotten.set(TrackId::DEFAULT, forgotten.read()?);
    }
    Ok(old)
}
