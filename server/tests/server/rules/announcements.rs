//! Nobody but an API key sees a track before it is announced.

use crate::harness::*;

const CONFIG: &str = "
    notices.remind_at = '20:00'
    shop.bazaar-freeze = { price = 0, per_month = 1, gives.freezes = 1, track = 'bazaar' }
    items.bazaar-hamper = {}
    [tracks.bazaar]
    rewards.daily = [{ items = { bazaar-hamper = 1 } }]
    title = 'Surprise bazaar'
    starts = 2026-08-20
    notices.remind_at = '19:00'
";

const OF_THE_TRACK: [&str; 7] = [
    "GET /v1/rules?track=bazaar",
    "GET /v1/me?track=bazaar",
    "GET /v1/me/leaderboard?track=bazaar",
    "GET /?track=bazaar",
    "GET /settings?track=bazaar",
    "GET /leaderboard?track=bazaar",
    "POST /v1/me/settings?track=bazaar",
];

async fn as_user(daybit: &Api, user: &str, route: &str) -> Reply {
    let request = daybit.request(route).header("Idempotency-Key", "1");
    let body = if route.ends_with("purchases") {
        json!({ "offer": "bazaar-freeze" })
    } else {
        json!({})
    };
    Reply::to(
        request
            .bearer_auth(daybit.user(user).token().await)
            .json(&body),
    )
    .await
}

#[tokio::test]
async fn a_track_is_unknown_until_it_starts() {
    let daybit = Daybit::start(CONFIG).await;
    daybit.user("42").in_utc().await;
    daybit.noon("2026-08-19").await;

    for route in OF_THE_TRACK {
        as_user(&daybit, "42", route).await.is(404);
    }
    for route in ["GET /v1/rules?track=bazaar", "GET /?track=bazaar"] {
        Reply::to(daybit.request(route)).await.is(404);
    }
    as_user(&daybit, "42", "POST /v1/me/purchases")
        .await
        .refused(404, "unknown_offer");
    for path in [
        "/",
        "/wallet",
        "/settings",
        "/embed",
        "/admin",
        "/v1/catalog",
        "/v1/me/tracks",
    ] {
        let text = as_user(&daybit, "42", &format!("GET {path}"))
            .await
            .is(200)
            .text;
        assert!(!text.contains("bazaar"), "{path}: {text}");
    }
    for path in [
        "/v1/rules?track=bazaar",
        "/v1/catalog",
        "/admin/rules",
        "/admin?track=bazaar",
    ] {
        daybit.get(path).await.is(200).says("bazaar");
    }

    daybit.noon("2026-08-20").await;
    for route in OF_THE_TRACK {
        as_user(&daybit, "42", route).await.is(200);
    }
    as_user(&daybit, "42", "POST /v1/me/purchases")
        .await
        .is(200);
}

#[tokio::test]
async fn a_track_is_announced_by_each_users_own_calendar() {
    let daybit = Daybit::start(CONFIG).await;
    for (user, zone) in [("east", "Asia/Tokyo"), ("west", "America/Lima")] {
        daybit
            .user(user)
            .settings(json!({ "zone": zone }))
            .await
            .ok();
    }

    daybit.at("2026-08-19T16:00:00Z").await;
    as_user(&daybit, "east", "POST /v1/me/check-ins?track=bazaar")
        .await
        .is(201);
    as_user(&daybit, "new", "GET /v1/me?track=bazaar&zone=Asia/Tokyo")
        .await
        .is(200);
    as_user(&daybit, "new", "GET /v1/me?track=bazaar")
        .await
        .is(404);

    daybit.at("2026-08-20T04:00:00Z").await;
    as_user(&daybit, "west", "GET /v1/me?track=bazaar")
        .await
        .is(404);
}

#[tokio::test]
async fn announce_from_shows_a_track_before_it_takes_check_ins() {
    let daybit = Daybit::start(&format!("{CONFIG}announce_from = 2026-08-08")).await;
    Reply::to(daybit.request("GET /v1/rules?track=bazaar"))
        .await
        .refused(404, "unknown_track");

    daybit.noon("2026-08-08").await;

    Reply::to(daybit.request("GET /?track=bazaar"))
        .await
        .is(200)
        .says("Surprise bazaar");
    as_user(&daybit, "42", "POST /v1/me/check-ins?track=bazaar")
        .await
        .refused(409, "track_closed");
    let late = json!({ "starts": "2026-09-01", "announce_from": "2026-09-02" });
    daybit
        .send("PUT /v1/tracks/bazaar", late)
        .await
        .refused(400, "invalid_request")
        .says("announce_from");
}
