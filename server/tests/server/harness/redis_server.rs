use std::{env, path::PathBuf, process::Command};

use redis::{FromRedisValue, RedisResult};
use tempfile::TempDir;

use super::{Process, free_port, until};

pub(super) fn program() -> PathBuf {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    let mut on_path = ["redis-server", "valkey-server"]
        .into_iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    env::var_os("DAYBIT_TEST_REDIS")
        .map(Into::into)
        .or_else(|| on_path.find(|file| file.exists()))
        .expect("no Redis is on PATH")
}

pub(crate) struct RedisServer {
    pub(crate) process: Process,
    pub(crate) port: u16,
    _folder: TempDir,
}

impl RedisServer {
    pub(crate) async fn start(options: &[&str]) -> Self {
        let (folder, port, mut command) = (
            tempfile::tempdir().unwrap(),
            free_port(),
            Command::new(program()),
        );
        command.current_dir(&folder).args([
            "--bind",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--save",
            "",
        ]);
        command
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
        let is_up = |answer: RedisResult<u64>| {
            answer.is_ok() || answer.is_err_and(|error| error.code() == Some("NOAUTH"))
        };
        until("Redis answers", async || is_up(self.try_run(&["DBSIZE"]))).await;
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
        redis::Cmd::new()
            .arg(words)
            .query(&mut self.try_connection()?)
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

    /// Grows with every write.
    pub(crate) fn changes(&self) -> String {
        let info: redis::InfoDict = self.run(&["INFO", "persistence"]);
        info.get("rdb_changes_since_last_save").unwrap()
    }
}
