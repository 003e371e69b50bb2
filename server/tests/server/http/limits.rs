//! Size, rate, slow clients and overload.

use std::time::Duration;

use nix::sys::signal::Signal;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::harness::*;

async fn open(daybit: &Api, bytes: &str) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", daybit.port))
        .await
        .unwrap();
    stream.write_all(bytes.as_bytes()).await.unwrap();
    stream
}

/// All that the server sends before it closes the connection.
async fn rest_of(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    let reading = stream.read_to_string(&mut answer);
    // A reset closes it too, so the result of the read does not matter.
    let closed = tokio::time::timeout(Duration::from_secs(20), reading).await;
    assert!(closed.is_ok(), "the connection stayed open");
    answer
}

/// `route` is like `GET /healthz`.
fn head(route: &str, more_headers: &str) -> String {
    format!(
        "{route} HTTP/1.1\r\n\
         host: x\r\n\
         connection: close\r\n\
         authorization: Bearer {KEY}\r\n\
         {more_headers}\r\n\r\n"
    )
}

fn check_in_head(more_headers: &str) -> String {
    head("POST /v1/users/42/check-ins", more_headers)
}

/// A check-in that the server has admitted, and that waits for its two bytes of body.
async fn hold_check_in(daybit: &Api) -> TcpStream {
    hold_upload(daybit, "POST /v1/users/42/check-ins", 2).await
}

/// A request that the server has admitted, and that waits for its body.
async fn hold_upload(daybit: &Api, route: &str, bytes: usize) -> TcpStream {
    let headers = format!("content-length: {bytes}\r\nexpect: 100-continue");
    let head = head(route, &headers);
    let mut stream = open(daybit, &head).await;
    // It is admitted once the server asks for its body.
    let mut go_ahead = [0; "HTTP/1.1 100 Continue\r\n\r\n".len()];
    stream.read_exact(&mut go_ahead).await.unwrap();
    assert!(go_ahead.starts_with(b"HTTP/1.1 100"));
    stream
}

#[tokio::test]
async fn large_bodies_and_headers_are_refused() {
    let daybit = Daybit::start("").await;

    let large_body = daybit
        .request("POST /v1/import")
        .bearer_auth(KEY)
        .body(" ".repeat((8 << 20) + 1));
    Reply::to(large_body).await.refused(413, "too_large");

    let head = check_in_head("transfer-encoding: chunked");
    let chunks = format!("11000\r\n{}\r\n0\r\n\r\n", " ".repeat(0x11000));
    let chunked = open(&daybit, &(head + &chunks)).await;
    assert!(rest_of(chunked).await.contains("too_large"));

    let large_header = daybit
        .request("GET /healthz")
        .header("x-filler", "x".repeat(33_000));
    Reply::to(large_header).await.is(431);
}

#[tokio::test]
async fn slow_clients_are_cut_off() {
    let daybit = Daybit::start("limits.client_timeout_seconds = 1").await;
    let in_head = open(&daybit, "GET / HT").await;
    let in_body = open(&daybit, &(check_in_head("content-length: 2") + "{")).await;

    assert!(!rest_of(in_head).await.contains("200"));
    assert!(rest_of(in_body).await.starts_with("HTTP/1.1 408"));
}

/// A connection on which one request has been answered.
async fn used_once(daybit: &Api) -> TcpStream {
    let mut stream = open(daybit, "GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n").await;
    while stream.read_u8().await.unwrap() != b'}' {}
    stream
}

#[tokio::test]
async fn an_idle_connection_outlasts_one_that_is_slow_to_send_its_next_request() {
    let daybit = Daybit::start("limits.client_timeout_seconds = 1").await;
    let mut idle = used_once(&daybit).await;
    for _ in 0..2 {
        let mut slow = used_once(&daybit).await;
        slow.write_all(b"GET / HT").await.unwrap();
        assert!(!rest_of(slow).await.contains("200"));
    }

    let request = head("GET /healthz", "accept: */*");
    idle.write_all(request.as_bytes()).await.unwrap();
    assert!(rest_of(idle).await.starts_with("HTTP/1.1 200"));
}

