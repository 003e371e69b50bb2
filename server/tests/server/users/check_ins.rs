//! Days, zones, streaks and make-ups.

use crate::harness::*;

#[tokio::test]
async fn a_day_counts_once_and_a_stranger_is_empty() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.state().await.has(json!({
        "checked_today": false,
        "last_checked": null,
        "streak": { "current": 0 },
        "month": { "count": 0 },
    }));

    user.daily("2027-05-01")
        .await
        .has(json!({ "new": true, "offset": 0, "reward": { "points": 10 } }));

    user.check_in().await.is(200).has(json!({
        "new": false,
        "reward": { "points": 0 },
        "state": { "points": 10, "month": { "count": 1, "checked": [1] } },
    }));
}

#[tokio::test]
async fn streaks_cross_months_years_and_leap_days() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.daily("2027-12-01..2027-12-31")
        .await
        .has(json!({ "offset": 30, "state": { "month": { "count": 31 } } }));
    user.daily("2028-01-01").await.has(json!({
        "offset": 0,
        "state": { "month": { "count": 1 }, "streak": { "current": 32 } },
    }));
    user.get("/days/2027-12-12")
        .await
        .has(json!({ "offset": 11, "status": "checked", "streak_length": 12 }));
    user.get("/months?from=2027-11&to=2028-01")
        .await
        .has(json!({ "months": [{ "count": 0 }, { "count": 31 }, { "count": 1 }] }));

    daybit.at("2028-01-02T23:59:59Z").await;
    user.state()
        .await
        .has(json!({ "checked_today": false, "streak": { "current": 32 } }));
    daybit.at("2028-01-03T00:00:00Z").await;
    user.state()
        .await
        .has(json!({ "streak": { "current": 0, "longest": 32, "total": 32 } }));

    user.daily("2028-02-28 2028-03-01")
        .await
        .has(json!({ "state": { "streak": { "current": 1 } } }));
    user.make_up("2028-02-29")
        .await
        .has(json!({ "offset": 28, "state": { "streak": { "current": 3 } } }));

    user.daily("2029-02-28").await.has(json!({ "offset": 27 }));
    user.daily("2029-03-01")
        .await
        .has(json!({ "state": { "streak": { "current": 2 } } }));

    user.daily("2029-06-30").await.has(json!({ "offset": 29 }));
    user.daily("2029-07-02")
        .await
        .has(json!({ "state": { "streak": { "current": 1 } } }));
}

#[tokio::test]
async fn a_make_up_joins_runs_and_a_dry_run_stores_nothing() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.daily("2026-09-10..2026-09-11 2026-09-13..2026-09-15")
        .await;
    let joined = json!({
        "new": true,
        "state": { "streak": { "current": 6 }, "make_ups_left": 2, "month": { "made_up": [12] } },
    });

    let dry_run = json!({ "day": "2026-09-12", "dry_run": true });
    user.send("POST", "/make-ups", dry_run)
        .await
        .is(200)
        .has(joined.clone());
    user.state()
        .await
        .has(json!({ "streak": { "current": 3 }, "make_ups_left": 3 }));

    user.make_up("2026-09-12").await.is(201).has(joined);
    user.make_up("2026-09-12")
        .await
        .is(200)
        .has(json!({ "new": false, "state": { "make_ups_left": 2 } }));
}

#[tokio::test]
async fn make_ups_have_a_window_and_a_monthly_allowance() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    daybit.noon("2029-03-01").await;

    user.make_up("2029-03-01")
        .await
        .refused(409, "day_not_past");
    user.make_up("2029-03-05")
        .await
        .refused(409, "day_not_past");
    user.make_up("2029-01-29")
        .await
        .refused(409, "outside_window");

    for day in days("2029-01-30..2029-02-01") {
        user.make_up(&day)
            .await
            .is(201)
            .has(json!({ "state": { "month": { "month": day[..7] } } }));
    }
    user.make_up("2029-02-02")
        .await
        .refused(409, "no_make_ups_left");

    daybit.at("2029-04-01T00:00:00Z").await;
    user.state().await.has(json!({ "make_ups_left": 3 }));
}

#[tokio::test]
async fn a_click_is_never_filed_under_another_day() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.check_in_with(json!({ "day": "2026-08-07" }))
        .await
        .is(201);

    daybit.at("2026-08-08T00:00:01Z").await;
    user.check_in_with(json!({ "day": "2026-08-07" }))
        .await
        .is(200);

    daybit.at("2026-08-09T00:00:01Z").await;
    user.check_in_with(json!({ "day": "2026-08-08" }))
        .await
        .refused(409, "day_changed");
    user.state().await.has(json!({ "streak": { "total": 1 } }));
}

