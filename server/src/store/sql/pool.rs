//! Connections that are kept for the next piece of work, and handed out in the order of asking.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::DatabaseUrl;
use super::connection::Connection;
use crate::store::{Store, StoreResult};

const CONNECT_DEADLINE: Duration = Duration::from_secs(2);

/// Hosts close idle connections, so one that has been idle for longer is tried first.
const TRUSTED_FOR: Duration = Duration::from_millis(200);
const PING_DEADLINE: Duration = Duration::from_millis(500);

pub(super) struct Pool {
    url: DatabaseUrl,
    places: Semaphore,
    idle: Mutex<Vec<Idle>>,
}

struct Idle {
    connection: Connection,
    since: Instant,
}

/// Dropping it closes the connection, so work that fails or is cut off leaves no open transaction.
pub(super) struct Borrowed<'p> {
    pub(super) connection: Connection,
    pool: &'p Pool,
    _place: SemaphorePermit<'p>,
}

impl Pool {
    pub(super) fn new(url: DatabaseUrl, size: usize) -> Self {
        Self {
            url,
            places: Semaphore::new(size),
            idle: Mutex::default(),
        }
    }

    pub(super) async fn borrow(&self) -> StoreResult<Borrowed<'_>> {
        let place = self.places.acquire().await.expect("it is never closed");
        let connection = match self.live_connection().await {
            Some(connection) => connection,
            None => timeout(CONNECT_DEADLINE, Box::pin(Connection::open(&self.url)))
                .await
                .map_err(|_| Store::Sql.too_slow())??,
        };
        Ok(Borrowed {
            connection,
            pool: self,
            _place: place,
        })
    }

    async fn live_connection(&self) -> Option<Connection> {
        let mut idle = self.idle().pop()?;
        let is_alive = idle.since.elapsed() < TRUSTED_FOR
            || timeout(PING_DEADLINE, idle.connection.is_alive()).await == Ok(true);
        is_alive.then_some(idle.connection)
    }

    pub(super) fn close(&self) {
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Idle>> {
        self.idle.lock().expect("nothing panics under it")
    }
}

impl Borrowed<'_> {
    pub(super) fn give_back(self) {
        self.pool.idle().push(Idle {
            connection: self.connection,
            since: Instant::now(),
        });
    }
}
