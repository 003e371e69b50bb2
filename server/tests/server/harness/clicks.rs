use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use futures_util::future::join_all;

use super::{Api, Daybit, Reply, json, texts, until, until_some};

/// Clicks that go on until they are told to stop, and what the server said to them.
#[derive(Default)]
pub(crate) struct Load {
    next_user: AtomicU64,
    is_over: AtomicBool,
    /// For each user, how many clicks were answered with a 201.
    acknowledged: Mutex<BTreeMap<String, usize>>,
    failures: AtomicU64,
}

impl Load {
    /// Each user gets two racing check-ins and one adjustment, all repeated until they are answered.
    pub(crate) async fn run(&self, servers: [&Api; 2]) {
        join_all((0..6).map(async |_| {
            while !self.is_over.load(Relaxed) {
                let id = format!("clicker-{}", self.next_user.fetch_add(1, Relaxed));
                let [one, other] = servers.map(|server| server.user(&id));
                let day = || json!({ "day": "2026-08-07" });
                let (first, second, _) = tokio::join!(
                    self.answered(async || one.check_in_with(day()).await),
                    self.answered(async || other.check_in_with(day()).await),
                    self.answered(async || one.adjust_once("gift", json!({ "points": 5 })).await),
                );
                self.acknowledged.lock().unwrap().insert(
                    id,
                    [first, second]
                        .iter()
                        .filter(|status| **status == 201)
                        .count(),
                );
            }
        }))
        .await;
    }

    async fn answered(&self, request: impl AsyncFn() -> Reply) -> u16 {
        until_some("a click is answered", async || {
            let reply = request().await;
            // A restarted server is on the real clock until the test sets it again.
            assert!(
                [0, 200, 201, 503].contains(&reply.status) || reply.json["code"] == "day_changed",
                "{reply:?}"
            );
            self.failures
                .fetch_add(u64::from(![200, 201].contains(&reply.status)), Relaxed);
            Some(reply.status).filter(|status| [200, 201].contains(status))
        })
        .await
    }

    pub(crate) async fn progresses(&self) {
        let enough = self.next_user.load(Relaxed) + 20;
        until("clicks go on", async || {
            self.next_user.load(Relaxed) >= enough
        })
        .await;
    }

    pub(crate) async fn suffers(&self) {
        let enough = self.failures.load(Relaxed) + 6;
        until("clicks fail", async || {
            self.failures.load(Relaxed) >= enough
        })
        .await;
    }

    pub(crate) fn stop(&self) {
        self.is_over.store(true, Relaxed);
    }

    /// Every acknowledged user has one bit, one payment and one event of each kind.
    pub(crate) async fn audit(&self, daybit: &Daybit) {
        let acknowledged = self.acknowledged.lock().unwrap().clone();
        let mut events = BTreeMap::<_, Vec<_>>::new();
        for event in daybit.all_events("/v1/events").await {
            events
                .entry(event["user"].as_str().unwrap().to_string())
                .or_default()
                .push(event);
        }
        for (user, created) in &acknowledged {
            let mut kinds = texts(&events[user], "type");
            kinds.sort();
            assert!(
                *created <= 1 && kinds == ["balance.adjusted", "day.checked"],
                "{user}: {created} 201s, {kinds:?}"
            );
        }
        for users in acknowledged.keys().collect::<Vec<_>>().chunks(1000) {
            let states = vec![
                json!({ "points": 15, "streak": { "total": 1 }, "last_checked": "2026-08-07" });
                users.len()
            ];
            daybit
                .send("POST /v1/states", json!({ "users": users }))
                .await
                .has(json!({ "states": states }));
        }
        daybit
            .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
            .await
            .has(json!({ "any": acknowledged.len() }));
        daybit.cli(&["verify"]).await;
        println!(
            "{} users acknowledged, {} requests failed and were repeated",
            acknowledged.len(),
            self.failures.load(Relaxed)
        );
    }
}
