//! An installation with a past.

use super::answers::Answers;
use crate::harness::*;

/// Under the test clock March is forgotten, and Redis holds July and August.
const CONFIG: &str = "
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

pub(super) const TODAYS_FIGURE: &str = "/v1/stats/active?from=2026-08-07&to=2026-08-07";

pub(super) struct Fixture {
    pub(super) daybit: Daybit,
    pub(super) redis: RedisServer,
    /// Of Redis, from before most users' last check-ins and before any erasure.
    pub(super) old_snapshot: Vec<u8>,
}

impl Fixture {
    pub(super) async fn start() -> Self {
        let (daybit, redis) = Daybit::with_redis(CONFIG).await;
        live_with_every_mark(&daybit).await;
        add_the_others(&daybit).await;
        daybit.figure(TODAYS_FIGURE).await.is(200);
        let old_snapshot = redis.snapshot();
        live_on(&daybit).await;
        daybit.cli(&["archive"]).await;
        Self {
            daybit,
            redis,
            old_snapshot,
        }
    }

    /// With no operator, all is as it was before the fault, and no repeat is paid.
    pub(super) async fn assert_recovers_from(fault: impl AsyncFnOnce(&mut Self)) {
        let mut fixture = Self::start().await;
        let before = Answers::of(&fixture.daybit).await;
        let bitmaps = fixture.redis.bitmaps("*:m:*");
        fault(&mut fixture).await;

        let daybit = &fixture.daybit;
        daybit.user("bystander").check_in().await.is(200);
        grant(&daybit.user("regular")).await.is(200);
        daybit.until_readiness("ok").await;
        Answers::of(daybit).await.assert_same_as(&before);
        until("Redis holds what it held", async || {
            let has_record = |user| !fixture.redis.keys(&format!("*:u:{user}")).is_empty();
            let is_whole = USERS.into_iter().all(has_record) && !ERASED.into_iter().any(has_record);
            is_whole && fixture.redis.bitmaps("*:m:*") == bitmaps
        })
        .await;
        daybit.cli(&["verify"]).await;
    }

    /// Every key that is `user`'s own.
    pub(super) fn keys_of(&self, user: &str) -> Vec<String> {
        self.redis.keys(&format!("*:{user}"))
    }

    /// In one step, so that the server cannot write it in between.
    pub(super) fn make_a_list(&self, key: &str) {
        let mut pipeline = redis::pipe();
        pipeline.atomic().del(key).lpush(key, 1);
        pipeline.exec(&mut self.redis.connection()).unwrap();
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
async fn grant(user: &User) -> Reply {
    let amounts = json!({ "points": 500, "cards": 2, "items": { "coupon": -1 } });
    user.adjust_once("order-1", amounts).await
}

async fn add_the_others(daybit: &Daybit) {
    for id in ["bystander", "签到:007", "came-back", "erased"] {
        let user = daybit.user(id);
        user.import("2026-05-30..2026-06-02 2026-08-06").await.ok();
    }
    for id in ["guest-stays", "guest-erased"] {
        daybit.user(id).check_in().await.is(201);
    }
    let settings = json!({ "name": "Quiet", "zone": "Asia/Tokyo" });
    daybit.user("only-settings").settings(settings).await.ok();
}

async fn live_on(daybit: &Daybit) {
    for id in ["bystander", "签到:007", "came-back", "erased"] {
        daybit.user(id).check_in().await.is(201);
    }
    for id in ERASED {
        daybit.user(id).erase().await.is(204);
    }
    let came_back = daybit.user("came-back");
    came_back.erase().await.is(204);
    came_back.check_in().await.is(201);
}