#[tokio::test]
async fn an_idle_connection_is_closed_in_the_end() {
    let daybit = Daybit::start("limits.idle_timeout_seconds = 1").await;
    assert_eq!(rest_of(used_once(&daybit).await).await, "");
}

#[tokio::test]
async fn an_answer_that_leaves_the_body_unread_says_that_the_connection_closes() {
    let daybit = Daybit::start("").await;
    let keyless = "POST /v1/import HTTP/1.1\r\nhost: x\r\ncontent-length: 100\r\n\r\n";
    let answer = rest_of(open(&daybit, keyless).await).await;
    assert!(answer.starts_with("HTTP/1.1 401"), "{answer}");
    assert!(answer.contains("connection: close"), "{answer}");

    let check_in = daybit.user("42").check_in().await.is(201);
    assert_eq!(check_in.header("connection"), "");
}

#[tokio::test]
async fn overload_gets_a_503_and_passes() {
    let daybit = Daybit::start("limits.requests_in_flight = 1").await;
    let mut held = hold_check_in(&daybit).await;

    daybit
        .user("1")
        .state()
        .await
        .refused(503, "store_unavailable");
    daybit.get("/healthz").await.is(200);

    held.write_all(b"{}").await.unwrap();
    assert!(rest_of(held).await.starts_with("HTTP/1.1 201"));
    daybit.user("1").state().await.is(200);
}

/// Every way to check in, and all that a calendar needs to offer one.
async fn assert_calendars_work(daybit: &Api) {
    daybit.get("/readyz").await.is(200);
    daybit.check_in_many(3).await;
    let user = daybit.user("by-key");
    user.check_in().await.is(201);
    user.make_up("2026-08-06").await.is(201);
    user.state().await.is(200);

    let token = daybit.user("by-token").token().await;
    let as_user = |route| daybit.request(route).bearer_auth(&token);
    let form = as_user("POST /calendar/2026-08").body("check_in=today");
    Reply::to(form).await.is(303);
    let make_up = as_user("POST /v1/me/make-ups").json(&json!({ "day": "2026-08-06" }));
    Reply::to(make_up).await.is(201);
    for route in [
        "POST /v1/me/check-ins",
        "GET /",
        "GET /calendar/2026-07",
        "GET /v1/me?month=2026-07",
    ] {
        Reply::to(as_user(route)).await.is(200);
    }
}

async fn is_full_of_slow_work(daybit: &Api) -> bool {
    // It needs no store, so it cannot be held up itself.
    daybit.get("/openapi.json").await.status == Some(503)
}

#[tokio::test]
async fn stalled_uploads_leave_room_for_those_that_redis_holds() {
    let daybit = Daybit::start("limits.client_timeout_seconds = 600").await;
    let _largest = hold_upload(&daybit, "POST /v1/restore", 64 << 20).await;
    let _the_rest = hold_upload(&daybit, "POST /v1/restore", 16 << 20).await;

    assert!(is_full_of_slow_work(&daybit).await);
    assert_calendars_work(&daybit).await;
}

#[tokio::test]
async fn pages_that_wait_for_a_stalled_database_leave_room_for_those_that_redis_holds() {
    let postgres = Postgres::start().await;
    let proxy = Proxy::to(postgres.port).await;
    let daybit = Setup::bare("limits.requests_in_flight = 8")
        .with("DATABASE_URL", &Postgres::url_at(proxy.port))
        .start()
        .await;
    let user = daybit.user("42");
    user.import("2026-01-05").await.is(200);
    daybit.cli(&["archive"]).await;
    let token = user.token().await;

    proxy.set(Fault::Stall);
    let mut pages = tokio::task::JoinSet::new();
    for route in [
        "GET /history",
        "GET /calendar/2026",
        "GET /calendar/2026-01",
        "GET /v1/me?month=2026-01",
    ] {
        for _ in 0..8 {
            pages.spawn(Reply::to(daybit.request(route).bearer_auth(&token)));
        }
    }
    // Five are admitted.
    while pages.len() > 5 {
        pages.join_next().await.unwrap().unwrap().is(503);
    }
    for route in ["GET /", "GET /calendar/2026-07", "GET /v1/me"] {
        Reply::to(daybit.request(route).bearer_auth(&token))
            .await
            .is(200);
    }
}

