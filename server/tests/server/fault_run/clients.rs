//! Clients who send each request until it is answered, and a reader who follows the feed.
//!
//! A client has users of its own and makes one write at a time, so it knows what each must have.

use std::cell::{Cell, RefCell};
use std::{rc::Rc, time::Duration};

use chrono::NaiveDate;
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::Value;
use tokio::sync::{Mutex, Notify};

use super::deployment::{Deployment, Endpoint};
use super::{account::Account, write::Write};
use crate::harness::*;

const CLIENTS: usize = 4;
const USERS_PER_CLIENT: usize = 6;

/// Between a client's writes. It leaves most of the machine to the faults.
const PACE: Duration = Duration::from_millis(30);
const FEED_PACE: Duration = Duration::from_millis(200);

/// Those who are never erased have this day, which no later write reaches.
const SETTLED_DAY: &str = "2076-08-01";

pub(super) struct Clients {
    endpoints: Rc<[Endpoint; 2]>,
    clients: Vec<Mutex<Client>>,
    feed: RefCell<FollowedFeed>,
    is_evening: Cell<bool>,
    progress: Notify,
    acknowledged: Cell<u64>,
    unanswered: Cell<u64>,
}

struct Client {
    rng: StdRng,
    accounts: Vec<Account>,
}

#[derive(Default)]
struct FollowedFeed {
    cursor: String,
    ids: Vec<String>,
}

impl Clients {
    pub(super) async fn start(deployment: &Deployment, rng: &mut StdRng) -> Self {
        let mut clients = Vec::new();
        for client in 0..CLIENTS {
            let new = |user| Account::new(format!("user-{client}-{user}"), user % 2 == 0);
            let mut accounts = Vec::from_iter((0..USERS_PER_CLIENT).map(new));
            for account in accounts.iter_mut().filter(|account| !account.is_fickle) {
                let write = Write::Import(SETTLED_DAY.parse().unwrap());
                write
                    .send(&deployment.servers[0].user(&account.id))
                    .await
                    .ok();
                account.acknowledge(&write);
            }
            let rng = StdRng::from_rng(rng);
            clients.push(Mutex::new(Client { rng, accounts }));
        }
        Self {
            endpoints: deployment.endpoints.clone(),
            clients,
            feed: RefCell::default(),
            is_evening: Cell::default(),
            progress: Notify::new(),
            acknowledged: Cell::default(),
            unanswered: Cell::default(),
        }
    }

    /// When it returns, every request has been answered.
    pub(super) async fn work_during(&self, today: NaiveDate, faults: impl Future<Output = ()>) {
        self.is_evening.set(false);
        let clients = self.clients.iter();
        let writing = clients.map(async |client| self.work(&mut *client.lock().await, today).await);
        let following = async {
            while !self.is_evening.get() {
                self.read_feed().await;
                tokio::time::sleep(FEED_PACE).await;
            }
        };
        let injecting = async {
            faults.await;
            self.is_evening.set(true);
        };
        tokio::join!(join_all(writing), following, injecting);
    }

    async fn work(&self, Client { rng, accounts }: &mut Client, today: NaiveDate) {
        let mut remembered = vec![Vec::<Write>::new(); accounts.len()];
        while !self.is_evening.get() {
            let index = rng.random_range(0..accounts.len());
            let (account, remembered) = (&mut accounts[index], &mut remembered[index]);
            let write = Write::random(rng, today);
            if !account.is_changed_by(&write) {
                continue;
            }
            self.make(&write, account, rng).await;
            match write {
                Write::Erase => remembered.clear(),
                write if write.is_remembered() => remembered.push(write),
                _ => {}
            }

            let endpoint = rng.random_range(0..2);
            match remembered.choose(rng).filter(|_| rng.random()) {
                // A Redis that has gone back in time knows nothing of this one.
                Some(earlier) => drop(self.send(earlier, account, endpoint).await.is(200)),
                None => self.read(account, endpoint).await,
            }
            tokio::time::sleep(PACE).await;
        }
    }

