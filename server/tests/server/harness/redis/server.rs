//! A Redis server in a temporary folder, and commands to look into it.

use std::collections::BTreeMap;
use std::{env, fs, path::PathBuf, process::Command};

use redis::{FromRedisValue, InfoDict, RedisResult};
use tempfile::TempDir;

use crate::harness::{Process, free_port, process::on_path, until};

pub(crate) fn redis_program() -> PathBuf {
    if let Some(program) = env::var_os("DAYBIT_TEST_REDIS") {
        return program.into();
    }

    let program = on_path("redis-server").or_else(|| on_path("valkey-server"));
    program.expect("no Redis is on PATH")
}

pub(crate) struct RedisServer {
    pub(crate) process: Process,
    pub(crate) port: u16,
    folder: TempDir,
}

impl RedisServer {
    pub(crate) async fn start(options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let port = free_port();
        let mut command = Command::new(redis_program());
        command
            .current_dir(&folder)
            .args(["--bind", "127.0.0.1", "--port", &port.to_string()])
            .args(["--save", ""])
            .args(options);

        let server = Self {
            process: Process::spawn(command, folder.path().join("log")),
            port,
            folder,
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

    /// `kill -9`, then start again with the last snapshot, if one was made.
    pub(crate) async fn restart(&mut self) {
        self.process.respawn();
        self.wait().await;
    }

    pub(crate) async fn restart_empty(&mut self) {
        self.process.kill();
        // There may be none.
        drop(fs::remove_file(self.snapshot_file()));
        self.restart().await;
    }

    pub(crate) async fn restart_from(&mut self, snapshot: &[u8]) {
        self.process.kill();
        fs::write(self.snapshot_file(), snapshot).unwrap();
        self.restart().await;
    }

    pub(crate) fn snapshot(&self) -> Vec<u8> {
        // It refuses while it is saving for a replica.
        while let Err(error) = self.try_run::<()>(&["SAVE"]) {
            assert!(error.to_string().contains("in progress"), "{error}");
        }
        fs::read(self.snapshot_file()).unwrap()
    }

    fn snapshot_file(&self) -> PathBuf {
        self.folder.path().join("dump.rdb")
    }

    /// Lowers `maxmemory` step by step, under `allkeys-lru`, until a key has gone or none is left.
    pub(crate) fn limit_memory_until_it_evicts(&self) {
        let evicted = || self.info("stats").get::<u64>("evicted_keys").unwrap();
        let before = evicted();
        let mut limit: u64 = self.info("memory").get("used_memory").unwrap();
        self.run::<()>(&["CONFIG", "SET", "maxmemory-policy", "allkeys-lru"]);
        while evicted() == before && self.run::<u64>(&["DBSIZE"]) > 0 {
            limit -= limit / 100;
            self.run::<()>(&["CONFIG", "SET", "maxmemory", &limit.to_string()]);
        }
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

    /// The cached record of the only user.
    pub(crate) fn cached_record(&self) -> Vec<u8> {
        self.run(&["GET", &self.key("*}:u:*")])
    }

    /// The days in each month bitmap that fits, by what follows the shard in its name.
    pub(crate) fn bitmaps(&self, pattern: &str) -> BTreeMap<String, Vec<u32>> {
        let mut connection = self.connection();
        let mut bitmaps = BTreeMap::new();
        for key in self.keys(pattern) {
            // A value of another type has no days.
            let reply = redis::cmd("GET").arg(&key).query(&mut connection);
            let bytes: Vec<u8> = reply.unwrap_or_default();
            let is_set = |bit: &usize| bytes[bit / 8] & (0x80 >> (bit % 8)) != 0;
            let days = (0..bytes.len() * 8)
                .filter(is_set)
                .map(|bit| bit as u32 + 1);
            let (_, name) = key.split_once("}:").unwrap();
            bitmaps.insert(name.into(), days.collect());
        }
        bitmaps
    }

    pub(crate) fn info(&self, section: &str) -> InfoDict {
        self.run(&["INFO", section])
    }

    /// Changes with every write.
    pub(crate) fn changes(&self) -> String {
        let persistence = self.info("persistence");
        persistence.get("rdb_changes_since_last_save").unwrap()
    }
}
