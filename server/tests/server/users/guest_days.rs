//! A guest who signs in, and brings their days to the account.

use crate::harness::*;

#[tokio::test]
async fn a_guests_days_move_once_and_only_to_an_account_without_any() {
    let daybit = Daybit::start("").await;
    let guest = daybit.user("guest-1");
    guest.import("2026-04-01..2026-08-05").await.is(200);
    guest.correct("2026-08-06", "frozen").await.is(200);
    guest.check_in().await.is(201);
    daybit.send("POST /v1/archive", json!({})).await.is(200);
    let streak = guest.state().await.ok()["streak"].clone();
    let cookie = format!("daybit={}", guest.token().await);
    let bring_to = async |account: &User| {
        let form = format!("token={}&next=&days=bring", account.token().await);
        let request = daybit.request("POST /login").header("cookie", &cookie);
        Reply::to(request.body(form)).await
    };

    let busy = daybit.user("busy");
    busy.import("2026-01-01").await.is(200);
    bring_to(&busy).await.is(200).says("has days of its own");
    busy.state().await.has(json!({ "streak": { "total": 1 } }));

    let fresh = daybit.user("fresh");
    bring_to(&fresh).await.is(303);
    fresh
        .state()
        .await
        .has(json!({ "streak": streak, "points": 0 }));

    let another = daybit.user("another");
    bring_to(&another).await.is(303);
    another
        .state()
        .await
        .has(json!({ "streak": { "total": 0 } }));
    assert!(daybit.cli(&["verify"]).await.contains("0 differ"));
}

/// It is 02:00 on 8 August in UTC, and the guest's 7 August is still open.
async fn bring_a_night_owls_days_to(daybit: &Daybit, account: &User) {
    let guest = daybit.user("guest-1");
    let settings = json!({ "zone": "UTC", "day_start": "04:00", "hidden_from_boards": true });
    guest.settings(settings).await.ok();
    guest.import("2026-08-04..2026-08-06").await.ok();
    daybit.at("2026-08-08T02:00:00Z").await;
    let cookie = format!("daybit={}", guest.token().await);
    let form = format!("token={}&next=&days=bring", account.token().await);
    let request = daybit.request("POST /login").header("cookie", &cookie);
    Reply::to(request.body(form)).await.is(303);
}

#[tokio::test]
async fn a_guests_clock_and_ban_from_the_boards_move_with_their_days() {
    let daybit = Daybit::start("").await;
    let account = daybit.user("42");
    bring_a_night_owls_days_to(&daybit, &account).await;
    account.state().await.has(json!({
        "today": "2026-08-07",
        "day_start": "04:00",
        "hidden_from_boards": true,
        "streak": { "current": 3 },
    }));
}

#[tokio::test]
async fn a_guests_streak_lives_on_in_an_account_whose_clock_is_a_day_ahead() {
    let daybit = Daybit::start("").await;
    let account = daybit.user("42");
    account.settings(json!({ "zone": "Asia/Tokyo" })).await.ok();
    bring_a_night_owls_days_to(&daybit, &account).await;
    account.state().await.has(json!({
        "today": "2026-08-08",
        "zone": "Asia/Tokyo",
        "month": { "frozen": [7] },
        "streak": { "current": 3 },
    }));
    daybit.cli(&["verify"]).await;
}
