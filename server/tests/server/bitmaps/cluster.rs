//! Two servers on a real Redis Cluster and PostgreSQL.

use futures_util::future::join_all;

use crate::harness::*;

struct Deployment {
    first: Daybit,
    second: Daybit,
    nodes: Vec<Node>,
    postgres: Postgres,
}

async fn deploy(options: &[&str]) -> Deployment {
    let nodes = Node::start_primaries(3, options).await;
    let postgres = Postgres::start().await;

    let url = format!(
        "redis+cluster://127.0.0.1:{},127.0.0.1:{}",
        nodes[0].redis.port, nodes[1].redis.port
    );
    let start = || {
        Setup::bare("")
            .with("REDIS_URL", &url)
            .with("DATABASE_URL", &postgres.url())
            .start()
    };
    let (first, second) = tokio::join!(start(), start());
    Deployment {
        first,
        second,
        nodes,
        postgres,
    }
}

/// Moves a slot key by key, so that clicks meet it half moved.
async fn move_slot(nodes: &[Node], slot: &str, from: &Node, to: &Node) {
    to.cluster::<()>(&["SETSLOT", slot, "IMPORTING", &from.id]);
    from.cluster::<()>(&["SETSLOT", slot, "MIGRATING", &to.id]);

    let port = to.redis.port.to_string();
    loop {
        let keys: Vec<String> = from.cluster(&["GETKEYSINSLOT", slot, "1"]);
        let Some(key) = keys.first() else {
            break;
        };
        from.redis
            .run::<()>(&["MIGRATE", "127.0.0.1", &port, key, "0", "20000"]);
        tokio::task::yield_now().await;
    }

    // The new owner has to know first.
    to.cluster::<()>(&["SETSLOT", slot, "NODE", &to.id]);
    for node in nodes {
        node.cluster::<()>(&["SETSLOT", slot, "NODE", &to.id]);
    }
}

#[tokio::test]
async fn any_redis_everything_works_on_a_cluster() {
    let Deployment {
        first,
        second,
        nodes,
        postgres,
    } = deploy(&[]).await;

    first.import_many(200, "2026-03-01..2026-08-06").await;
    second.check_in_many(200).await;
    for node in &nodes {
        assert!(!node.redis.keys("*:m:*").is_empty());
    }

    first.cli(&["archive"]).await;
    second
        .user("7")
        .correct("2026-04-01", "missed")
        .await
        .has(json!({ "streak": { "current": 128, "total": 159 } }));
    first.user("8").erase().await.is(204);

    second
        .figure("/v1/stats/active?from=2026-03-01&to=2026-08-07")
        .await
        .has(json!({ "any": 199, "every": 198 }));
    second.caught_up().await;
    second
        .get("/v1/leaderboard?limit=1")
        .await
        .has(json!({ "entries": [{ "value": 160 }] }));
    assert_eq!(exported_users(&second.cli(&["export"]).await).len(), 199);
    assert!(first.cli(&["verify"]).await.contains("199 users; 0 differ"));

    // Every primary is searched for keys that the database knows nothing of.
    for node in &nodes {
        let stray = node.redis.keys("*:m:2026-08:*").remove(0);
        let (_, user) = stray.rsplit_once(':').unwrap();
        let delete = format!("DELETE FROM users WHERE user_id = '{user}'");
        let mut database = Connection::open(&postgres.url()).await.unwrap();
        database.run(&delete).await.unwrap();
        let report = first.cli_refusal(&["verify"]).await;
        assert!(report.contains(&stray), "{report}");
    }
}

#[tokio::test]
async fn a_tracks_day_and_its_prizes_are_one_commit_on_a_cluster() {
    let deployment = deploy(&[]).await;
    let Deployment { first, second, .. } = &deployment;
    first
        .send("PUT /v1/catalog", json!({ "items": { "pin": {} } }))
        .await
        .ok();
    let keys = json!({ "rewards": { "daily": [{ "points": 7, "items": { "pin": 1 } }] } });
    first.send("PUT /v1/tracks/fair", keys).await.is(201);
    let [here, there] = [first, second].map(|server| server.user("42").track("fair"));
    until("both have the track", async || {
        there.state().await.status == Some(200)
    })
    .await;

    let clicks = join_all(
        [&here, &there]
            .repeat(5)
            .into_iter()
            .map(|user| user.check_in()),
    )
    .await;

    assert_eq!(
        clicks
            .iter()
            .filter(|reply| reply.status == Some(201))
            .count(),
        1
    );
    there
        .state()
        .await
        .has(json!({ "points": 7, "items": { "pin": 1 } }));
    first
        .figure("/v1/stats/active?from=2026-08-07&to=2026-08-07&track=fair")
        .await
        .has(json!({ "any": 1 }));
    first.cli(&["verify"]).await;
}

