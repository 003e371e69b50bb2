use std::process::{Command, Output};
use std::{fs, ops::Deref, os::unix::fs::symlink, path::Path, sync::Arc};

use tempfile::TempDir;

use super::{Api, Database, Process, RedisServer, free_port, redis_server, until};

pub(crate) const KEY: &str = "server-tests-api-key-0123456789abcdef";
pub(crate) const SECRET: &str = "server-tests-secret-0123456789abcdef";
const BINARY: &str = env!("CARGO_BIN_EXE_daybit");

/// Where the test clock stands at first: a Friday.
const NOW: &str = "2026-08-07T12:00:00Z";

/// How to start a server. Every flag is given as its `DAYBIT_*` variable.
pub(crate) struct Setup {
    pub(crate) folder: Arc<TempDir>,
    command: Command,
    port: u16,
    database: Option<Arc<Database>>,
}

impl Setup {
    /// A child Redis, SQLite in the data folder, and a test clock.
    pub(crate) fn bare(config: &str) -> Self {
        let (folder, port, mut command) = (
            tempfile::tempdir().unwrap(),
            free_port(),
            Command::new(BINARY),
        );
        fs::write(folder.path().join("config.toml"), config).unwrap();
        let program = redis_server::program();
        symlink(&program, folder.path().join(program.file_name().unwrap())).unwrap();
        command
            .arg("serve")
            .current_dir(&folder)
            .env_clear()
            .env("PATH", folder.path());
        let setup = Self {
            folder: Arc::new(folder),
            command,
            port,
            database: None,
        };
        let setup = setup
            .with("LISTEN", &format!("127.0.0.1:{port}"))
            .with("CONFIG", "config.toml")
            .with("TEST_CLOCK", "1");
        setup.with("API_KEY", KEY).with("SECRET", SECRET)
    }

    /// On the kind of database that this run is for.
    pub(crate) async fn new(config: &str) -> Self {
        Self::bare(config).on_database(&Arc::new(Database::start().await))
    }

    pub(crate) fn on_database(self, database: &Arc<Database>) -> Self {
        Self {
            database: Some(database.clone()),
            ..self.with("DATABASE_URL", &database.url())
        }
    }

    pub(crate) fn with(self, flag: &str, value: &str) -> Self {
        self.env(&format!("DAYBIT_{flag}"), value)
    }

    pub(crate) fn env(mut self, variable: &str, value: &str) -> Self {
        self.command.env(variable, value);
        self
    }

    pub(crate) fn without(mut self, flag: &str) -> Self {
        self.command.env_remove(format!("DAYBIT_{flag}"));
        self
    }

    pub(crate) fn spawn(self) -> Daybit {
        let process = Process::spawn(self.command, self.folder.path().join("log"));
        Daybit {
            process,
            api: Api::new(self.port),
            folder: self.folder,
            database: self.database,
        }
    }

    pub(crate) async fn start(self) -> Daybit {
        let mut daybit = self.spawn();
        daybit.wait().await;
        daybit.at(NOW).await;
        daybit
    }

    /// What a server that must not start says.
    pub(crate) async fn refusal(self) -> String {
        let mut daybit = self.spawn();
        until("it exits", async || daybit.process.exit_status().is_some()).await;
        assert_eq!(daybit.process.exit_status().unwrap().code(), Some(1));
        daybit.process.log()
    }
}

pub(crate) struct Daybit {
    pub(crate) process: Process,
    api: Api,
    folder: Arc<TempDir>,
    database: Option<Arc<Database>>,
}

impl Deref for Daybit {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Daybit {
    pub(crate) async fn start(config: &str) -> Self {
        Setup::new(config).await.start().await
    }

    /// With a Redis that the test can look into.
    pub(crate) async fn with_redis(config: &str) -> (Self, RedisServer) {
        let redis = RedisServer::start(&[]).await;
        (
            Setup::new(config)
                .await
                .with("REDIS_URL", &redis.url())
                .start()
                .await,
            redis,
        )
    }

    /// Another server on the same database.
    pub(crate) fn sibling(&self, config: &str, redis_url: &str) -> Setup {
        Setup::bare(config)
            .on_database(self.database.as_ref().unwrap())
            .with("REDIS_URL", redis_url)
    }

    pub(crate) fn database(&self) -> &Database {
        self.database.as_ref().unwrap()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) async fn wait(&mut self) {
        until("daybit is ready", async || {
            assert!(self.process.exit_status().is_none(), "daybit exited");
            self.api.is_ready().await
        })
        .await;
    }

    /// `kill -9`, then start again.
    pub(crate) async fn restart(&mut self, now: &str) {
        self.process.respawn();
        self.wait().await;
        self.at(now).await;
    }

    pub(crate) fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(words)
            .current_dir(self.folder())
            .env_clear()
            .env("DAYBIT_API_KEY", KEY)
            .env("DAYBIT_URL", &self.url);
        command
    }

    /// Whether the command succeeded, its standard output, and its standard error.
    pub(crate) async fn try_cli(&self, words: &[&str]) -> (bool, String, String) {
        let mut command = self.command(words);
        let Output {
            status,
            stdout,
            stderr,
        } = tokio::task::spawn_blocking(move || command.output())
            .await
            .unwrap()
            .unwrap();
        assert!(
            matches!(status.code(), Some(0..=2)),
            "it crashed: {}",
            String::from_utf8_lossy(&stderr)
        );
        (
            status.success(),
            String::from_utf8(stdout).unwrap(),
            String::from_utf8(stderr).unwrap(),
        )
    }

    pub(crate) async fn cli(&self, words: &[&str]) -> String {
        let (succeeded, output, errors) = self.try_cli(words).await;
        assert!(succeeded, "{words:?}: {output}{errors}");
        output
    }

    /// All that a command which must fail prints.
    pub(crate) async fn cli_refusal(&self, words: &[&str]) -> String {
        let (succeeded, output, errors) = self.try_cli(words).await;
        assert!(!succeeded, "{words:?}: {output}{errors}");
        output + &errors
    }

    /// Writes a file where commands run.
    pub(crate) fn file(&self, name: &'static str, content: impl AsRef<[u8]>) -> &'static str {
        fs::write(self.folder().join(name), content).unwrap();
        name
    }
}
