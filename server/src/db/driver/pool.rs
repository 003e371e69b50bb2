//! A pool of connections, which callers get in the order in which they asked.

use std::sync::{Mutex, MutexGuard};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::connection::{Connection, Role};
use super::url::DatabaseUrl;
use crate::support::store_error::{Store, StoreResult};

const CONNECT_DEADLINE: Duration = Duration::from_secs(2);

/// Hosts close idle connections, so one that has been idle for longer is pinged before use.
const TRUSTED_FOR: Duration = Duration::from_millis(200);
const PING_DEADLINE: Duration = Duration::from_millis(500);

pub(crate) struct Pool {
    url: DatabaseUrl,
    role: Role,
    places: Semaphore,
    idle: Mutex<Vec<Idle>>,
}

struct Idle {
    connection: Connection,
    opened_on: ThreadId,
    since: Instant,
}

/// Dropping it closes the connection, so work that fails or is cut off leaves no open transaction.
pub(crate) struct PooledConnection<'p> {
    pub(crate) connection: Connection,
    opened_on: ThreadId,
    pool: &'p Pool,
    _place: SemaphorePermit<'p>,
}

impl Pool {
    pub(crate) fn new(url: DatabaseUrl, role: Role, size: usize) -> Self {
        Self {
            url,
            role,
            places: Semaphore::new(size),
            idle: Mutex::default(),
        }
    }

    pub(crate) async fn borrow(&self) -> StoreResult<PooledConnection<'_>> {
        let place = self.places.acquire().await.expect("it is never closed");
        let (connection, opened_on) = match self.live_connection().await {
            Some(idle) => (idle.connection, idle.opened_on),
            None => (self.open().await?, thread::current().id()),
        };
        Ok(PooledConnection {
            connection,
            opened_on,
            pool: self,
            _place: place,
        })
    }

    async fn open(&self) -> StoreResult<Connection> {
        let opening = timeout(
            CONNECT_DEADLINE,
            Box::pin(Connection::open(&self.url, self.role)),
        );
        opening.await.map_err(|_| Store::Sql.too_slow())?
    }

    async fn live_connection(&self) -> Option<Idle> {
        let mut idle = self.idle().pop()?;
        let is_alive = idle.since.elapsed() < TRUSTED_FOR
            || timeout(PING_DEADLINE, idle.connection.is_alive()).await == Ok(true);
        is_alive.then_some(idle)
    }

    pub(crate) fn close(&self) {
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Idle>> {
        self.idle.lock().expect("nothing panics under it")
    }
}

impl PooledConnection<'_> {
    /// Reopens a PostgreSQL connection that another thread opened.
    ///
    /// A socket's replies arrive through the runtime that opened it. When a thread with its own
    /// runtime opens the connection, no reply waits behind the requests that are being answered.
    pub(crate) async fn move_to_this_thread(&mut self) -> StoreResult<()> {
        let this_thread = thread::current().id();
        if self.opened_on != this_thread && matches!(self.connection, Connection::Postgres(_)) {
            self.connection = self.pool.open().await?;
            self.opened_on = this_thread;
        }
        Ok(())
    }

    pub(crate) fn give_back(self) {
        self.pool.idle().push(Idle {
            connection: self.connection,
            opened_on: self.opened_on,
            since: Instant::now(),
        });
    }
}