#[tokio::test]
async fn moving_slots_and_killing_a_primary_under_load_loses_nothing() {
    let Deployment {
        first,
        second,
        mut nodes,
        postgres: _postgres,
    } = deploy(&[]).await;

    let clicks = Clicks::default();
    let upheaval = async {
        clicks.wait_for_progress().await;
        for marker in nodes[0].redis.keys("*:installation").iter().take(8) {
            let slot = nodes[0].cluster::<u16>(&["KEYSLOT", marker]).to_string();
            move_slot(&nodes, &slot, &nodes[0], &nodes[1]).await;
            clicks.wait_for_progress().await;
        }
        nodes[1].redis.restart().await;
        clicks.wait_for_progress().await;
        clicks.stop();
    };
    tokio::join!(clicks.run([&first, &second]), upheaval);

    clicks.audit(&first).await;
}

#[tokio::test]
async fn servers_follow_a_failover() {
    let options = ["--cluster-node-timeout", "2000"];
    let Deployment {
        first,
        second,
        mut nodes,
        postgres: _postgres,
    } = deploy(&options).await;

    let replica = Node::start(&options).await;
    let meetings = nodes
        .iter()
        .map(async |node| tokio::join!(replica.meet(node), node.meet(&replica)));
    join_all(meetings).await;
    replica.cluster::<()>(&["REPLICATE", &nodes[0].id]);
    let knows_replica = |node: &Node| {
        let replicas: Vec<String> = node.cluster(&["REPLICAS", &nodes[0].id]);
        replicas.len() == 1
    };
    until("every primary knows the replica", async || {
        nodes.iter().all(knows_replica)
    })
    .await;

    first.check_in_many(200).await;
    // A replica that has never had a copy does not stand for election.
    until("the replica has a copy", async || {
        !replica.redis.keys("*").is_empty()
    })
    .await;

    nodes[0].redis.process.kill();
    let clicks = Clicks::beside(200);
    let takeover = async {
        until("the replica is promoted", async || {
            let replication: String = replica.redis.run(&["INFO", "replication"]);
            replication.contains("role:master")
        })
        .await;
        clicks.wait_for_progress().await;
        clicks.stop();
    };
    tokio::join!(clicks.run([&first, &second]), takeover);

    second.until_readiness("ok").await;
    let everyone = json!({ "users": Vec::from_iter(0..200) });
    let states = vec![json!({ "points": 10 }); 200];
    second
        .send("POST /v1/states", everyone)
        .await
        .has(json!({ "states": states }));
    clicks.audit(&first).await;
}

#[tokio::test]
async fn a_replica_that_lags_takes_over_and_nothing_is_lost() {
    let mut cluster = ReplicatedCluster::start().await;
    let setup = Setup::new("").await.with("REDIS_URL", &cluster.url());
    let first = setup.start().await;
    let second = first.sibling("", &cluster.url()).start().await;

    let clicks = Clicks::default();
    let upheaval = async {
        clicks.wait_for_progress().await;
        cluster.pairs[0].cut_replica_off();
        clicks.wait_for_progress().await;
        cluster.fail_over(0).await;
        clicks.wait_for_progress().await;
        clicks.stop();
    };
    tokio::join!(clicks.run([&first, &second]), upheaval);

    clicks.audit(&second).await;
}

#[tokio::test]
async fn a_failover_that_undoes_part_of_a_refill_leaves_no_erased_user() {
    let mut cluster = ReplicatedCluster::start().await;
    let setup = Setup::new("").await.with("REDIS_URL", &cluster.url());
    let daybit = setup.start().await;
    let permit = |node: &RedisServer, rule| node.run::<()>(&["ACL", "SETUSER", "default", rule]);
    let [scanned_last, scanned_first] = [&cluster.pairs[0], &cluster.pairs[1]];
    let primary = &scanned_first.primary;
    daybit.user("newcomer").check_in().await.is(201);
    assert_eq!(primary.keys("*:{0}:mark").len(), 1);
    let mark = primary.key("*:u:newcomer").replace("u:newcomer", "mark");

    // The erasure does not reach Redis, and the shard loses its mark.
    permit(&scanned_last.primary, "-scan");
    permit(&scanned_first.replica, "-scan");
    permit(primary, "-scan");
    permit(primary, "-evalsha");
    daybit.user("newcomer").erase().await.is(204);
    primary.run::<()>(&["DEL", &mark]);
    permit(primary, "+evalsha");
    daybit
        .figure("/v1/stats/days?from=2026-08-07&to=2026-08-07")
        .await
        .is(200);

    // The refill removes the user's keys, but not from the replica.
    scanned_first.wait_for_replica().await;
    scanned_first.cut_replica_off();
    permit(primary, "+scan");
    until("the keys have gone", async || {
        primary.keys("*:newcomer").is_empty()
    })
    .await;
    cluster.fail_over(1).await;
    let primary = &cluster.pairs[1].primary;
    assert_eq!(primary.keys("*:newcomer").len(), 2);

    permit(primary, "+scan");
    permit(&cluster.pairs[0].primary, "+scan");
    until("they have gone again", async || {
        primary.keys("*:newcomer").is_empty()
    })
    .await;
}
