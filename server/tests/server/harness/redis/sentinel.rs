//! Redis Sentinel, watching a primary and its replica.

use std::collections::HashMap;
use std::{fs, process::Command, time::Duration};

use futures_util::future::join_all;
use redis::{FromRedisValue, RedisResult};
use tempfile::TempDir;

use crate::harness::{Pair, Process, free_port, redis_program, until};

const NAME: &str = "main";

/// So long that no failover happens unless a test asks for it.
const NEVER_DOWN: Duration = Duration::from_secs(600);

pub(crate) struct Sentinel {
    pub(crate) process: Process,
    pub(crate) port: u16,
    _folder: TempDir,
}

impl Sentinel {
    pub(crate) async fn start(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let port = free_port();
        let config = format!("bind 127.0.0.1\nport {port}\n{config}\n");
        fs::write(folder.path().join("sentinel.conf"), config).unwrap();

        let mut command = Command::new(redis_program());
        command.current_dir(&folder);
        command.args(["sentinel.conf", "--sentinel"]);
        let sentinel = Self {
            process: Process::spawn(command, folder.path().join("log")),
            port,
            _folder: folder,
        };
        until("the sentinel answers", async || {
            match sentinel.try_run::<()>(&["MYID"]) {
                Ok(()) => true,
                Err(error) => error.code() == Some("NOAUTH"),
            }
        })
        .await;
        sentinel
    }

    /// Runs a subcommand of `SENTINEL`.
    fn try_run<T: FromRedisValue>(&self, words: &[&str]) -> RedisResult<T> {
        let mut connection = redis::Client::open(("127.0.0.1", self.port))?.get_connection()?;
        redis::cmd("SENTINEL").arg(words).query(&mut connection)
    }

    fn primary(&self) -> HashMap<String, String> {
        self.try_run(&["MASTER", NAME]).unwrap()
    }
}

/// A pair and three sentinels.
pub(crate) struct WatchedPair {
    pub(crate) pair: Pair,
    pub(crate) sentinels: Vec<Sentinel>,
}

impl WatchedPair {
    pub(crate) async fn start() -> Self {
        let pair = Pair::start().await;
        let config = format!(
            "sentinel monitor {NAME} 127.0.0.1 {} 2\n\
             sentinel down-after-milliseconds {NAME} {}\n\
             sentinel failover-timeout {NAME} 10000",
            pair.primary.port,
            NEVER_DOWN.as_millis()
        );
        let sentinels = join_all((0..3).map(|_| Sentinel::start(&config))).await;
        for sentinel in &sentinels {
            // A sentinel that a busy machine holds up would otherwise do nothing for 30 seconds.
            let timings = ["DEBUG", "tilt-trigger", "60000", "info-period", "1000"];
            sentinel.try_run::<()>(&timings).unwrap();
        }
        Self { pair, sentinels }
    }

    pub(crate) fn url(&self) -> String {
        let sentinels = self.sentinels.iter();
        let hosts: Vec<_> = sentinels
            .map(|sentinel| format!("127.0.0.1:{}", sentinel.port))
            .collect();
        format!("redis+sentinel://{}/{NAME}", hosts.join(","))
    }

    /// Has the last sentinel promote the replica. The old primary goes on as a primary.
    async fn promote_replica(&mut self) {
        let leader = self.sentinels.last().unwrap();
        let replicas_port = self.pair.replica.port.to_string();
        until("the sentinel names the replica", async || {
            let primary = leader.primary();
            let is_done = primary["port"] == replicas_port;
            if !is_done && !primary["flags"].contains("failover_in_progress") {
                // It refuses until it has had a good look at the replica.
                drop(leader.try_run::<()>(&["FAILOVER", NAME]));
            }
            is_done
        })
        .await;
        self.pair.swap_after_promotion().await;
    }

    /// Makes the old primary a replica too, which the sentinels would do only after 8 seconds.
    pub(crate) async fn fail_over(&mut self) {
        self.promote_replica().await;
        self.pair.attach_replica().await;
    }

    /// Kills the primary, and leaves it to the sentinels to notice and to vote.
    pub(crate) async fn lose_primary(&mut self) {
        until("the sentinels know everyone", async || {
            let mut views = self.sentinels.iter().map(Sentinel::primary);
            views.all(|view| view["num-other-sentinels"] == "2" && view["num-slaves"] == "1")
        })
        .await;
        self.pair.primary.process.kill();
        for sentinel in &self.sentinels {
            let impatience = ["SET", NAME, "down-after-milliseconds", "3000"];
            sentinel.try_run::<()>(&impatience).unwrap();
        }
        // The replica cannot be asked: a promotion closes its clients' connections.
        let replicas_port = self.pair.replica.port.to_string();
        until("a sentinel names the replica", async || {
            let mut views = self.sentinels.iter().map(Sentinel::primary);
            views.any(|view| view["port"] == replicas_port)
        })
        .await;
    }
}
