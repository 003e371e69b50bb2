//! What daybit is measured against, each in a process of its own. All but Fastify's use the same
//! Axum, Redis client and allocator as daybit.

use std::{env, net::TcpStream, path::PathBuf, process::Command};

use axum::extract::{Path, State};
use axum::{Json, Router, routing::post};
use redis::{AsyncTypedCommands, aio::MultiplexedConnection};
use serde_json::Value;
use tokio::net::TcpListener;

use crate::harness::*;

/// The first argument that makes this program serve the baselines.
pub(crate) const ROLE: &str = "serve-baselines";

/// The days before today that the recipe's users have checked.
const STREAK: usize = 14;

const FASTIFY_RECIPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/fastify/recipe.js");

pub(crate) struct Baseline {
    pub(crate) port: u16,
    _process: Process,
}

impl Baseline {
    pub(crate) async fn on_axum(redis: &RedisServer, folder: &std::path::Path) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        command.arg(ROLE);
        Self::start(command, redis, folder.join("axum.log")).await
    }

    pub(crate) async fn on_fastify(redis: &RedisServer, folder: &std::path::Path) -> Self {
        let mut command = Command::new("node");
        command.arg(FASTIFY_RECIPE).env("NODE_ENV", "production");
        Self::start(command, redis, folder.join("fastify.log")).await
    }

    async fn start(mut command: Command, redis: &RedisServer, log: PathBuf) -> Self {
        let port = free_port();
        command.args([port.to_string(), redis.url()]);
        let process = Process::spawn(command, log);

        until("the baseline listens", async || {
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        })
        .await;
        Self {
            port,
            _process: process,
        }
    }
}

#[tokio::main]
pub(crate) async fn serve(port: &str, redis_url: &str) {
    let config = redis::AsyncConnectionConfig::new().set_response_timeout(None);
    let redis = redis::Client::open(redis_url)
        .unwrap()
        .get_multiplexed_async_connection_with_config(&config)
        .await
        .unwrap();
    let router = Router::new()
        .route("/limit/{user}", post(limit))
        .route("/recipe/{user}", post(recipe))
        .with_state(redis);

    let address = format!("127.0.0.1:{port}");
    let listener = TcpListener::bind(address).await.unwrap();
    axum::serve(listener, router).await.unwrap();
}

/// One `SETBIT`, and nothing else.
async fn limit(
    State(mut redis): State<MultiplexedConnection>,
    Path(user): Path<String>,
) -> &'static str {
    let key = format!("limit:{user}:2026-08");
    let was_set = redis.setbit(key, STREAK, true).await.unwrap();
    assert!(!was_set);
    "{}"
}

/// `SETBIT`, `BITCOUNT`, then a `GETBIT` for each day of the streak.
async fn recipe(
    State(mut redis): State<MultiplexedConnection>,
    Path(user): Path<String>,
) -> Json<Value> {
    let key = format!("recipe:{user}:2026-08");
    let was_set = redis.setbit(&key, STREAK, true).await.unwrap();
    assert!(!was_set);

    let count = redis.bitcount(&key).await.unwrap();
    let mut streak = 0;
    while streak <= STREAK && redis.getbit(&key, STREAK - streak).await.unwrap() {
        streak += 1;
    }
    assert_eq!(streak, 15);
    Json(json!({ "count": count, "streak": streak }))
}

/// Gives the recipe's users the 1st to the 14th.
pub(crate) fn reset(redis: &RedisServer, users: usize) {
    let mut pipeline = redis::pipe();
    for user in 0..users {
        for baseline in ["recipe", "fastify"] {
            let key = format!("{baseline}:{user}:2026-08");
            pipeline.set(key, &[0xFF_u8, 0xFC]).ignore();
        }
        pipeline.del(format!("limit:{user}:2026-08")).ignore();
    }
    pipeline.exec(&mut redis.connection()).unwrap();
}
