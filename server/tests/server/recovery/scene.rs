//! An installation with a past.

use crate::harness::*;

/// Under the test clock March is forgotten, April to June are archived, and the rest is open.
pub(super) const CONFIG: &str = "
freezes.earn_every = 2
archive.forget_after_months = 4
items.coupon = {}
shop.coupon = { price = 5, gives.items.coupon = 1, per_month = 2 }
";

/// Everyone who is stored.
pub(super) const USERS: [&str; 7] = [
    "regular",
    "bystander",
    "签到:007",
    "dormant",
    "only-settings",
    "came-back",
    "guest-stays",
];
pub(super) const ERASED: [&str; 2] = ["erased", "guest-erased"];

pub(super) struct Scene {
    pub(super) daybit: Daybit,
    pub(super) redis: RedisServer,
}

impl Scene {
    pub(super) async fn start() -> Self {
        let (daybit, redis) = Daybit::with_redis(CONFIG).await;
        live_with_every_mark(&daybit).await;
        add_the_others(&daybit).await;
        daybit.cli(&["archive"]).await;
        Self { daybit, redis }
    }

    /// Every key that is `user`'s own.
    pub(super) fn keys_of(&self, user: &str) -> Vec<String> {
        self.redis.keys(&format!("*:{user}"))
    }

    pub(super) fn record_key(&self, user: &str) -> String {
        self.redis.key(&format!("*:u:{user}"))
    }

    /// Another key in `user`'s shard.
    pub(super) fn key_beside(&self, user: &str, name: &str) -> String {
        self.record_key(user).replace(&format!("u:{user}"), name)
    }
}

async fn live_with_every_mark(daybit: &Daybit) {
    let user = daybit.user("regular");
    daybit.noon("2026-03-01").await;
    let settings = json!({ "name": "早起", "zone": "Europe/Rome", "day_start": "02:30" });
    user.settings(settings).await.ok();
    user.adjust(json!({ "items": { "coupon": 3 } })).await.ok();
    user.daily("2026-03-30..2026-04-02 2026-04-04 2026-05-10..2026-05-11 2026-07-31")
        .await;
    daybit.user("dormant").daily("2026-08-01..2026-08-02").await;
    user.daily("2026-08-03 2026-08-07").await;
    user.make_up("2026-08-06").await.is(201);
    let boost = json!({ "percent": 150, "until": "2027-01-01T00:00:00Z" });
    user.send("PUT", "/boost", boost).await.ok();
    user.correct("2026-05-10", "missed").await.ok();
    grant(&user).await.is(200);
    user.buy("click-1", json!({ "offer": "coupon" })).await.ok();
}

/// The same request each time.
pub(super) async fn grant(user: &User) -> Reply {
    let amounts = json!({ "points": 500, "cards": 2, "items": { "coupon": -1 } });
    user.adjust_once("order-1", amounts).await
}

async fn add_the_others(daybit: &Daybit) {
    for id in ["bystander", "签到:007", "came-back", "erased"] {
        let user = daybit.user(id);
        user.import("2026-05-30..2026-06-02 2026-08-06").await.ok();
        user.check_in().await.is(201);
    }
    for id in ["guest-stays", "guest-erased"] {
        daybit.user(id).check_in().await.is(201);
    }
    let settings = json!({ "name": "Quiet", "zone": "Asia/Tokyo" });
    daybit.user("only-settings").settings(settings).await.ok();

    for id in ERASED {
        daybit.user(id).erase().await.is(204);
    }
    let came_back = daybit.user("came-back");
    came_back.erase().await.is(204);
    came_back.check_in().await.is(201);
}

/// The ids in the output of `daybit export`, sorted.
pub(super) fn exported_users(export: &str) -> Vec<String> {
    let mut users = Vec::new();
    for line in export.lines() {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        users.extend(line["user"].as_str().map(String::from));
    }
    users.sort();
    users
}

/// Sorted.
pub(super) fn users_except(missing: &[&str]) -> Vec<&'static str> {
    let mut users = USERS.to_vec();
    users.retain(|user| !missing.contains(user));
    users.sort_unstable();
    users
}

/// `daybit export` must write everyone else, name these, and fail.
pub(super) async fn assert_export_leaves_out(daybit: &Daybit, missing: &[&str]) {
    let export = daybit.try_cli(&["export"]).await;
    assert!(!export.succeeded, "it passed for whole: {}", export.stderr);
    for user in missing {
        assert!(export.stderr.contains(user), "{user}: {}", export.stderr);
    }
    assert_eq!(exported_users(&export.stdout), users_except(missing));
}