    /// Some writes race against themselves, on both servers.
    async fn make(&self, write: &Write, account: &mut Account, rng: &mut StdRng) {
        let endpoints = [&[0][..], &[1], &[0, 1]].choose(rng).unwrap().iter();
        let replies =
            join_all(endpoints.map(|&endpoint| self.send(write, account, endpoint))).await;
        let created = replies.iter().filter(|reply| reply.status == Some(201));
        assert!(created.count() <= 1, "{write:?} was new twice: {replies:?}");
        account.acknowledge(write);
        self.acknowledged.update(|count| count + 1);
        self.progress.notify_waiters();
    }

    async fn send(&self, write: &Write, account: &Account, endpoint: usize) -> Reply {
        let request = async |api: &Api| write.send(&api.user(&account.id)).await;
        let reply = self.repeat(endpoint, request).await;
        let is_taken =
            matches!(reply.status, Some(200..300)) && reply.json["rejected"][0].is_null();
        assert!(is_taken, "{} {write:?}: {}", account.id, reply.text);
        reply
    }

    /// Around a fault a read may be a moment old, but it never shows a user as new.
    async fn read(&self, account: &Account, endpoint: usize) {
        let request = async |api: &Api| api.user(&account.id).state().await;
        let state = self.repeat(endpoint, request).await.ok();
        let is_empty = state["streak"]["total"] == 0;
        assert!(account.is_fickle || !is_empty, "an empty streak: {state}");
    }

    /// Returns once Redis has been repaired enough to count, and checks that count.
    pub(super) async fn read_figure(&self, endpoint: usize) {
        let path = format!("/v1/stats/active?from={SETTLED_DAY}&to={SETTLED_DAY}");
        let figure = self
            .repeat(endpoint, async |api| api.get(&path).await)
            .await;
        figure.has(json!({ "any": CLIENTS * USERS_PER_CLIENT / 2 }));
    }

    /// Returns whether there was anything new.
    async fn read_feed(&self) -> bool {
        let (path, endpoint) = {
            let feed = self.feed.borrow();
            let path = format!("/v1/events?limit=1000&after={}", feed.cursor);
            (path, feed.ids.len() % 2)
        };
        let page: Value = self
            .repeat(endpoint, async |api| api.get(&path).await)
            .await
            .ok();
        let ids = texts(page["events"].as_array().unwrap(), "id");
        let mut feed = self.feed.borrow_mut();
        feed.cursor = page["next"].as_str().unwrap().into();
        feed.ids.extend_from_slice(&ids);
        !ids.is_empty()
    }

    /// Tries each server in turn, from that one on.
    async fn repeat(&self, mut endpoint: usize, request: impl AsyncFn(&Api) -> Reply) -> Reply {
        until_some("a request is answered", async || {
            let api = self.endpoints[endpoint].try_read();
            endpoint = 1 - endpoint;
            let reply = request(&*api.ok()?).await;
            // An import reports a store's failure user by user.
            let has_failed = reply.json["rejected"][0]["code"] == "store_unavailable";
            if has_failed || matches!(reply.status, None | Some(503)) {
                self.unanswered.update(|count| count + 1);
                return None;
            }
            Some(reply)
        })
        .await
    }

    pub(super) async fn wait_for_writes(&self, count: u64) {
        let enough = self.acknowledged.get() + count;
        while self.acknowledged.get() < enough {
            self.progress.notified().await;
        }
    }

    pub(super) async fn accounts(&self) -> Vec<Account> {
        let mut accounts = Vec::new();
        for client in &self.clients {
            accounts.extend_from_slice(&client.lock().await.accounts);
        }
        accounts
    }

    /// The ids of the events, as they came.
    pub(super) async fn followed_feed(&self) -> Vec<String> {
        while self.read_feed().await {}
        self.feed.borrow().ids.clone()
    }

    pub(super) fn tally(&self) -> String {
        format!(
            "{} writes were acknowledged, and {} requests failed and were repeated",
            self.acknowledged.get(),
            self.unanswered.get()
        )
    }
}