#[tokio::test]
async fn today_is_on_the_users_wall_clock() {
    struct Case {
        zone: &'static str,
        day_start: &'static str,
        now: &'static str,
        today: &'static str,
        ends: &'static str,
    }

    let daybit = Daybit::start("").await;
    let cases = [
        Case {
            zone: "Asia/Shanghai",
            day_start: "00:00",
            now: "2026-08-31T15:59:59Z",
            today: "2026-08-31",
            ends: "2026-08-31T16:00:00Z",
        },
        Case {
            zone: "Asia/Shanghai",
            day_start: "00:00",
            now: "2026-08-31T16:00:00Z",
            today: "2026-09-01",
            ends: "2026-09-01T16:00:00Z",
        },
        Case {
            zone: "Asia/Calcutta",
            day_start: "00:00",
            now: "2027-01-15T18:29:59Z",
            today: "2027-01-15",
            ends: "2027-01-15T18:30:00Z",
        },
        Case {
            zone: "Europe/Berlin",
            day_start: "00:00",
            now: "2026-03-28T23:00:00Z",
            today: "2026-03-29",
            ends: "2026-03-29T22:00:00Z",
        },
        Case {
            zone: "Europe/Berlin",
            day_start: "00:00",
            now: "2026-10-24T22:00:00Z",
            today: "2026-10-25",
            ends: "2026-10-25T23:00:00Z",
        },
        Case {
            zone: "America/Santiago",
            day_start: "00:00",
            now: "2023-09-03T03:59:59Z",
            today: "2023-09-02",
            ends: "2023-09-03T04:00:00Z",
        },
        Case {
            zone: "America/Vancouver",
            day_start: "00:00",
            now: "2026-12-25T07:30:00Z",
            today: "2026-12-25",
            ends: "2026-12-26T07:00:00Z",
        },
        Case {
            zone: "Europe/Athens",
            day_start: "03:00",
            now: "2026-10-02T23:30:00Z",
            today: "2026-10-02",
            ends: "2026-10-03T00:00:00Z",
        },
    ];

    for case in cases {
        let user = daybit.user(case.now);
        daybit.at(case.now).await;
        user.settings(json!({ "zone": case.zone, "day_start": case.day_start }))
            .await
            .has(json!({ "today": case.today, "today_ends_at": case.ends }));
        user.check_in().await.has(json!({ "day": case.today }));

        daybit.at(case.ends).await;
        user.check_in()
            .await
            .is(201)
            .has(json!({ "state": { "streak": { "current": 2 } } }));
    }
}

#[tokio::test]
async fn a_hint_is_a_first_zone_and_a_read_does_not_store_it() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    daybit.at("2026-08-08T02:00:00Z").await;

    user.get("?zone=America/Chicago")
        .await
        .has(json!({ "today": "2026-08-07", "zone_set": false }));
    user.state()
        .await
        .has(json!({ "today": "2026-08-08", "zone": "UTC" }));

    user.check_in_with(json!({ "zone": "America/Chicago" }))
        .await
        .has(json!({ "day": "2026-08-07", "state": { "zone_set": true } }));
    user.check_in_with(json!({ "zone": "Asia/Seoul" }))
        .await
        .has(json!({ "new": false, "state": { "zone": "America/Chicago" } }));
}

#[tokio::test]
async fn a_first_zone_in_the_west_gives_back_the_day_and_its_freeze() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.import("2026-08-04..2026-08-06").await.ok();
    user.adjust(json!({ "freezes": 1 })).await.ok();

    daybit.at("2026-08-08T03:00:00Z").await;
    let check_in = user
        .check_in_with(json!({ "zone": "America/Denver" }))
        .await;
    check_in.has(json!({
        "day": "2026-08-07",
        "state": { "freezes": 1, "streak": { "current": 4 } },
    }));
}

#[tokio::test]
async fn travel_neither_reopens_a_day_nor_breaks_a_streak() {
    let daybit = Daybit::start("").await;
    let westward = daybit.user("west");
    let eastward = daybit.user("east");

    daybit.at("2026-08-08T01:00:00Z").await;
    westward
        .check_in_with(json!({ "zone": "Asia/Tokyo" }))
        .await
        .has(json!({ "day": "2026-08-08" }));
    eastward
        .check_in_with(json!({ "zone": "America/Denver" }))
        .await
        .has(json!({ "day": "2026-08-07" }));
    let held = json!({ "today": "2026-08-08", "today_starts_at": "2026-08-08T06:00:00Z", "today_ends_at": "2026-08-09T06:00:00Z" });
    westward
        .settings(json!({ "zone": "America/Denver" }))
        .await
        .has(held);

    daybit.at("2026-08-08T20:00:00Z").await;
    westward.check_in().await.is(200);
    eastward
        .settings(json!({ "zone": "Asia/Tokyo" }))
        .await
        .has(json!({ "today": "2026-08-09", "month": { "frozen": [8] } }));
    eastward
        .check_in()
        .await
        .has(json!({ "state": { "streak": { "current": 2, "total": 2 } } }));
}

#[tokio::test]
async fn zone_changes_are_limited_each_month() {
    let daybit = Daybit::start("zone_changes_per_month = 2").await;
    let user = daybit.user("42");
    for patch in [
        json!({ "zone": "Europe/Oslo" }),
        json!({ "zone": "Europe/Riga" }),
        json!({ "day_start": "02:00" }),
        json!({ "zone": "Europe/Riga" }),
    ] {
        user.settings(patch).await.is(200);
    }
    user.settings(json!({ "zone": "Europe/Oslo" }))
        .await
        .refused(409, "too_many_changes");

    daybit.noon("2026-09-01").await;
    user.settings(json!({ "zone": "Europe/Oslo" }))
        .await
        .is(200);
}

#[tokio::test]
async fn one_business_zone_ignores_hints_and_refuses_changes() {
    let daybit = Daybit::start("zone = 'Pacific/Auckland'\nuser_zones = false").await;
    let user = daybit.user("42");
    user.check_in_with(json!({ "zone": "UTC" }))
        .await
        .has(json!({ "day": "2026-08-08", "state": { "zone": "Pacific/Auckland" } }));
    user.settings(json!({ "zone": "UTC" }))
        .await
        .refused(409, "zone_locked");

    user.settings(json!({ "name": " 早起鸟 " }))
        .await
        .has(json!({ "name": "早起鸟" }));
    user.settings(json!({ "name": null }))
        .await
        .has(json!({ "name": null }));
}
