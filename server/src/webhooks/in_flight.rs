//! The requests that are on their way to one endpoint: at most one for each user.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::UserId;
use tokio::task::JoinSet;

use super::endpoint::Endpoint;
use super::queue::Delivery;
use super::throttle::Sent;

/// A request this old gives up its place, so that a few which hang do not hold up the rest.
const HANGS_AFTER: Duration = Duration::from_secs(1);
/// How many may be open for each place, with those that hang.
const OPEN_PER_PLACE: usize = 4;

/// Dropping it ends the requests.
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

    pub(super) fn has_room(&self, places: usize) -> bool {
        let starts = self.started.values();
        let taken = starts.filter(|start| start.elapsed() < HANGS_AFTER).count();
        taken < places && self.count() < places * OPEN_PER_PLACE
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

    /// The next request to end. With none on its way, it waits for ever.
    pub(super) async fn next(&mut self) -> Sent {
        let Some(joined) = self.requests.join_next().await else {
            return std::future::pending().await;
        };
        let sent = joined.expect("sending does not panic");
        self.started.remove(&sent.delivery.event.user);
        sent
    }
}
