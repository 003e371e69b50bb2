//! A running server, and the commands that call it.

use std::process::Command;
use std::{fs, ops::Deref, path::Path, sync::Arc};

use tempfile::TempDir;

use super::setup::BINARY;
use crate::harness::{Api, Database, KEY, Process, RedisServer, Setup, until};

pub(crate) struct Daybit {
    pub(crate) process: Process,
    pub(super) api: Api,
    pub(super) folder: Arc<TempDir>,
    pub(super) database: Option<Arc<Database>>,
}

/// How a command ended.
pub(crate) struct CliOutput {
    pub(crate) succeeded: bool,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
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
        let setup = Setup::new(config).await.with("REDIS_URL", &redis.url());
        (setup.start().await, redis)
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

    pub(crate) async fn until_logged(&mut self, words: &str) {
        until(words, async || {
            assert!(self.process.exit_status().is_none(), "daybit exited");
            self.process.log().contains(words)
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

    /// The command may fail, but must not crash.
    pub(crate) async fn try_cli(&self, words: &[&str]) -> CliOutput {
        let mut command = self.command(words);
        let running = tokio::task::spawn_blocking(move || command.output());
        let output = running.await.unwrap().unwrap();
        assert!(
            matches!(output.status.code(), Some(0..=2)),
            "it crashed: {}",
            String::from_utf8_lossy(&output.stderr)
        );

        CliOutput {
            succeeded: output.status.success(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The standard output of a command which must succeed.
    pub(crate) async fn cli(&self, words: &[&str]) -> String {
        let CliOutput {
            succeeded,
            stdout,
            stderr,
        } = self.try_cli(words).await;
        assert!(succeeded, "{words:?}: {stdout}{stderr}");
        stdout
    }

    /// All that a command which must fail prints.
    pub(crate) async fn cli_refusal(&self, words: &[&str]) -> String {
        let CliOutput {
            succeeded,
            stdout,
            stderr,
        } = self.try_cli(words).await;
        assert!(!succeeded, "{words:?}: {stdout}{stderr}");
        stdout + &stderr
    }

    /// Writes a file where commands run.
    pub(crate) fn file(&self, name: &'static str, content: impl AsRef<[u8]>) -> &'static str {
        fs::write(self.folder().join(name), content).unwrap();
        name
    }
}
