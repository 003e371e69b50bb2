//! The feed's filters, and cursors that outlive a database.

use crate::harness::*;

/// Six events, whose users are named after the time at which they were written.
async fn write_around_midnight(daybit: &Api) {
    daybit.at("2026-08-06T23:59:59Z").await;
    daybit.user("23:59:59").check_in().await.is(201);

    for time in ["00:00:00", "00:29:59", "00:30:00"] {
        daybit.at(&format!("2026-08-07T{time}Z")).await;
        daybit.user(time).check_in().await.is(201);
    }

    daybit.at("2026-08-07T05:00:00Z").await;
    let user = daybit.user("05:00:00");
    user.make_up("2026-08-06").await.is(201);
    user.adjust(json!({ "points": 1 })).await.ok();
}

#[tokio::test]
async fn the_feed_can_be_cut_down_to_types_and_to_a_time() {
    let daybit = Daybit::start("").await;
    write_around_midnight(&daybit).await;
    let feed = daybit.all_events("/v1/events").await;

    for (query, wanted) in [
        ("type=day.checked", &feed[..4]),
        ("type=day.made_up,day.checked", &feed[..5]),
        ("type=day.made_up,day.made_up", &feed[4..5]),
        ("type=user.erased", &[]),
        ("from=1970-01-01T00:00:00Z", &feed[..]),
        ("from=2026-08-07T00:00:00Z", &feed[1..]),
        ("from=2026-08-07T00:30:00Z", &feed[3..]),
        ("from=2026-08-07T08:30:00%2B08:00", &feed[3..]),
        ("from=2026-08-07T02:00:00Z", &feed[4..]),
        ("from=2026-08-07T05:00:01Z", &[]),
        ("from=9999-12-31T23:59:59Z", &[]),
        ("type=day.checked&from=2026-08-07T00:00:00Z", &feed[1..4]),
    ] {
        for limit in [1, 100] {
            let query = format!("{query}&limit={limit}");
            assert_eq!(daybit.filtered_events(&query).await, wanted, "{query}");
        }
    }
}

/// A restore, or a server whose clock is behind, puts early events after late ones.
#[tokio::test]
async fn a_time_selects_by_each_events_own_time_in_whatever_order_they_came() {
    let daybit = Daybit::start("").await;
    for day in ["2026-08-05", "2026-08-01", "2026-08-07", "2026-08-03"] {
        daybit.user(day).daily(day).await;
    }

    let since_3rd = daybit.filtered_events("from=2026-08-03T00:00:00Z").await;
    assert_eq!(
        texts(&since_3rd, "day"),
        ["2026-08-05", "2026-08-07", "2026-08-03"]
    );
    let since_4th = daybit.filtered_events("from=2026-08-04T00:00:00Z").await;
    assert_eq!(texts(&since_4th, "day"), ["2026-08-05", "2026-08-07"]);
}

#[tokio::test]
async fn an_empty_page_means_caught_up_however_much_was_skipped() {
    let daybit = Daybit::start("").await;
    let skipped = LongLedger {
        user: "skipped",
        length: 12_000,
    };
    let file = daybit.file("skipped.jsonl", skipped.line().to_string());
    daybit.cli(&["import", file]).await;
    daybit.user("first").check_in().await.is(201);
    daybit.user("first").make_up("2026-08-06").await.is(201);

    let mut reader = FeedReader::default();
    let page = reader.page(&daybit, "type=day.checked&limit=1").await;
    assert_eq!(texts(&page, "user"), ["first"]);
    assert!(reader.page(&daybit, "type=day.checked").await.is_empty());

    // The cursor has passed the make-up, so even a reader with no filter is not given it.
    daybit.user("second").check_in().await.is(201);
    assert_eq!(
        texts(&reader.catch_up(&daybit, "").await, "user"),
        ["second"]
    );
}

#[tokio::test]
async fn a_reader_who_waits_for_a_time_to_come_misses_nothing() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.daily("2026-08-07").await;

    let tomorrow = "from=2026-08-08T00:00:00Z";
    let mut reader = FeedReader::default();
    assert!(reader.catch_up(&daybit, tomorrow).await.is_empty());

    user.daily("2026-08-09").await;
    let seen = reader.catch_up(&daybit, tomorrow).await;
    assert_eq!(texts(&seen, "day"), ["2026-08-09"]);
}

#[tokio::test]
async fn a_bad_filter_is_refused_by_name() {
    let daybit = Daybit::start("").await;
    for (query, named) in [
        ("type=day.skipped", "day.skipped"),
        ("type=day.checked,day.skipped", "day.skipped"),
        ("from=yesterday", "from"),
        ("from=2026-02-30T00:00:00Z", "from"),
        ("from=2026-08-07T00:00:00", "from"),
    ] {
        daybit
            .get(&format!("/v1/events?{query}"))
            .await
            .refused(400, "invalid_request")
            .says(named);
    }
}

#[tokio::test]
async fn a_cursor_that_would_skip_new_events_is_refused() {
    // Thousands of years ahead of the real time, which positions keep up with.
    const FAR: i64 = 1 << 53;

    let daybit = Daybit::start("").await;
    let beyond = FAR + 1;
    // As a server whose clock ran ahead would leave it.
    let jump = format!("UPDATE installation SET feed_end = {FAR}");
    daybit.database().run(&jump).await;

    for route in ["/v1/events", "/v1/users/42/ledger"] {
        let at_the_end = daybit.get(&format!("{route}?after={FAR}")).await;
        at_the_end.has(json!({ "events": [], "next": FAR.to_string() }));
        daybit
            .get(&format!("{route}?after={beyond}"))
            .await
            .refused(400, "invalid_request")
            .says("beyond the end of the feed");
    }
}

#[tokio::test]
async fn a_reader_sees_every_new_event_after_a_switch_to_an_earlier_copy() {
    let (mut before, redis) = Daybit::with_redis("").await;
    before.user("old").check_in().await.is(201);
    before.process.kill();
    let copy = before.database().copy().await;

    before.restart(NOW).await;
    before.check_in_many(1000).await;
    let mut reader = FeedReader::default();
    let lost = reader.catch_up(&before, "limit=1000").await;
    before.process.kill();

    let after = Setup::bare("")
        .with("REDIS_URL", &redis.url())
        .with("DATABASE_URL", &copy)
        .start()
        .await;
    assert_eq!(after.all_events("/v1/events").await, lost[..1]);

    // The copy knows the first of them, has lost the next two, and never met the rest.
    let users = ["old", "7", "8", "new", "newer"];
    for user in users {
        after.user(user).daily("2026-08-08").await;
    }
    let seen = reader.catch_up(&after, "").await;
    assert_eq!(texts(&seen, "user"), users);

    let used_ids = texts(&lost, "id");
    for id in texts(&seen, "id") {
        assert!(!used_ids.contains(&id), "{id} is used again");
    }
}
