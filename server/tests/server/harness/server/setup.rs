use std::process::Command;
use std::{fs, os::unix::fs::symlink, sync::Arc};

use tempfile::TempDir;

use crate::harness::{Api, Database, Daybit, Process, free_port, redis_program, until};

pub(crate) const KEY: &str = "server-tests-api-key-0123456789abcdef";
pub(crate) const SECRET: &str = "server-tests-secret-0123456789abcdef";
pub(super) const BINARY: &str = env!("CARGO_BIN_EXE_daybit");

/// Where the test clock stands at first: a Friday.
pub(crate) const NOW: &str = "2026-08-07T12:00:00Z";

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
        Self::of_binary(BINARY, config)
    }

    /// Like [`Setup::bare`], for any build of daybit.
    pub(crate) fn of_binary(binary: &str, config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("config.toml"), config).unwrap();

        // The folder is the server's whole `PATH`, so it finds this Redis and no other.
        let program = redis_program();
        let link = folder.path().join(program.file_name().unwrap());
        symlink(&program, link).unwrap();

        let mut command = Command::new(binary);
        command
            .arg("serve")
            .current_dir(&folder)
            .env_clear()
            .env("PATH", folder.path());

        let port = free_port();
        let setup = Self {
            folder: Arc::new(folder),
            command,
            port,
            database: None,
        };
        setup
            .with("LISTEN", &format!("127.0.0.1:{port}"))
            .with("CONFIG", "config.toml")
            .with("TEST_CLOCK", "1")
            .with("API_KEY", KEY)
            .with("SECRET", SECRET)
    }

    /// On the kind of database that this run is for.
    pub(crate) async fn new(config: &str) -> Self {
        let database = Arc::new(Database::start().await);
        Self::bare(config).on_database(&database)
    }

    pub(crate) fn on_database(mut self, database: &Arc<Database>) -> Self {
        self.database = Some(database.clone());
        self.with("DATABASE_URL", &database.url())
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

    /// Does not wait for the server, or set its clock.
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
