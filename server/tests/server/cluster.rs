//! Two servers on a real Redis Cluster and PostgreSQL.

use futures_util::future::join_all;

use crate::harness::*;

struct Deployment {
    first: Daybit,
    second: Daybit,
    nodes: Vec<Node>,
    _postgres: Postgres,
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
        _postgres: postgres,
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
async fn everything_works_on_a_cluster() {
    let Deployment {
        first,
        second,
        nodes,
        _postgres,
    } = deploy(&[]).await;

    first.import_many(200, "2026-03-01..2026-08-06").await;
    second.check_in_many(200).await;
    for node in &nodes {
        assert!(!node.redis.keys("*:m:*").is_empty());
    }

    let report = first.cli(&["archive"]).await;
    assert!(report.starts_with("archived 800 months of 200 users"));
    second
        .user("7")
        .correct("2026-04-01", "missed")
        .await
        .has(json!({ "streak": { "current": 128, "total": 159 } }));
    first.user("8").erase().await.is(204);

    second
        .get("/v1/stats/active?from=2026-03-01&to=2026-08-07")
        .await
        .has(json!({ "any": 199, "every": 198 }));
    second
        .get("/v1/leaderboard?limit=1")
        .await
        .has(json!({ "entries": [{ "value": 160 }] }));
    assert_eq!(second.cli(&["export"]).await.lines().count(), 201);
    assert!(first.cli(&["verify"]).await.contains("199 users; 0 differ"));

    let stray = nodes[2].redis.keys("*:m:2026-08:*")[0].replace("2026-08", "2020-01");
    nodes[2].redis.run::<()>(&["SETBIT", &stray, "0", "1"]);
    let report = first.cli_refusal(&["verify"]).await;
    assert!(report.contains("a bitmap for 2020-01"));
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
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07&track=fair")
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
        _postgres,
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
        _postgres,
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
    // Replication is asynchronous, so only what has reached the replica is promised to survive.
    until("the replica has caught up", async || {
        replica.redis.keys("*") == nodes[0].redis.keys("*")
    })
    .await;

    nodes[0].redis.process.kill();
    let clicks = Clicks::default();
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

    until("it is ready", async || second.is_ready().await).await;
    let everyone = json!({ "users": Vec::from_iter(0..200) });
    let states = vec![json!({ "points": 10 }); 200];
    second
        .send("POST /v1/states", everyone)
        .await
        .has(json!({ "states": states }));
    first.cli(&["verify"]).await;
}
