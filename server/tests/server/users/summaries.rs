//! Each day's amount, the days before the first, and a year in review.

use crate::harness::*;

#[tokio::test]
async fn months_say_which_days_came_before_the_first() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    let months = async || user.get("/months?from=2026-07&to=2026-09").await;
    let before_first = |in_august: u32| {
        let month =
            |last: u32| json!({ "before_first": Vec::from_iter(1..=last), "amounts": ABSENT });
        json!({ "months": [month(31), month(in_august), month(0)] })
    };
    months().await.has(before_first(6));
    user.make_up("2026-08-03").await.is(201);
    months().await.has(before_first(2));
}

#[tokio::test]
async fn amounts_are_kept_for_years_at_no_cost_in_redis() {
    let (daybit, redis) = Daybit::with_redis("goal = 20").await;
    let user = daybit.user("42").in_utc().await;
    let mut sizes = Vec::new();
    for year in 2027..2031 {
        for day in days(&format!("{year}-07-01..{year}-07-31")) {
            daybit.noon(&day).await;
            user.activity(&day, json!({ "amount": 300 })).await.is(201);
        }
        sizes.push(redis.cached_record().len());
    }
    // The second year adds a summary of the first.
    assert!(sizes[3] <= sizes[1] + 4, "{sizes:?}");

    let months = user.get("/months?from=2027-07&to=2027-08").await.ok();
    assert_eq!(months["months"][0]["amounts"]["31"], 300);
    assert_eq!(months["months"][1]["amounts"], json!({}));
    let summary = user.get("/summary?from=2027-01-01&to=2028-12-31").await;
    summary.has(json!({ "checked": 62, "longest": 31, "amount": 18_600 }));
}

#[tokio::test]
async fn a_summary_counts_only_its_dates_and_track_and_leaves_out_prices_and_undos() {
    let config = "rewards = { daily = [10], daily_by = 'total' }\nmake_up.cost = 4
                  tracks.gym.rewards.daily = [1000]";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42");
    user.daily("2026-12-29..2027-01-02 2027-01-05..2027-01-06")
        .await;
    user.track("gym").check_in().await.is(201);
    user.adjust(json!({ "points": 500 })).await.ok();
    user.make_up("2027-01-03").await.is(201);
    user.make_up("2027-01-04").await.is(201);
    user.undo(json!({ "day": "2027-01-04" })).await.ok();

    let year = |year| format!("/summary?from={year}-01-01&to={year}-12-31");
    let summary = |checked, longest, points| json!({ "checked": checked, "longest": longest, "amount": 0, "points": points });
    user.get(&year(2026)).await.has(summary(3, 3, 30));
    user.get(&year(2027)).await.has(summary(5, 3, 50));
    daybit
        .user("new")
        .get(&year(2027))
        .await
        .has(summary(0, 0, 0));
    user.get("/summary?from=2027-01-02&to=2027-01-01")
        .await
        .refused(400, "invalid_request");
}

#[tokio::test]
async fn an_export_without_its_older_amounts_gets_them_from_its_events() {
    let daybit = Daybit::start("goal = 20").await;
    let user = daybit.user("42");
    for (key, day) in [
        ("a", "2026-08-07"),
        ("b", "2026-08-07"),
        ("c", "2026-08-20"),
    ] {
        daybit.noon(day).await;
        user.activity(key, json!({ "amount": 15 })).await.ok();
    }
    let mut export = user.get("/export").await.ok();
    export["activity"] = json!([{ "day": "2026-08-20", "amount": 15 }]);

    let mut bare = export.clone();
    let events = std::mem::replace(&mut bare["events"], json!([]));
    let upload = json!({ "id": "u", "events": events.as_array().unwrap().len() });

    for restore in [
        json!({ "users": [export] }),
        json!({ "users": [bare], "upload": upload }),
    ] {
        let other = Daybit::start("goal = 20").await;
        other.noon("2026-08-20").await;
        if restore["upload"].is_object() {
            for (first, event) in events.as_array().unwrap().iter().enumerate() {
                let part =
                    json!({ "upload": "u", "user": "42", "first": first, "events": [event] });
                other.send("POST /v1/restore/events", part).await.is(204);
            }
        }
        other.send("POST /v1/restore", restore).await.ok();
        let months = other
            .user("42")
            .get("/months?from=2026-08&to=2026-08")
            .await;
        months.has(json!({ "months": [{ "amounts": { "7": 30, "20": 15 } }] }));
    }
}
