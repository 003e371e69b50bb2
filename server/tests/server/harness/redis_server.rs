//! A Redis server in a temporary folder, and commands to look into it.

use std::{env, path::PathBuf, process::Command};

use redis::{FromRedisValue, InfoDict, RedisResult};
use tempfile::TempDir;

use super::{Process, free_port, until};

pub(super) fn program() -> PathBuf {
    if let Some(program) = env::var_os("DAYBIT_TEST_REDIS") {
        return program.into();
    }

    let path = env::var_os("PATH").unwrap();
    for name in ["redis-server", "valkey-server"] {
        for folder in env::split_paths(&path) {
            let program = folder.join(name);
            if program.exists() {
                return program;
            }
        }
    }
    panic!("no Redis is on PATH");
}

pub(crate) struct RedisServer {
    pub(crate) process: Process,
    pub(crate) port: u16,
    _folder: TempDir,
}

impl RedisServer {
    pub(crate) async fn start(options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let port = free_port();
        let mut command = Command::new(program());
        command
            .current_dir(&folder)
            .args(["--bind", "127.0.0.1", "--port", &port.to_string()])
            .args(["--save", ""])
            .args(["--appendonly", "yes", "--appendfsync", "always"])
            .args(options);

        let server = Self {
            process: Process::spawn(command, folder.path().join("log")),
            port,
            _folder: folder,
        };
        server.wait().await;
        server
    }

    async fn wait(&self) {
        until("Redis answers", async || self.is_up()).await;
    }

    fn is_up(&self) -> bool {
        match self.try_run::<u64>(&["DBSIZE"]) {
            Ok(_) => true,
            Err(error) => error.code() == Some("NOAUTH"),
        }
    }

    pub(crate) async fn restart(&mut self) {
        self.process.respawn();
        self.wait().await;
    }

    pub(crate) fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    #[track_caller]
    pub(crate) fn connection(&self) -> redis::Connection {
        self.try_connection().unwrap()
    }

    fn try_connection(&self) -> RedisResult<redis::Connection> {
        redis::Client::open(self.url())?.get_connection()
    }

    pub(crate) fn try_run<T: FromRedisValue>(&self, words: &[&str]) -> RedisResult<T> {
        let mut connection = self.try_connection()?;
        redis::Cmd::new().arg(words).query(&mut connection)
    }

    #[track_caller]
    pub(crate) fn run<T: FromRedisValue>(&self, words: &[&str]) -> T {
        self.try_run(words).unwrap()
    }

    pub(crate) fn keys(&self, pattern: &str) -> Vec<String> {
        let mut keys: Vec<String> = self.run(&["KEYS", pattern]);
        keys.sort();
        keys
    }

    /// The one key that fits.
    #[track_caller]
    pub(crate) fn key(&self, pattern: &str) -> String {
        let [key] = self.keys(pattern).try_into().unwrap();
        key
    }

    pub(crate) fn info(&self, section: &str) -> InfoDict {
        self.run(&["INFO", section])
    }

    /// Changes with every write.
    pub(crate) fn changes(&self) -> String {
        let persistence = self.info("persistence");
        persistence.get("rdb_changes_since_last_save").unwrap()
    }

    /// Changes whenever a server reads users. It is `None` before the first read.
    pub(crate) fn reads(&self) -> Option<String> {
        self.info("commandstats").get("cmdstat_mget")
    }
}
