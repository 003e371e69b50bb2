//! Tracks and the catalog change while the server runs.

use futures_util::future::join_all;
use serde_json::Value;

use crate::harness::*;

const PUT: &str = "PUT /v1/tracks/live";

fn paying(points: u32) -> Value {
    json!({ "rewards": { "daily": [points] } })
}

async fn put_if(daybit: &Daybit, etag: &str, keys: Value) -> Reply {
    let request = daybit.request(PUT).bearer_auth(KEY);
    Reply::to(request.header("If-Match", etag).json(&keys)).await
}

#[tokio::test]
async fn a_change_applies_to_the_next_request_and_is_kept_as_a_version() {
    let mut daybit = Daybit::start("").await;
    let live = daybit.user("42").track("live");
    daybit.send(PUT, paying(3)).await.is(201);
    live.daily("2026-09-01")
        .await
        .has(json!({ "reward": { "points": 3 } }));
    for _ in 0..2 {
        daybit.send(PUT, paying(8)).await.is(200);
    }
    daybit.restart(NOW).await;
    live.daily("2026-09-02")
        .await
        .has(json!({ "state": { "points": 11 } }));

    let read = daybit.get("/v1/tracks/live").await;
    assert_eq!((read.header("etag"), &read.json), ("\"2\"", &paying(8)));
    daybit
        .get("/v1/tracks/live/versions")
        .await
        .has(json!({ "versions": [
        { "version": 1, "by": "api", "at": NOW },
        { "version": 2, "changes": [{ "key": "rewards.daily[0]", "from": 3, "to": 8 }] },
    ] }));
    daybit.get("/v1/tracks").await.has(json!({ "tracks": [
        { "id": "default", "version": 0 }, { "id": "live", "running": true },
    ] }));
}

#[tokio::test]
async fn another_server_follows_and_of_two_editors_only_one_saves() {
    let (first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    first.send(PUT, paying(1)).await.is(201);
    let live = second.user("42").track("live");
    until("the other server has the track", async || {
        live.state().await.status == Some(200)
    })
    .await;

    let edits = [
        put_if(&first, "\"1\"", paying(2)),
        put_if(&second, "\"1\"", paying(3)),
    ];
    let mut statuses: Vec<_> = join_all(edits)
        .await
        .iter()
        .map(|reply| reply.status)
        .collect();
    statuses.sort();
    assert_eq!(statuses, [Some(200), Some(412)]);
}

#[tokio::test]
async fn a_bad_put_names_the_key_and_changes_nothing() {
    let daybit = Daybit::start("").await;
    for (keys, named) in [
        (json!({ "zone": "UTC" }), "zone"),
        (
            json!({ "points": { "daily": [1] } }),
            "now called `rewards`",
        ),
        (json!({ "make_up": { "cost": -1 } }), "make_up.cost"),
        (
            json!({ "starts": "2026-02-03", "ends": "2026-02-01" }),
            "ends",
        ),
        (
            json!({ "rewards": { "daily": [{ "items": { "pony": 1 } }] } }),
            "rewards.daily[0].items.pony",
        ),
    ] {
        daybit
            .send(PUT, keys)
            .await
            .refused(400, "invalid_request")
            .says(named);
    }
    daybit
        .send("PUT /v1/tracks/Live", json!({}))
        .await
        .refused(400, "invalid_request");
    daybit
        .get("/v1/tracks/live")
        .await
        .refused(404, "unknown_track");
    let own = daybit
        .request("PUT /v1/catalog")
        .bearer_auth(daybit.user("42").token().await);
    Reply::to(own).await.refused(403, "forbidden");
}

#[tokio::test]
async fn at_most_32_tracks_run_at_once() {
    let daybit = Daybit::start("").await;
    let put =
        async |id: usize, keys: Value| daybit.send(&format!("PUT /v1/tracks/t{id}"), keys).await;
    for id in 1..32 {
        put(id, json!({ "ends": "2026-08-31" })).await.is(201);
    }
    put(32, json!({ "starts": "2026-08-31" }))
        .await
        .refused(400, "invalid_request")
        .says("32");
    put(32, json!({ "starts": "2026-09-01" })).await.is(201);
}

#[tokio::test]
async fn the_catalog_keeps_an_item_until_the_track_that_gives_it_has_ended() {
    let daybit = Daybit::start("").await;
    let shop = json!({ "items": { "pin": {} }, "shop": { "pin": { "price": 5, "gives": { "items": { "pin": 1 } } } } });
    daybit.send("PUT /v1/catalog", shop).await.is(200);
    daybit
        .send(
            PUT,
            json!({ "rewards": { "daily": [{ "points": 5, "items": { "pin": 1 } }] } }),
        )
        .await
        .is(201);
    let live = daybit.user("42").track("live");
    live.check_in().await.is(201);
    live.buy("1", json!({ "offer": "pin" }))
        .await
        .has(json!({ "track": "live", "items": { "pin": 2 } }));

    daybit
        .send("PUT /v1/catalog", json!({}))
        .await
        .refused(400, "invalid_request")
        .says("tracks.live");

    let ended =
        json!({ "ends": "2026-08-01", "rewards": { "daily": [{ "items": { "pin": 1 } }] } });
    daybit.send(PUT, ended).await.is(200);
    daybit.send("PUT /v1/catalog", json!({})).await.is(200);
}

#[tokio::test]
async fn days_that_had_ended_keep_the_end_that_they_had() {
    let daybit = Daybit::start("").await;
    let live = daybit.user("42").track("live");
    daybit.send(PUT, json!({})).await.is(201);
    live.adjust(json!({ "freezes": 9 })).await.ok();
    live.check_in().await.is(201);

    // Nobody has looked at the user since, so their freezes are still to be settled.
    daybit.noon("2026-08-11").await;
    daybit
        .send(PUT, json!({ "ends": "2026-08-08" }))
        .await
        .is(200);
    daybit.noon("2026-08-20").await;
    daybit.send(PUT, json!({})).await.is(200);
    live.state()
        .await
        .has(json!({ "freezes": 6, "month": { "frozen": [8, 9, 10] } }));
}

#[tokio::test]
async fn a_track_cannot_lower_max_held_under_an_offer() {
    let daybit = Daybit::start("shop.pair = { price = 9, gives.freezes = 2 }").await;

    daybit
        .send(
            "PUT /v1/tracks/default",
            json!({ "freezes": { "max_held": 1 } }),
        )
        .await
        .refused(400, "invalid_request")
        .says("shop.pair.gives.freezes is above freezes.max_held");
}

#[tokio::test]
async fn a_conflict_that_release_0_2_accepted_restores_and_blocks_no_other_change() {
    let daybit = Daybit::start("").await;
    let version = |subject: &str, keys| json!({ "subject": subject, "version": 1, "at": NOW, "by": "api", "keys": keys });
    let rules = [
        version(
            "catalog",
            json!({ "shop": { "pair": { "price": 9, "gives": { "freezes": 2 } } } }),
        ),
        version("tracks/default", json!({ "freezes": { "max_held": 1 } })),
    ];

    daybit
        .send("POST /v1/restore/rules", json!({ "rules": rules }))
        .await
        .is(204);

    daybit
        .get("/v1/rules")
        .await
        .has(json!({ "freezes": { "max_held": 1 } }));
    daybit.send(PUT, paying(1)).await.is(201);
}
