//! Items that run out, and the limits of an offer.

use futures_util::future::join_all;

use super::with_points;
use crate::harness::*;

const HATS: &str = "
items.hat = { stock = 3, warn_at = 1 }
shop.hat = { price = 10, gives.items.hat = 1 }
rewards.daily = [{ points = 5, items.hat = 1 }]
guests = true
";

fn hat() -> serde_json::Value {
    json!({ "offer": "hat" })
}

#[tokio::test]
async fn two_servers_sell_exactly_the_stock() {
    let config = "items.hat = { stock = 20 }\nshop.hat = { price = 10, gives.items.hat = 1 }";
    let (one, redis) = Daybit::with_redis(config).await;
    let other = one.sibling(config, &redis.url()).start().await;
    let ids = Vec::from_iter((0..120).map(|id| id.to_string()));
    join_all(ids.iter().map(|id| with_points(&one, id, 10))).await;

    let buying = ids.iter().zip([&one, &other].into_iter().cycle());
    let buying = buying.map(async |(id, server)| server.user(id).buy("1", hat()).await);
    let (sold, refused): (Vec<_>, Vec<_>) = join_all(buying)
        .await
        .into_iter()
        .partition(|reply| reply.status == Some(200));

    assert_eq!(sold.len(), 20);
    for reply in refused {
        reply.refused(409, "sold_out");
    }
    let counts = json!({ "given": 20, "left": 0, "low": true });
    other.get("/v1/items/hat").await.has(counts);
    one.get("/v1/stats/points?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "outstanding": { "points": 1000, "items": { "hat": 20 } } }));
    one.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_prize_gives_the_rest_and_staff_are_told_twice() {
    let daybit = Daybit::start(HATS).await;
    daybit.check_in_many(3).await;
    let late = daybit.user("late");
    late.check_in().await.has(json!({
        "reward": { "points": 5, "items": {}, "sold_out": ["hat"] },
        "state": { "points": 5, "upcoming": { "today": 1 } },
    }));
    late.ledger_has(json!([{ "points": 5, "sold_out": ["hat"], "items": ABSENT }]))
        .await;
    assert_eq!(
        late.state().await.ok()["upcoming"]["strip"][0]["paid"],
        true
    );

    let notices = daybit.filtered_events("type=item.low").await;
    let wanted = json!([{ "item": "hat", "left": 1 }, { "item": "hat", "left": 0 }]);
    assert!(holds(&notices.into(), &wanted));
}

#[tokio::test]
async fn a_webhook_hears_that_an_item_is_low() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let config = format!("{HATS}{}types = ['item.low']", receiver.config());
    let daybit = Daybit::start(&config).await;
    daybit.check_in_many(2).await;
    let wanted = json!([{ "type": "item.low", "item": "hat", "left": 1 }]);
    assert!(holds(&receiver.events(1).await.into(), &wanted));
}

#[tokio::test]
async fn guests_win_and_buy_nothing_that_is_limited() {
    let daybit = Daybit::start(HATS).await;
    let guest = with_points(&daybit, "guest-1", 50).await;
    let reward = json!({ "points": 5, "sold_out": ["hat"] });
    guest.check_in().await.has(json!({ "reward": reward }));
    guest.buy("1", hat()).await.refused(403, "forbidden");
    let untouched = json!({ "given": 0, "left": 3 });
    daybit.get("/v1/items/hat").await.has(untouched);
}

#[tokio::test]
async fn an_adjustment_counts_but_is_not_refused_and_nothing_comes_back() {
    let daybit = Daybit::start(HATS).await;
    let user = with_points(&daybit, "42", 50).await;
    user.adjust(json!({ "items": { "hat": 4 } })).await.ok();
    user.adjust(json!({ "items": { "hat": -2 } })).await.ok();
    user.buy("1", hat()).await.refused(409, "sold_out");
    user.erase().await.is(204);
    let counts = json!({ "given": 4, "left": 0 });
    daybit.get("/v1/items/hat").await.has(counts);
    daybit.get("/v1/items/cap").await.refused(404, "not_found");
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn what_was_given_before_an_item_had_a_stock_counts() {
    let daybit = Daybit::start("items.hat = {}\nrewards.daily = [{ items.hat = 1 }]").await;
    daybit.check_in_many(2).await;
    let unlimited = json!({ "given": 2, "left": null, "low": false });
    daybit.get("/v1/items/hat").await.has(unlimited);
    let catalog = json!({ "items": { "hat": { "stock": 3 } } });
    daybit.send("PUT /v1/catalog", catalog).await.ok();
    daybit.get("/v1/items/hat").await.has(json!({ "left": 1 }));
}

#[tokio::test]
async fn a_dry_run_takes_nothing_from_the_stock() {
    let config = "items.hat = { stock = 1 }\nrewards.totals.1 = { items.hat = 1 }";
    let daybit = Daybit::start(config).await;
    let dry_run = json!({ "day": "2026-08-06", "dry_run": true });
    let preview = async || {
        daybit
            .user("42")
            .send("POST", "/make-ups", dry_run.clone())
            .await
    };
    let with_hat = json!({ "reward": { "items": { "hat": 1 } } });
    preview().await.has(with_hat.clone());
    daybit.user("other").check_in().await.has(with_hat);
    let without = json!({ "reward": { "sold_out": ["hat"] } });
    preview().await.has(without);
}

#[tokio::test]
async fn a_read_never_shows_an_item_that_a_day_off_cannot_give() {
    let config = "items.hat = { stock = 1 }\nrewards.milestones.2 = { items.hat = 1 }";
    let daybit = Daybit::start(config).await;
    let mut users = Vec::new();
    for id in ["a", "b", "c"] {
        users.push(daybit.user(id).in_utc().await);
    }
    for day in ["2026-08-07", "2026-08-09"] {
        for user in &users {
            user.daily(day).await;
        }
    }
    daybit.days_off("2026-08-08", "2026-08-08").await.ok();

    let mut hats = 0;
    for user in &users {
        hats += user.state().await.ok()["items"]["hat"]
            .as_i64()
            .unwrap_or(0);
    }
    assert_eq!(hats, 1);
    daybit.get("/v1/items/hat").await.has(json!({ "given": 1 }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_offer_can_be_once_for_each_user_and_between_dates() {
    let daybit = Daybit::start(
        "items.hat = {}
         [shop.hat]
         price = 0
         gives.items.hat = 1
         per_user = 1
         starts = 2026-08-08
         ends = 2026-10-01",
    )
    .await;
    let user = daybit.user("42");
    user.buy("1", hat()).await.refused(409, "offer_closed");
    daybit.noon("2026-08-08").await;
    user.buy("1", hat()).await.ok();
    daybit.noon("2026-10-01").await;
    user.buy("2", hat()).await.refused(409, "limit_reached");
    daybit.user("last").buy("1", hat()).await.ok();
    daybit.noon("2026-10-02").await;
    let too_late = daybit.user("late").buy("1", hat()).await;
    too_late.refused(409, "offer_closed");
    user.buy("1", hat())
        .await
        .has(json!({ "items": { "hat": 1 } }));
}

#[tokio::test]
async fn a_lower_stock_holds_on_another_server_at_once() {
    let (one, redis) = Daybit::with_redis(HATS).await;
    let other = one.sibling(HATS, &redis.url()).start().await;
    let none_left = json!({ "items": { "hat": { "stock": 0 } } });
    one.send("PUT /v1/catalog", none_left).await.ok();
    let reward = json!({ "reward": { "sold_out": ["hat"] } });
    other.user("42").check_in().await.has(reward);
}