#[tokio::test]
async fn a_streamed_answer_keeps_its_place_until_it_ends() {
    let daybit = Daybit::start("limits.requests_in_flight = 3").await;
    // Far more than the sockets between the two can hold.
    let name = "x".repeat(60);
    let user = daybit.user(&name);
    user.check_in().await.is(201);
    let copy_the_event = "
        WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 100000)
        INSERT INTO events (position, user_number, id_time, id_random, at, points, streak, day,
            month_count, kind, restored, extras)
        SELECT position - n, user_number, id_time, n, at, points, streak, day,
            month_count, kind, restored, extras
        FROM events, copies";
    daybit.database().run(copy_the_event).await;

    let route = format!("GET /v1/users/{name}/export");
    let mut export = open(&daybit, &head(&route, "accept: */*")).await;
    let mut status = [0; "HTTP/1.1 200".len()];
    export.read_exact(&mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");

    assert!(is_full_of_slow_work(&daybit).await);
    assert_calendars_work(&daybit).await;
    drop(export);
    until("its place is free", async || {
        !is_full_of_slow_work(&daybit).await
    })
    .await;
}

async fn until_readiness_is(daybit: &Api, is_ready: bool) {
    until("its readiness changes", async || {
        daybit.is_ready().await == is_ready
    })
    .await;
}

#[tokio::test]
async fn a_database_whose_write_lock_is_held_refuses_writes_and_is_not_ready() {
    let daybit = Daybit::start("").await;
    let held = daybit.database().hold_writes().await;
    until_readiness_is(&daybit, false).await;
    let user = daybit.user("42");
    user.check_in().await.refused(503, "store_unavailable");

    held.close().await;
    until_readiness_is(&daybit, true).await;
    user.check_in().await.is(201);
}

#[tokio::test]
async fn a_read_only_database_is_not_ready() {
    let database = std::sync::Arc::new(Database::Postgres(Postgres::start().await.into()));
    let daybit = Setup::bare("").on_database(&database).start().await;

    for (read_only, is_ready) in [("on", false), ("off", true)] {
        let change = format!("ALTER SYSTEM SET default_transaction_read_only = {read_only}");
        database.run(&change).await;
        database.run("SELECT pg_reload_conf()").await;
        until_readiness_is(&daybit, is_ready).await;
    }
}

#[tokio::test]
async fn a_write_whose_event_cannot_be_stored_changes_nothing() {
    let daybit = Daybit::start("").await;
    let database = daybit.database();
    let user = daybit.user("42");
    database.run("ALTER TABLE events RENAME TO away").await;
    user.check_in().await.refused(503, "store_unavailable");
    user.state().await.has(json!({ "points": 0 }));

    database.run("ALTER TABLE away RENAME TO events").await;
    user.check_in().await.is(201);
    assert_eq!(user.ledger().await.len(), 1);
}

#[tokio::test]
async fn shutdown_finishes_the_requests_in_flight() {
    let mut daybit = Daybit::start("").await;
    let mut held = hold_check_in(&daybit).await;

    daybit.process.signal(Signal::SIGTERM);
    until("it stops listening", async || {
        TcpStream::connect(("127.0.0.1", daybit.port))
            .await
            .is_err()
    })
    .await;

    held.write_all(b"{}").await.unwrap();
    assert!(rest_of(held).await.starts_with("HTTP/1.1 201"));
    let exit = until_some("it exits", async || daybit.process.exit_status()).await;
    assert!(exit.success());
}

