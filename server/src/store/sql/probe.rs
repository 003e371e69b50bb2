//! Whether the database can be written.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Db, Sql, installation};
use crate::store::StoreResult;

/// When this server last got the write lock. Taking it is a write, so a read-only database
/// refuses.
#[derive(Default)]
pub(super) struct LastLocked(Mutex<Option<Instant>>);

impl LastLocked {
    pub(super) fn renew(&self) {
        *self.0.lock().expect("nothing panics under it") = Some(Instant::now());
    }
}

impl Sql {
    pub(crate) fn has_had_write_lock_within(&self, time: Duration) -> bool {
        let last = *self.last_locked.0.lock().expect("nothing panics under it");
        last.is_some_and(|last| last.elapsed() < time)
    }

    /// Takes the write lock and rolls back, so nothing has to reach the disk.
    pub(crate) async fn probe_write_lock(&self) -> StoreResult<()> {
        self.reach(async {
            let writer = self.writer.lock().await;
            let mut transaction = writer.begin().await?;
            installation::take_write_lock(&mut Db::new(&mut transaction, self.dialect)).await?;
            self.last_locked.renew();
            Ok(transaction.rollback().await?)
        })
        .await
    }
}
