//! Racing clicks on two servers, and an audit of those that were acknowledged.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use futures_util::future::join_all;
use serde_json::Value;

use crate::harness::{Api, Daybit, Reply, json, texts, until, until_some};

const USERS_AT_ONCE: usize = 6;

/// Clicks that go on until they are told to stop, and what the server said to them.
#[derive(Default)]
pub(crate) struct Clicks {
    next_user: AtomicU64,
    is_over: AtomicBool,
    /// For each user, how many clicks were answered with a 201.
    acknowledged: Mutex<BTreeMap<String, usize>>,
    failures: AtomicU64,
    /// How many users had checked in today before the first click.
    others_today: usize,
}

impl Clicks {
    /// For an installation on which so many users have already checked in today.
    pub(crate) fn beside(others_today: usize) -> Self {
        Self {
            others_today,
            ..Self::default()
        }
    }

    pub(crate) async fn run(&self, servers: [&Api; 2]) {
        let workers = (0..USERS_AT_ONCE).map(async |_| {
            while !self.is_over.load(Relaxed) {
                self.click_as_next_user(servers).await;
            }
        });
        join_all(workers).await;
    }

    /// Two racing check-ins and one adjustment, all repeated until they are answered.
    async fn click_as_next_user(&self, servers: [&Api; 2]) {
        let id = format!("clicker-{}", self.next_user.fetch_add(1, Relaxed));
        let [one, other] = servers.map(|server| server.user(&id));
        let day = || json!({ "day": "2026-08-07" });

        let (first, second, _) = tokio::join!(
            self.repeat(async || one.check_in_with(day()).await),
            self.repeat(async || other.check_in_with(day()).await),
            self.repeat(async || one.adjust_once("gift", json!({ "points": 5 })).await),
        );

        let created = usize::from(first == 201) + usize::from(second == 201);
        self.acknowledged.lock().unwrap().insert(id, created);
    }

    /// Repeats a request until it succeeds, and returns that status.
    async fn repeat(&self, request: impl AsyncFn() -> Reply) -> u16 {
        until_some("a click is answered", async || {
            let reply = request().await;
            if let Some(status @ (200 | 201)) = reply.status {
                return Some(status);
            }

            let is_unavailable = matches!(reply.status, None | Some(503));
            // A restarted server is on the real clock until the test sets it again.
            let is_on_real_clock = reply.json["code"] == "day_changed";
            assert!(is_unavailable || is_on_real_clock, "{reply:?}");
            self.failures.fetch_add(1, Relaxed);
            None
        })
        .await
    }

    pub(crate) async fn wait_for_progress(&self) {
        let enough = self.next_user.load(Relaxed) + 20;
        until("clicks go on", async || {
            self.next_user.load(Relaxed) >= enough
        })
        .await;
    }

    pub(crate) fn stop(&self) {
        self.is_over.store(true, Relaxed);
    }

    /// Every acknowledged user has one bit, one payment and one event of each kind.
    pub(crate) async fn audit(&self, daybit: &Daybit) {
        let acknowledged = self.acknowledged.lock().unwrap().clone();

        let events = events_by_user(daybit).await;
        for (user, created) in &acknowledged {
            let mut kinds = texts(&events[user], "type");
            kinds.sort();
            assert!(*created <= 1, "{user}: {created} 201s");
            assert_eq!(kinds, ["balance.adjusted", "day.checked"], "{user}");
        }

        // Once a figure is given, Redis has every write.
        daybit
            .figure("/v1/stats/active?from=2026-08-07&to=2026-08-07")
            .await
            .has(json!({ "any": acknowledged.len() + self.others_today }));

        let all_users: Vec<_> = acknowledged.keys().collect();
        let state = json!({ "points": 15, "streak": { "total": 1 }, "last_checked": "2026-08-07" });
        for users in all_users.chunks(1000) {
            daybit
                .send("POST /v1/states", json!({ "users": users }))
                .await
                .has(json!({ "states": vec![&state; users.len()] }));
        }

        daybit.cli(&["verify"]).await;
        println!(
            "{} users acknowledged, {} requests failed and were repeated",
            acknowledged.len(),
            self.failures.load(Relaxed)
        );
    }
}

async fn events_by_user(daybit: &Api) -> BTreeMap<String, Vec<Value>> {
    let mut events = BTreeMap::<_, Vec<_>>::new();
    for event in daybit.all_events("/v1/events").await {
        let user = event["user"].as_str().unwrap().to_string();
        events.entry(user).or_default().push(event);
    }
    events
}
