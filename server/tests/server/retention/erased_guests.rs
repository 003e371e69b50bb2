//! An erased guest's id is never used again.

use crate::harness::*;

async fn browse(daybit: &Api, cookie: &str, route: &str, body: &'static str) -> Reply {
    Reply::to(daybit.request(route).header("cookie", cookie).body(body)).await
}

async fn id_of(daybit: &Api, cookie: &str) -> String {
    let state = browse(daybit, cookie, "GET /v1/me", "").await.ok();
    state["user"].as_str().unwrap().into()
}

#[tokio::test]
async fn a_guest_who_checks_in_and_erases_in_turn_is_paid_once() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let daybit = Daybit::start(&format!("guests = true\n{}", receiver.config())).await;
    let cookie = Reply::to(daybit.request("GET /")).await.cookie();
    let guest = id_of(&daybit, &cookie).await;
    let send = async |route, body| browse(&daybit, &cookie, route, body).await;

    send("POST /v1/me/check-ins", "").await.is(201);
    receiver.events(1).await;
    send("POST /settings/erase", "sure=on").await.is(303);

    for _round in 0..3 {
        for (route, body) in [
            ("POST /v1/me/check-ins", ""),
            ("POST /v1/me/make-ups", r#"{"day":"2026-08-06"}"#),
            ("PATCH /v1/me/settings", r#"{"name":"Again"}"#),
        ] {
            send(route, body).await.refused(401, "unauthorized");
        }
        send("POST /calendar/2026-08", "check_in=today").await;
        send("DELETE /v1/me", "").await;
    }

    let mut feed = daybit.all_events("/v1/events").await;
    feed.retain(|event| event["user"] == guest);
    assert_eq!(texts(&feed, "type"), ["user.erased"]);
    let mut delivered = receiver.events(2).await;
    delivered.retain(|event| event["user"] == guest);
    assert_eq!(texts(&delivered, "type"), ["day.checked", "user.erased"]);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_page_gives_an_erased_guests_browser_a_new_guest() {
    let daybit = Daybit::start("").await;
    let old = Reply::to(daybit.request("GET /")).await.cookie();
    let erased = id_of(&daybit, &old).await;
    browse(&daybit, &old, "POST /v1/me/check-ins", "")
        .await
        .is(201);
    daybit.user(&erased).erase().await.is(204);

    let new = browse(&daybit, &old, "GET /", "").await.is(200).cookie();
    assert_ne!(id_of(&daybit, &new).await, erased);
    browse(&daybit, &new, "POST /v1/me/check-ins", "")
        .await
        .is(201);
}
