//! Whether the database can be written.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Db, Sql, installation, within_deadline};
use crate::store::StoreResult;

/// When this server last got the write lock. Taking it is a write, so a read-only database
/// refuses.
pub(super) struct LastLocked(Mutex<Instant>);

impl LastLocked {
    pub(super) fn now() -> Self {
        Self(Mutex::new(Instant::now()))
    }

    pub(super) fn renew(&self) {
        *self.0.lock().expect("nothing panics under it") = Instant::now();
    }

    fn elapsed(&self) -> Duration {
        self.0.lock().expect("nothing panics under it").elapsed()
    }
}

impl Sql {
    pub(crate) fn time_since_write_lock(&self) -> Duration {
        self.last_locked.elapsed()
    }

    /// Takes the write lock and rolls back, so nothing has to reach the disk.
    pub(crate) async fn probe_write_lock(&self) -> StoreResult<()> {
        within_deadline(async {
            let writer = self.writer.lock().await;
            let mut transaction = writer.begin().await?;
            installation::take_write_lock(&mut Db::new(&mut transaction, self.dialect)).await?;
            self.last_locked.renew();
            Ok(transaction.rollback().await?)
        })
        .await
    }
}
