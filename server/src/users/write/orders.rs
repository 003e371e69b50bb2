//! Counts each day's check-ins, so that each can be told its order.
//!
//! The counts are in the row that the write lock reads and writes anyway. So no two users get the
//! same number, and a batch needs no further statement.

use std::collections::BTreeMap;

use daybit_shared::{CheckInOrder, Day, TrackId};

use crate::db::Db;
use crate::records::Record;
use crate::support::store_error::{Store, StoreResult};

/// Up to three dates are someone's today at once. They are so again if the clock leaps ahead and
/// soon comes back.
const PAST_DATES_KEPT: usize = 3;

/// The highest order that has been given or restored, for each date and track.
pub(super) struct DayOrders(BTreeMap<Day, BTreeMap<TrackId, u32>>);

impl DayOrders {
    pub(super) fn load(db: &mut Db<'_>) -> StoreResult<Self> {
        let orders = serde_json::from_str(&db.locked_sequences().day_orders);
        orders.map(Self).map_err(|error| Store::Sql.damaged(error))
    }

    /// 0 if nobody has checked in.
    pub(super) fn last(&self, day: Day, track: TrackId) -> u32 {
        let last = self.0.get(&day).and_then(|tracks| tracks.get(&track));
        last.copied().unwrap_or(0)
    }

    /// Notes the orders that a write has put into a record. `old` is `None` for a new user.
    pub(super) fn note(&mut self, old: Option<&Record>, new: &Record) {
        for (track, track_record) in new.tracks.iter() {
            let old_order = old.and_then(|old| old.tracks.get(track)?.order);
            if let Some(CheckInOrder { day, order }) = track_record.order
                && track_record.order != old_order
            {
                let last = self.0.entry(day).or_default().entry(*track).or_default();
                *last = order.max(*last);
            }
        }
    }

    pub(super) fn store(&mut self, db: &mut Db<'_>, utc_day: Day) {
        let past_dates = self.0.range(..utc_day.earliest_elsewhere()).count();
        for _ in PAST_DATES_KEPT..past_dates {
            self.0.pop_first();
        }
        let text = serde_json::to_string(&self.0).expect("its keys are text");
        db.locked_sequences().day_orders = text;
    }
}
