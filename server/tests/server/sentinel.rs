//! Finding the primary through Sentinel, and leaving one that is no longer it.

use nix::sys::signal::Signal;

use crate::harness::*;

async fn start_on(url: &str) -> Daybit {
    Setup::new("").await.with("REDIS_URL", url).start().await
}

async fn check_in_when_possible(user: &User) {
    until("the check-in is answered", async || {
        user.check_in().await.status != Some(503)
    })
    .await;
    user.state().await.has(json!({ "points": 10 }));
}

#[tokio::test]
async fn servers_follow_the_sentinels_vote() {
    let mut redis = WatchedPair::start().await;
    let daybit = start_on(&redis.url()).await;
    daybit.user("before").check_in().await.is(201);
    redis.pair.wait_for_replica().await;

    redis.lose_primary().await;

    check_in_when_possible(&daybit.user("after")).await;
    daybit.user("before").check_in().await.is(200);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_old_primary_is_left_though_it_still_takes_writes() {
    let mut redis = WatchedPair::start().await;
    let daybit = start_on(&redis.url()).await;
    daybit.user("before").check_in().await.is(201);
    redis.pair.wait_for_replica().await;
    // It stays a primary, since it will not hear of being a replica.
    let deafness = ["ACL", "SETUSER", "default", "-slaveof", "-replicaof"];
    redis.pair.primary.run::<()>(&deafness);

    redis.promote_replica().await;
    until("the server has heard", async || {
        daybit.process.log().contains("name a new primary")
    })
    .await;

    check_in_when_possible(&daybit.user("after")).await;
    assert_eq!(daybit.user("after").ledger().await.len(), 1);
    assert_eq!(redis.pair.primary.keys("*:u:after").len(), 1);
    let old_primary = &redis.pair.replica;
    assert!(old_primary.is_primary());
    assert_eq!(old_primary.keys("*:u:after").len(), 0);
}

#[tokio::test]
async fn one_sentinel_is_enough_to_start_and_none_to_go_on() {
    let mut redis = WatchedPair::start().await;
    redis.sentinels[0].process.signal(Signal::SIGSTOP);
    redis.sentinels[1].process.kill();
    let daybit = start_on(&redis.url()).await;
    daybit.user("first").check_in().await.is(201);

    redis.sentinels[2].process.kill();
    redis.pair.primary.restart().await;
    check_in_when_possible(&daybit.user("second")).await;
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

/// As when a hosted Redis points its name at a new primary.
#[tokio::test]
async fn a_refused_write_makes_every_connection_anew() {
    let pair = Pair::start().await;
    let daybit = start_on(&pair.primary.url()).await;
    daybit.user("before").check_in().await.is(201);
    let newest: u64 = pair.primary.run(&["CLIENT", "ID"]);

    let nowhere = free_port().to_string();
    pair.primary
        .run::<()>(&["REPLICAOF", "127.0.0.1", &nowhere]);
    daybit.user("after").check_in().await.is(503);
    pair.primary.run::<()>(&["REPLICAOF", "NO", "ONE"]);

    check_in_when_possible(&daybit.user("after")).await;
    until("the old connections have gone", async || {
        let clients: String = pair.primary.run(&["CLIENT", "LIST", "TYPE", "normal"]);
        let mut clients = clients.lines();
        clients.all(|client| client_id(client) > newest)
    })
    .await;
}

/// From a line of `CLIENT LIST`.
fn client_id(client: &str) -> u64 {
    let field = client.split(' ').next().unwrap();
    field.strip_prefix("id=").unwrap().parse().unwrap()
}
