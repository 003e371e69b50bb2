//! The job that spares most check-ins a write to the boards' indexes. No answer depends on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use prometheus::IntCounter;
use tokio::sync::Mutex;

use crate::clock::Clock;
use crate::error::Result;
use crate::jobs::Job;
use crate::store::sql::Sql;

const PAUSE: Duration = Duration::from_millis(250);

/// Each floor takes a search of thousands of index entries, so it has to spare many writes.
const WRITES_BETWEEN_FLOORS: u64 = 4000;

const BETWEEN_INSPECTIONS: Duration = Duration::from_secs(10);

/// Leaves the write lock to the drain for much of the time.
const PAUSE_WHILE_REMOVING: Duration = Duration::from_millis(20);

pub(crate) struct FloorKeeper {
    sql: Arc<Sql>,
    clock: Arc<Clock>,
    /// The writes that this server has moved into SQL.
    drained: IntCounter,
    due: Mutex<Due>,
}

struct Due {
    laying_at_drained: u64,
    inspection: Instant,
}

impl FloorKeeper {
    pub(crate) fn new(sql: Arc<Sql>, clock: Arc<Clock>, drained: IntCounter) -> Self {
        let due = Mutex::new(Due {
            laying_at_drained: WRITES_BETWEEN_FLOORS,
            inspection: Instant::now(),
        });
        Self {
            sql,
            clock,
            drained,
            due,
        }
    }
}

impl Job for FloorKeeper {
    const NAME: &'static str = "floors";

    async fn round(&self) -> Result<Duration> {
        let mut due = self.due.lock().await;
        let drained = self.drained.get();
        if drained >= due.laying_at_drained {
            due.laying_at_drained = drained + WRITES_BETWEEN_FLOORS;
            self.sql.lay_floors().await?;
        }
        if Instant::now() >= due.inspection {
            if self.sql.remove_shallow_floors(self.clock.now()).await? {
                return Ok(PAUSE_WHILE_REMOVING);
            }
            due.inspection = Instant::now() + BETWEEN_INSPECTIONS;
        }
        Ok(PAUSE)
    }
}