#[tokio::test]
async fn each_user_has_a_rate_and_the_api_key_has_none() {
    let config = "limits = { user_requests_per_minute = 2 }";
    let daybit = Daybit::start(config).await;

    for user in ["1", "2"] {
        let token = daybit.user(user).token().await;
        for status in [200, 200, 429] {
            Reply::to(daybit.request("GET /v1/me").bearer_auth(&token))
                .await
                .is(status);
            daybit.user(user).state().await.is(200);
        }
    }
}

#[tokio::test]
async fn only_wrong_keys_count_against_the_console_and_bad_links_have_their_own_limit() {
    let daybit = Daybit::start("limits.failed_logins_per_minute = 2").await;
    let sign_in = async |key: &str| {
        Reply::to(
            daybit
                .request("POST /admin/sign-in")
                .body(format!("key={key}")),
        )
        .await
    };

    for status in [401, 401, 429] {
        Reply::to(daybit.request("GET /login?token=wrong"))
            .await
            .is(status);
        sign_in(KEY).await.is(303);
    }

    sign_in("wrong").await.is(401);
    sign_in("wrong").await.is(401);
    sign_in("wrong").await.refused(429, "rate_limited");
    sign_in(KEY).await.refused(429, "rate_limited");
}

#[tokio::test]
async fn new_guests_are_counted_by_address_and_only_a_configured_proxy_can_name_one() {
    for (proxies, status_from_elsewhere) in [("[]", 429), ("['127.0.0.0/8', '10.0.0.1']", 201)] {
        let config = format!("trusted_proxies = {proxies}\nlimits.new_guests_per_hour = 1");
        let daybit = Daybit::start(&config).await;
        let check_in = async |guest: &str, forwarded: &str| {
            let request = daybit
                .request("POST /v1/me/check-ins")
                .bearer_auth(daybit.user(guest).token().await);
            Reply::to(request.header("x-forwarded-for", forwarded)).await
        };

        check_in("guest-1", "192.0.2.1").await.is(201);
        check_in("guest-1", "192.0.2.1").await.is(200);
        check_in("guest-2", "192.0.2.99, 192.0.2.1, 10.0.0.1")
            .await
            .refused(429, "rate_limited");
        check_in("guest-3", "192.0.2.2")
            .await
            .is(status_from_elsewhere);

        check_in("guest-4", "192.0.2.1:50123").await.is(429);
        for (guest, forwarded) in [
            ("guest-5", "192.0.2.3:50123, 10.0.0.1:443"),
            ("guest-6", "[2001:db8:1::1]:50123"),
            ("guest-7", "[2001:db8:2::1]"),
        ] {
            check_in(guest, forwarded).await.is(status_from_elsewhere);
        }
    }
}

#[tokio::test]
async fn metrics_are_labelled_by_route_and_never_by_user() {
    let daybit = Daybit::start("").await;
    daybit.user("private-id").check_in().await.is(201);
    daybit.get("/private-path").await.is(404);

    let labels = r#"method="POST",route="/v1/users/{user}/check-ins",status="201""#;
    let metrics = daybit
        .get("/metrics")
        .await
        .says(&format!("daybit_request_seconds_count{{{labels}}} 1"))
        .says("daybit_redis_shards_behind");
    assert!(!metrics.text.contains("private"));
}

#[tokio::test]
async fn the_console_keeps_only_its_latest_drafts() {
    let daybit = Daybit::start("").await;
    let preview = async || {
        let request = daybit.request("POST /admin/rules/catalog");
        let reply = Reply::to(request.bearer_auth(KEY).body("version=0")).await;
        reply.is(303).header("location").to_owned()
    };
    let first = preview().await;
    daybit.get(&first).await.says("Nothing differs");

    for _ in 0..300 {
        preview().await;
    }
    daybit.get(&first).await.says("no longer kept");
    daybit.get(&preview().await).await.says("Nothing differs");
}
