//! The requests in flight to one endpoint. There is at most one for each user.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::UserId;
use tokio::task::JoinSet;

use super::endpoint::Endpoint;
use super::queue::Delivery;
use super::throttle::Sent;

/// A request this old gives up its slot, so that a few hanging requests do not hold up the rest.
const HANGS_AFTER: Duration = Duration::from_secs(1);
/// How many requests may be open for each slot, including those that hang.
const OPEN_PER_SLOT: usize = 4;

/// Dropping this cancels the requests.
#[derive(Default)]
pub(super) struct InFlight {
    requests: JoinSet<Sent>,
    started: HashMap<UserId, Instant>,
}

impl InFlight {
    pub(super) fn count(&self) -> usize {
        self.started.len()
    }

    pub(super) fn has(&self, user: &UserId) -> bool {
        self.started.contains_key(user)
    }

    pub(super) fn has_room(&self, slots: usize) -> bool {
        let starts = self.started.values();
        let taken = starts.filter(|start| start.elapsed() < HANGS_AFTER).count();
        taken < slots && self.count() < slots * OPEN_PER_SLOT
    }

    pub(super) fn start(&mut self, endpoint: Arc<Endpoint>, delivery: Delivery) {
        let started = Instant::now();
        self.started.insert(delivery.event.user.clone(), started);
        self.requests.spawn(async move {
            let answer = endpoint.send(&delivery.event.id, &delivery.event).await;
            Sent {
                delivery,
                started,
                answer,
            }
        });
    }

    /// Waits for the next request to finish. If none is in flight, it waits for ever.
    pub(super) async fn next(&mut self) -> Sent {
        let Some(joined) = self.requests.join_next().await else {
            return std::future::pending().await;
        };
        let sent = joined.expect("sending does not panic");
        self.started.remove(&sent.delivery.event.user);
        sent
    }
}
