//! A track with an audience exists only for that group. `http/privacy` goes through every route.

use crate::harness::*;

const CONFIG: &str = "
    shop.lounge-hamper = { price = 0, per_month = 9, gives.items.hamper = 1, track = 'lounge' }
    items.hamper = {}
    [tracks.lounge]
    audience = 'gold'
    title = 'Velvet room'
    rewards.daily = [99]
    pause_days_per_year = 10
    streak_repair = { price = 0 }
    notices = { remind_at = '20:00', streak_lost = true }
    [tracks.gym]
    audience = 'gold'
    goal = 10
";

async fn with_members(daybit: &Api, group: &str, users: &[&str]) {
    let route = format!("PUT /v1/groups/{group}");
    daybit.send(&route, json!({})).await.is(200);
    let route = format!("POST /v1/groups/{group}/members");
    daybit.send(&route, json!({ "users": users })).await.is(204);
}

async fn remove_from_gold(daybit: &Api, user: &str) {
    let route = format!("DELETE /v1/groups/gold/members/{user}");
    daybit.send(&route, json!({})).await.is(204);
}

async fn as_user(daybit: &Api, token: &str, route: &str) -> Reply {
    Reply::to(daybit.request(route).bearer_auth(token)).await
}

#[tokio::test]
async fn only_a_member_sees_the_track_and_nobody_is_one_until_the_group_exists() {
    let daybit = Daybit::start(CONFIG).await;
    let token = daybit.user("42").token().await;
    let check_in = "POST /v1/me/check-ins?track=lounge";
    let refusal = as_user(&daybit, &token, check_in).await;
    refusal.refused(404, "unknown_track");

    with_members(&daybit, "gold", &["42"]).await;

    let paid = as_user(&daybit, &token, check_in).await;
    paid.is(201).has(json!({ "reward": { "points": 99 } }));
    for (path, words) in [
        ("/", "Velvet room"),
        ("/tracks", "Velvet room"),
        ("/wallet", "lounge-hamper"),
        ("/v1/catalog", "lounge-hamper"),
        ("/v1/me/tracks", "Velvet room"),
    ] {
        let page = as_user(&daybit, &token, &format!("GET {path}")).await;
        page.is(200).says(words);
    }
    let rules = as_user(&daybit, &token, "GET /v1/rules?track=lounge").await;
    rules.has(json!({ "audience": null }));
    let rules = daybit.get("/v1/rules?track=lounge").await;
    rules.has(json!({ "audience": "gold" }));
    let signing_out = daybit.request("POST /logout?track=lounge");
    let signed_out = Reply::to(signing_out).await;
    assert_eq!(signed_out.header("location"), "/");
}

#[tokio::test]
async fn the_default_track_is_for_everyone_and_an_audience_is_a_groups_id() {
    let daybit = Daybit::start("").await;
    for (track, audience) in [("default", "gold"), ("lounge", "not an id")] {
        let route = format!("PUT /v1/tracks/{track}");
        let reply = daybit.send(&route, json!({ "audience": audience })).await;
        reply.refused(400, "invalid_request").says("audience");
    }
}

