//! Counts each day's check-ins, so that each can be told its order.
//!
//! A batch reads the counts under the write lock, so no two users get the same number.

use std::collections::BTreeMap;

use daybit_shared::{CheckInOrder, Day, TrackId};

use crate::db::Db;
use crate::records::Record;
use crate::support::store_error::StoreResult;

#[derive(Default)]
pub(super) struct DayOrders {
    stored: BTreeMap<(Day, TrackId), u32>,
    /// The highest that this batch has given or restored.
    new: BTreeMap<(Day, TrackId), u32>,
}

impl DayOrders {
    /// Loads every date that can be someone's today.
    pub(super) async fn load(db: &mut Db<'_>, utc_day: Day) -> StoreResult<Self> {
        const SELECT: &str = "SELECT day, track, last_order FROM day_orders WHERE day >= $1";
        let mut orders = Self::default();
        let select = db.statement(SELECT).bind(utc_day.earliest_elsewhere());
        for row in select.rows().await? {
            let key = (row.get("day")?, row.get("track")?);
            orders.stored.insert(key, row.get("last_order")?);
        }
        Ok(orders)
    }

    /// 0 if nobody has checked in.
    pub(super) fn last(&self, day: Day, track: TrackId) -> u32 {
        let key = (day, track);
        let last = self.stored.get(&key).max(self.new.get(&key));
        last.copied().unwrap_or(0)
    }

    /// Notes the orders that a write has put into a record. `old` is `None` for a new user.
    pub(super) fn note(&mut self, old: Option<&Record>, new: &Record) {
        for (track, track_record) in new.tracks.iter() {
            let old_order = old.and_then(|old| old.tracks.get(track)?.order);
            if let Some(CheckInOrder { day, order }) = track_record.order
                && track_record.order != old_order
            {
                let last = self.new.entry((day, *track)).or_default();
                *last = order.max(*last);
            }
        }
    }

    pub(super) async fn store(&self, db: &mut Db<'_>) -> StoreResult<()> {
        const RAISE: &str = "INSERT INTO day_orders {ROWS} ON CONFLICT (day, track) DO UPDATE \
            SET last_order = excluded.last_order WHERE day_orders.last_order < excluded.last_order";
        let rows = Vec::from_iter(self.new.iter().map(|((day, track), last)| {
            [
                ("day", (*day).into()),
                ("track", track.into()),
                ("last_order", (*last).into()),
            ]
        }));
        db.defer(RAISE, &rows).await
    }
}
