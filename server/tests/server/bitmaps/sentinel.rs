//! Finding the primary through Sentinel, and following a failover.

use nix::sys::signal::Signal;

use crate::harness::*;

async fn start_on(url: &str) -> Daybit {
    Setup::new("").await.with("REDIS_URL", url).start().await
}

async fn until_it_holds(redis: &RedisServer, user: &str) {
    until("the primary has the user's month", async || {
        // A promotion closes its clients' connections.
        let keys = redis.try_run::<Vec<String>>(&["KEYS", &format!("*:m:*:{user}")]);
        keys.is_ok_and(|keys| keys.len() == 1)
    })
    .await;
}

#[tokio::test]
async fn any_redis_servers_follow_the_sentinels_vote() {
    let mut redis = WatchedPair::start().await;
    let daybit = start_on(&redis.url()).await;
    daybit.user("before").check_in().await.is(201);
    redis.pair.wait_for_replica().await;

    redis.lose_primary().await;

    daybit.user("after").check_in().await.is(201);
    daybit.user("before").check_in().await.is(200);
    until_it_holds(&redis.pair.replica, "after").await;
    daybit.until_readiness("ok").await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_replica_that_lags_takes_over_and_nothing_is_lost() {
    let mut redis = WatchedPair::start().await;
    let first = start_on(&redis.url()).await;
    let second = first.sibling("", &redis.url()).start().await;

    let clicks = Clicks::default();
    let upheaval = async {
        clicks.wait_for_progress().await;
        redis.pair.cut_replica_off();
        clicks.wait_for_progress().await;
        redis.fail_over().await;
        clicks.wait_for_progress().await;
        clicks.stop();
    };
    tokio::join!(clicks.run([&first, &second]), upheaval);

    clicks.audit(&second).await;
    until_it_holds(&redis.pair.primary, "clicker-30").await;
}

#[tokio::test]
async fn one_sentinel_is_enough_to_start_and_none_to_go_on() {
    let mut redis = WatchedPair::start().await;
    redis.sentinels[0].process.signal(Signal::SIGSTOP);
    redis.sentinels[1].process.kill();
    let daybit = start_on(&redis.url()).await;
    daybit.user("first").check_in().await.is(201);

    redis.sentinels[2].process.kill();
    daybit.user("second").check_in().await.is(201);
    until_it_holds(&redis.pair.primary, "second").await;
}

#[tokio::test]
async fn a_server_starts_while_most_sentinels_still_name_the_old_primary() {
    let primary = RedisServer::start(&[]).await;
    let monitor = |port: u16| format!("sentinel monitor main 127.0.0.1 {port} 2\n");
    let lagging = Sentinel::start(&monitor(free_port())).await;
    let informed = Sentinel::start(&(monitor(primary.port) + "sentinel config-epoch main 1")).await;
    // The detour lets the other one answer first.
    let detour = Proxy::to(informed.port).await;
    let hosts = [lagging.port, lagging.port, detour.port].map(|port| format!("127.0.0.1:{port}"));

    let daybit = start_on(&format!("redis+sentinel://{}/main", hosts.join(","))).await;
    daybit.user("first").check_in().await.is(201);
    until_it_holds(&primary, "first").await;
}

#[tokio::test]
async fn a_wrong_name_is_refused_and_a_node_that_is_no_primary_is_waited_for() {
    let pair = Pair::start().await;
    let config = format!("sentinel monitor main 127.0.0.1 {} 2", pair.replica.port);
    let sentinel = Sentinel::start(&config).await;
    let setup = |path| {
        let url = format!("redis+sentinel://127.0.0.1:{}{path}", sentinel.port);
        Setup::bare("").with("REDIS_URL", &url)
    };

    for (path, explanation) in [
        ("", "NAME is missing"),
        ("/other", "knows no primary of that name"),
    ] {
        let refusal = setup(path).refusal().await;
        assert!(refusal.contains(explanation), "{refusal}");
    }

    let mut daybit = setup("/main").spawn();
    daybit.until_logged("it is not a primary").await;
    pair.replica.run::<()>(&["REPLICAOF", "NO", "ONE"]);
    daybit.wait().await;
}

#[tokio::test]
async fn the_primarys_user_must_be_allowed_to_ask_for_its_role() {
    let primary = RedisServer::start(&[]).await;
    let permit = |rules: &[&str]| primary.run::<()>(&[&["ACL", "SETUSER", "app"], rules].concat());
    permit(&["on", ">p@ss", "~*", "+@all", "-@dangerous"]);
    let config = format!("sentinel monitor main 127.0.0.1 {} 2", primary.port);
    let sentinel = Sentinel::start(&config).await;
    let address = format!("127.0.0.1:{}", sentinel.port);
    let url = format!("redis+sentinel://app:p%40ss@{address}/main");

    let refusal = Setup::bare("").with("REDIS_URL", &url).refusal().await;
    assert!(refusal.contains("'role' command"), "{refusal}");

    permit(&["+info"]);
    let daybit = start_on(&url).await;
    daybit.user("first").check_in().await.is(201);
    until_it_holds(&primary, "first").await;
}

#[tokio::test]
async fn a_missing_password_of_the_primary_is_not_blamed_on_the_sentinel() {
    let primary = RedisServer::start(&[]).await;
    primary.run::<()>(&["CONFIG", "SET", "requirepass", "secret"]);
    let port = primary.port;
    let config =
        format!("sentinel monitor main 127.0.0.1 {port} 2\nsentinel auth-pass main secret");
    let sentinel = Sentinel::start(&config).await;
    let url = format!("redis+sentinel://127.0.0.1:{}/main", sentinel.port);

    let refusal = Setup::bare("").with("REDIS_URL", &url).refusal().await;
    assert!(
        refusal.contains(&format!("it names 127.0.0.1:{port}")),
        "{refusal}"
    );
    assert!(!refusal.contains("sentinel_password"), "{refusal}");
}