#[tokio::test]
async fn the_key_cannot_have_a_former_member_take_part_but_can_mend_their_days() {
    let daybit = Daybit::start(CONFIG).await;
    with_members(&daybit, "gold", &["42"]).await;
    daybit.noon("2026-08-01").await;
    let user = daybit.user("42").in_utc().await;
    let [lounge, gym] = ["lounge", "gym"].map(|track| user.track(track));
    lounge.daily("2026-08-04..2026-08-05").await;
    daybit.at(NOW).await;
    gym.activity("first", json!({ "amount": 1 })).await.ok();

    remove_from_gold(&daybit, "42").await;

    let hamper = json!({ "offer": "lounge-hamper" });
    for reply in [
        lounge.check_in().await,
        lounge.make_up("2026-08-06").await,
        lounge.repair("1", json!({})).await,
        lounge.pause("2026-08-10", "2026-08-11").await,
        lounge.preferences(json!({ "remind_at": "19:00" })).await,
        gym.activity("second", json!({ "amount": 1 })).await,
        user.buy("1", hamper).await,
    ] {
        reply.refused(404, "unknown_track");
    }
    // The answer to the first may have been lost.
    gym.activity("first", json!({ "amount": 1 })).await.is(200);
    let tracks = user.get("/tracks").await;
    tracks.has(json!({ "states": [{ "track": "default" }] }));

    lounge.correct("2026-08-06", "checked").await.is(200);
    lounge.adjust(json!({ "freezes": 1 })).await.is(200);
    lounge.import("2026-08-03").await.is(200);
    lounge.undo(json!({ "day": "2026-08-04" })).await.is(200);
    let state = lounge.state().await;
    state.has(json!({ "streak": { "total": 3 }, "freezes": 1 }));
    daybit.get("/admin/user?id=42&track=lounge").await.is(200);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_batch_checks_in_only_the_members() {
    let daybit = Daybit::start(CONFIG).await;
    with_members(&daybit, "gold", &["a", "c"]).await;
    with_members(&daybit, "silver", &["b"]).await;
    let items = ["a", "b", "c"].map(|user| json!({ "user": user }));
    let batch = json!({ "track": "lounge", "check_ins": items });
    daybit
        .send("POST /v1/check-ins", batch)
        .await
        .has(json!({ "results": [
            { "status": 201 },
            { "status": 404, "code": "unknown_track" },
            { "status": 201 },
        ] }));
}

#[tokio::test]
async fn cards_are_sold_to_a_user_only_if_a_track_of_theirs_takes_them() {
    let config = "
        make_up.by_user = false
        shop.card = { price = 0, per_month = 9, gives.cards = 1 }
        tracks.lounge.audience = 'gold'
    ";
    let daybit = Daybit::start(config).await;
    with_members(&daybit, "gold", &["member"]).await;
    for (user, status) in [("member", 200), ("other", 409)] {
        let request = daybit.request("POST /v1/me/purchases");
        let request = request.bearer_auth(daybit.user(user).token().await);
        let request = request.header("Idempotency-Key", "1");
        let reply = Reply::to(request.json(&json!({ "offer": "card" }))).await;
        reply.is(status);
    }
}

#[tokio::test]
async fn notices_stop_for_a_former_member_and_resume_when_they_are_added_again() {
    let daybit = Daybit::start(CONFIG).await;
    let users = ["gone", "stays", "back"];
    with_members(&daybit, "gold", &users).await;
    for user in users {
        let user = daybit.user(user).in_utc().await;
        user.track("lounge").check_in().await.is(201);
    }
    let notices_at = async |now: &str| {
        daybit.at(now).await;
        daybit.notices_done().await;
    };

    remove_from_gold(&daybit, "gone").await;
    remove_from_gold(&daybit, "back").await;
    notices_at("2026-08-08T20:00:00Z").await;
    with_members(&daybit, "gold", &["back"]).await;
    notices_at("2026-08-09T00:00:00Z").await;

    let feed = daybit.get("/v1/events?type=reminder.due,streak.lost").await;
    feed.has(json!({ "events": [
        { "type": "reminder.due", "user": "stays" },
        { "type": "streak.lost", "user": "back" },
        { "type": "streak.lost", "user": "stays" },
    ] }));
}

#[tokio::test]
async fn friends_outside_the_audience_are_neither_shown_nor_nudged_in_the_track() {
    let daybit = Daybit::start(CONFIG).await;
    with_members(&daybit, "gold", &["a", "b"]).await;
    with_members(&daybit, "friends", &["a", "b", "c"]).await;
    let visible = json!({ "visible": true });
    daybit.send("PUT /v1/groups/friends", visible).await.ok();
    let in_lounge = |user| daybit.user(user).track("lounge");
    in_lounge("a").check_in().await.is(201);
    in_lounge("b").check_in().await.is(201);

    let groups = in_lounge("a").get("/groups").await;
    groups.has(json!({ "groups": [{
        "size": 3, "members": [{}, {}], "shared_streak": { "current": 1 },
    }] }));

    daybit.noon("2026-08-08").await;
    let nudge = async |sender, member: &str| {
        let nudge = json!({ "group": "friends", "member": member });
        in_lounge(sender).send("POST", "/nudges", nudge).await
    };
    nudge("a", "c").await.refused(404, "not_found");
    nudge("c", "a").await.refused(404, "unknown_track");
    nudge("a", "b").await.is(200);
}

#[tokio::test]
async fn while_sql_is_stalled_only_the_private_tracks_are_missing() {
    let redis = RedisServer::start(&[]).await;
    let postgres = Postgres::start().await;
    let proxy = Proxy::to(postgres.port).await;
    let setup = Setup::bare(CONFIG).with("DATABASE_URL", &Postgres::url_at(proxy.port));
    let daybit = setup.with("REDIS_URL", &redis.url()).start().await;
    daybit.at(NOW).await;
    with_members(&daybit, "gold", &["42"]).await;
    let user = daybit.user("42");
    user.track("lounge").check_in().await.is(201);
    let token = user.token().await;
    daybit.caught_up().await;
    let home = as_user(&daybit, &token, "GET /").await;
    home.says("Velvet room");

    proxy.set(Fault::Stall);

    let home = as_user(&daybit, &token, "GET /").await.is(200);
    assert!(!home.text.contains("Velvet room"));
    let replies = tokio::join!(
        as_user(&daybit, &token, "GET /?track=lounge"),
        as_user(&daybit, &token, "GET /v1/me?track=lounge"),
        as_user(&daybit, &token, "GET /v1/rules?track=lounge"),
    );
    for reply in <[Reply; 3]>::from(replies) {
        reply.is(503);
    }
}
