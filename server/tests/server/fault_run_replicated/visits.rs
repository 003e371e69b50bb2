//! Users who come one after another, and send each request to both servers until it is answered.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use futures_util::future::join_all;
use tokio::sync::{RwLock, RwLockWriteGuard};

use super::site::{Acknowledgement, Site};
use crate::harness::*;

const VISITORS_AT_ONCE: usize = 3;

/// Between a visitor's requests. It leaves the machine to the faults, and keeps rebuilds short.
const PACE: Duration = Duration::from_millis(60);

/// A visit ends with the repeats of one who came about so many visits before.
const RETURN_AFTER: usize = 5;

const ERASE_EVERY: u64 = 4;

/// One whose requests have all been answered.
#[derive(Clone)]
pub(super) struct Visitor {
    pub(super) id: String,
    pub(super) is_erased: bool,
}

pub(super) struct Visits {
    servers: [Api; 2],
    acknowledgement: Acknowledgement,
    today: String,
    yesterday: String,
    begun: Cell<u64>,
    finished: RefCell<Vec<Visitor>>,
    failures: Cell<u64>,
    is_over: Cell<bool>,
    /// A test clock is believed, so while it is ahead a gift's key has rightly ended.
    pub(super) holds_gifts: Cell<bool>,
    /// Every request in flight holds it for reading.
    gate: RwLock<()>,
}

impl Visits {
    pub(super) fn new(site: &Site) -> Self {
        Self {
            servers: [Api::clone(&site.steady), Api::clone(&site.rebuilder)],
            acknowledgement: site.acknowledgement,
            today: site.today().to_string(),
            yesterday: site.yesterday().to_string(),
            begun: Cell::default(),
            finished: RefCell::default(),
            failures: Cell::default(),
            is_over: Cell::default(),
            holds_gifts: Cell::default(),
            gate: RwLock::default(),
        }
    }

    pub(super) async fn run(&self) {
        let workers = (0..VISITORS_AT_ONCE).map(async |_| {
            while !self.is_over.get() {
                self.visit().await;
                self.repeat_an_earlier_visit().await;
            }
        });
        join_all(workers).await;
    }

    async fn visit(&self) {
        self.begun.update(|begun| begun + 1);
        let number = self.begun.get();
        let visitor = Visitor {
            id: format!("visitor-{number}"),
            is_erased: number.is_multiple_of(ERASE_EVERY),
        };

        let (check_ins, _) = tokio::join!(self.check_in(&visitor), self.give_gift(&visitor));
        let make_up = async |user: &User| user.make_up(&self.yesterday).await;
        let make_ups = self.race(&visitor, make_up).await;
        if self.acknowledgement == Acknowledgement::ByReplica {
            assert!(count_created(&check_ins) <= 1, "{check_ins:?}");
            assert!(count_created(&make_ups) <= 1, "{make_ups:?}");
        }

        if visitor.is_erased {
            self.race(&visitor, User::erase).await;
        }
        self.finished.borrow_mut().push(visitor);
    }

    /// These are the repeats that a Redis which has gone back in time would pay again.
    async fn repeat_an_earlier_visit(&self) {
        let earlier = self
            .finished
            .borrow()
            .iter()
            .nth_back(RETURN_AFTER)
            .cloned();
        let Some(visitor) = earlier.filter(|visitor| !visitor.is_erased) else {
            return;
        };
        let (check_ins, _) = tokio::join!(self.check_in(&visitor), self.give_gift(&visitor));
        if self.acknowledgement == Acknowledgement::ByReplica {
            assert_eq!(count_created(&check_ins), 0, "{check_ins:?}");
        }
    }

    async fn check_in(&self, visitor: &Visitor) -> Vec<Reply> {
        let check_in = async |user: &User| user.check_in_with(json!({ "day": self.today })).await;
        self.race(visitor, check_in).await
    }

    async fn give_gift(&self, visitor: &Visitor) -> Vec<Reply> {
        let gift = async |user: &User| {
            if self.holds_gifts.get() {
                return Reply::none("it was held back".into());
            }
            user.adjust_once("gift", json!({ "points": 5 })).await
        };
        self.race(visitor, gift).await
    }

    async fn race(&self, visitor: &Visitor, request: impl AsyncFn(&User) -> Reply) -> Vec<Reply> {
        tokio::time::sleep(PACE).await;
        let attempts = self.servers.iter().map(async |server| {
            let user = server.user(&visitor.id);
            self.repeat(async || request(&user).await).await
        });
        join_all(attempts).await
    }

    /// Repeats a request until its answer is final.
    pub(super) async fn repeat(&self, request: impl AsyncFn() -> Reply) -> Reply {
        until_some("a request is answered", async || {
            let in_flight = self.gate.read().await;
            let reply = request().await;
            drop(in_flight);
            if self.is_final(&reply) {
                return Some(reply);
            }

            let is_unavailable = matches!(reply.status, None | Some(503));
            let code = reply.json["code"].as_str();
            let is_clock_wrong = matches!(code, Some("day_changed" | "outside_window"));
            assert!(is_unavailable || is_clock_wrong, "{reply:?}");
            self.failures.update(|failures| failures + 1);
            tokio::time::sleep(PACE).await;
            None
        })
        .await
    }

    fn is_final(&self, reply: &Reply) -> bool {
        let may_lose_points = self.acknowledgement == Acknowledgement::ByPrimary;
        let has_lost_points = reply.json["code"] == "not_enough_points";
        matches!(reply.status, Some(200..300)) || (may_lose_points && has_lost_points)
    }

    /// Returns once no request is in flight, and holds back the rest until it is dropped.
    pub(super) async fn pause(&self) -> RwLockWriteGuard<'_, ()> {
        self.gate.write().await
    }

    pub(super) async fn wait_for_progress(&self) {
        let enough = self.finished.borrow().len() + VISITORS_AT_ONCE;
        until("visits go on", async || {
            self.finished.borrow().len() >= enough
        })
        .await;
    }

    pub(super) async fn wait_for_failure(&self) {
        let before = self.failures.get();
        until("a request fails", async || self.failures.get() > before).await;
    }

    pub(super) fn stop(&self) {
        self.is_over.set(true);
    }

    pub(super) fn begun(&self) -> u64 {
        self.begun.get()
    }

    pub(super) fn finished(&self) -> Vec<Visitor> {
        self.finished.borrow().clone()
    }

    pub(super) fn failures(&self) -> u64 {
        self.failures.get()
    }
}

fn count_created(replies: &[Reply]) -> usize {
    let created = replies.iter().filter(|reply| reply.status == Some(201));
    created.count()
}
