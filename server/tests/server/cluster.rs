//! Two servers on a real Redis Cluster and PostgreSQL.

use futures_util::future::join_all;

use crate::harness::*;

struct Node {
    redis: RedisServer,
    bus_port: u16,
    id: String,
}

impl Node {
    async fn start(options: &[&str]) -> Self {
        let bus_port = free_port();
        let cluster = [
            "--cluster-enabled",
            "yes",
            "--cluster-port",
            &bus_port.to_string(),
            "--repl-diskless-sync-delay",
            "0",
        ];
        let redis = RedisServer::start(&[&cluster, options].concat()).await;
        Self {
            id: redis.run(&["CLUSTER", "MYID"]),
            redis,
            bus_port,
        }
    }

    fn cluster<T: redis::FromRedisValue>(&self, words: &[&str]) -> T {
        self.redis.run(&[&["CLUSTER"], words].concat())
    }

    async fn meet(&self, other: &Self) {
        self.cluster::<()>(&[
            "MEET",
            "127.0.0.1",
            &other.redis.port.to_string(),
            &other.bus_port.to_string(),
        ]);
        until("the nodes know each other", async || {
            self.cluster::<String>(&["NODES"]).contains(&other.id)
        })
        .await;
    }

    async fn is_well(&self) {
        until("the cluster is up", async || {
            self.cluster::<String>(&["INFO"])
                .contains("cluster_state:ok")
        })
        .await;
    }
}

struct Deployment {
    servers: [Daybit; 2],
    nodes: Vec<Node>,
    _postgres: Postgres,
}

async fn deploy(options: &[&str]) -> Deployment {
    let nodes = join_all((0..3).map(|_| Node::start(options))).await;
    for (index, (node, [first, last])) in nodes
        .iter()
        .zip([["0", "5000"], ["5001", "11000"], ["11001", "16383"]])
        .enumerate()
    {
        node.cluster::<()>(&["SET-CONFIG-EPOCH", &(index + 1).to_string()]);
        node.cluster::<()>(&["ADDSLOTSRANGE", first, last]);
    }
    join_all((0..3).map(|index| nodes[index].meet(&nodes[(index + 1) % 3]))).await;
    join_all(nodes.iter().map(Node::is_well)).await;
    let (postgres, [one, other]) = (
        Postgres::start().await,
        [0, 1].map(|index| nodes[index].redis.port),
    );
    let url = format!("redis+cluster://127.0.0.1:{one},127.0.0.1:{other}");
    let start = || {
        Setup::bare("")
            .with("REDIS_URL", &url)
            .with("DATABASE_URL", &postgres.url())
            .start()
    };
    Deployment {
        servers: tokio::join!(start(), start()).into(),
        nodes,
        _postgres: postgres,
    }
}

/// Moves a slot key by key, so that clicks meet it half moved.
async fn move_slot(nodes: &[Node], slot: &str, from: &Node, to: &Node) {
    to.cluster::<()>(&["SETSLOT", slot, "IMPORTING", &from.id]);
    from.cluster::<()>(&["SETSLOT", slot, "MIGRATING", &to.id]);
    while let Some(key) = from
        .cluster::<Vec<String>>(&["GETKEYSINSLOT", slot, "1"])
        .pop()
    {
        from.redis.run::<()>(&[
            "MIGRATE",
            "127.0.0.1",
            &to.redis.port.to_string(),
            &key,
            "0",
            "20000",
        ]);
        tokio::task::yield_now().await;
    }
    [to].into_iter()
        .chain(nodes)
        .for_each(|node| node.cluster(&["SETSLOT", slot, "NODE", &to.id]));
}

#[tokio::test]
async fn everything_works_on_a_cluster() {
    let Deployment {
        servers: [first, second],
        nodes,
        _postgres,
    } = deploy(&[]).await;
    first.import_many(200, "2026-03-01..2026-08-06").await;
    second.check_in_many(200).await;
    assert!(
        nodes
            .iter()
            .all(|node| !node.redis.keys("*:m:*").is_empty())
    );
    assert!(
        first
            .cli(&["archive"])
            .await
            .starts_with("archived 800 months of 200 users")
    );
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
    assert!(
        first
            .cli_refusal(&["verify"])
            .await
            .contains("a bitmap for 2020-01")
    );
}

#[tokio::test]
async fn moving_slots_and_killing_a_primary_under_load_loses_nothing() {
    let Deployment {
        servers: [first, second],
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
        servers: [first, second],
        mut nodes,
        _postgres,
    } = deploy(&options).await;
    let replica = Node::start(&options).await;
    join_all(
        nodes
            .iter()
            .map(async |node| tokio::join!(replica.meet(node), node.meet(&replica))),
    )
    .await;
    replica.cluster::<()>(&["REPLICATE", &nodes[0].id]);
    let is_known = |node: &Node| {
        node.cluster::<Vec<String>>(&["REPLICAS", &nodes[0].id])
            .len()
            == 1
    };
    until("every primary knows the replica", async || {
        nodes.iter().all(is_known)
    })
    .await;

    first.check_in_many(200).await;
    first.drained().await;
    // Replication is asynchronous, so only what has reached the replica is promised to survive.
    until("the replica has caught up", async || {
        replica.redis.keys("*") == nodes[0].redis.keys("*")
    })
    .await;
    nodes[0].redis.process.kill();
    let clicks = Clicks::default();
    let takeover = async {
        until("the replica is promoted", async || {
            replica
                .redis
                .run::<String>(&["INFO", "replication"])
                .contains("role:master")
        })
        .await;
        clicks.wait_for_progress().await;
        clicks.stop();
    };
    tokio::join!(clicks.run([&first, &second]), takeover);
    let states = vec![json!({ "points": 10 }); 200];
    until("it is ready", async || second.is_ready().await).await;
    second
        .send(
            "POST /v1/states",
            json!({ "users": Vec::from_iter(0..200) }),
        )
        .await
        .has(json!({ "states": states }));
    first.cli(&["verify"]).await;
}
