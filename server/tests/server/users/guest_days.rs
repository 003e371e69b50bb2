//! A guest who signs in, and brings their days to the account.

use crate::harness::*;

async fn sign_in_with_days(daybit: &Daybit, guests_token: &str, account: &User) {
    let form = format!("token={}&next=&days=bring", account.token().await);
    let request = daybit
        .request("POST /login")
        .header("cookie", format!("daybit={guests_token}"));
    Reply::to(request.body(form)).await.is(303);
}

#[tokio::test]
async fn a_guests_days_move_once_and_pay_nothing() {
    let daybit = Daybit::start("").await;
    let guest = daybit.user("guest-1");
    guest.import("2026-04-01..2026-08-05").await.is(200);
    guest.correct("2026-08-06", "frozen").await.is(200);
    guest.check_in().await.is(201);
    daybit.send("POST /v1/archive", json!({})).await.is(200);
    let streak = guest.state().await.ok()["streak"].clone();
    let token = guest.token().await;

    let fresh = daybit.user("fresh");
    sign_in_with_days(&daybit, &token, &fresh).await;
    fresh
        .state()
        .await
        .has(json!({ "streak": streak, "points": 0 }));

    let another = daybit.user("another");
    sign_in_with_days(&daybit, &token, &another).await;
    another
        .state()
        .await
        .has(json!({ "streak": { "total": 0 } }));
    assert!(daybit.cli(&["verify"]).await.contains("0 differ"));
}

#[tokio::test]
async fn days_are_joined_in_a_track_that_the_account_has_too_but_not_made_up_ones() {
    let daybit = Daybit::start("tracks.gym.pause_days_per_year = 5").await;
    let guest = daybit.user("guest-1").track("gym");
    guest.import("2026-08-03..2026-08-04").await.ok();
    guest.make_up("2026-08-01").await.ok();
    guest.pause("2026-08-10", "2026-08-12").await.ok();
    let account = daybit.user("42").track("gym");
    account.correct("2026-08-04", "frozen").await.ok();
    account.check_in().await.ok();
    account.pause("2026-08-12", "2026-08-13").await.ok();

    sign_in_with_days(
        &daybit,
        &daybit.user("guest-1").token().await,
        &daybit.user("42"),
    )
    .await;

    let month = json!({ "checked": [3, 4, 7], "frozen": [], "excused": [10, 11, 12, 13] });
    account.state().await.has(json!({ "month": month }));
    guest.state().await.has(json!({ "streak": { "total": 0 } }));
    assert!(daybit.cli(&["verify"]).await.contains("0 differ"));
}

#[tokio::test]
async fn today_moves_forward_in_every_track_for_a_guest_who_is_a_date_ahead() {
    let daybit = Daybit::start("tracks.gym = {}").await;
    daybit.at("2026-08-07T20:00:00Z").await;
    let guest = daybit.user("guest-1");
    guest
        .check_in_with(json!({ "zone": "Asia/Tokyo" }))
        .await
        .has(json!({ "day": "2026-08-08" }));
    let account = daybit.user("42").in_utc().await;
    account.track("gym").check_in().await.ok();

    sign_in_with_days(&daybit, &guest.token().await, &account).await;

    account
        .state()
        .await
        .has(json!({ "today": "2026-08-08", "zone": "UTC", "checked_today": true }));
    account
        .track("gym")
        .state()
        .await
        .has(json!({ "today": "2026-08-08" }));
}

/// It is 02:00 on 8 August in UTC, and the guest's 7 August is still open.
async fn bring_a_night_owls_days_to(daybit: &Daybit, account: &User) {
    let guest = daybit.user("guest-1");
    let settings = json!({ "zone": "UTC", "day_start": "04:00", "hidden_from_boards": true });
    guest.settings(settings).await.ok();
    guest.import("2026-08-04..2026-08-06").await.ok();
    daybit.at("2026-08-08T02:00:00Z").await;
    sign_in_with_days(daybit, &guest.token().await, account).await;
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

#[tokio::test]
async fn a_guests_pause_takes_an_account_with_days_no_further_than_its_allowance() {
    let daybit = Daybit::start("pause_days_per_year = 5").await;
    let guest = daybit.user("guest-1");
    let account = daybit.user("42");
    for (user, from, to) in [
        (&guest, "2026-08-20", "2026-08-24"),
        (&account, "2026-08-10", "2026-08-12"),
    ] {
        user.check_in().await.ok();
        let request = daybit
            .request("POST /v1/me/pauses")
            .bearer_auth(user.token().await);
        Reply::to(request.json(&json!({ "from": from, "to": to })))
            .await
            .ok();
    }

    sign_in_with_days(&daybit, &guest.token().await, &account).await;

    let month = json!({ "excused": [10, 11, 12, 20, 21] });
    account.state().await.has(json!({ "month": month }));
}
