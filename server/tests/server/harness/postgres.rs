use std::os::unix::{fs::chown, process::CommandExt};
use std::{env, path::Path, process::Command};

use nix::{sys::signal::Signal, unistd::geteuid};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;

use super::{Process, free_port, until};

/// PostgreSQL refuses to run as root.
fn owner() -> Option<u32> {
    geteuid().is_root().then_some(65_534)
}

fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(["-D", "data"]);
    if let Some(id) = owner() {
        command.uid(id).gid(id);
    }
    command
}

pub(crate) struct Postgres {
    pub(crate) process: Process,
    pub(crate) port: u16,
    _folder: TempDir,
}

impl Postgres {
    pub(crate) async fn start() -> Self {
        Self::start_with(&[], &[]).await
    }

    /// `files` are put in its data folder.
    pub(crate) async fn start_with(settings: &[&str], files: &[(&str, &[u8])]) -> Self {
        let (folder, port) = (tempfile::tempdir().unwrap(), free_port());
        chown(&folder, owner(), owner()).unwrap();
        let mut initdb = command("initdb", folder.path());
        let made = initdb
            .args(["--no-sync", "-U", "daybit", "-E", "UTF8", "--locale=C"])
            .output()
            .expect("initdb is not on PATH");
        assert!(made.status.success(), "{made:?}");
        for (name, bytes) in files {
            let file = tempfile::NamedTempFile::new_in(&folder).unwrap();
            std::fs::write(&file, bytes).unwrap();
            chown(&file, owner(), owner()).unwrap();
            file.persist(folder.path().join("data").join(name)).unwrap();
        }
        let mut postgres = command("postgres", folder.path());
        // Tests kill processes, not the machine, so nothing has to reach the disk.
        postgres.args([
            "-h",
            "127.0.0.1",
            "-p",
            &port.to_string(),
            "-k",
            "",
            "-c",
            "fsync=off",
            "-c",
            "shared_buffers=32MB",
        ]);
        postgres.args(settings.iter().flat_map(|setting| ["-c", setting]));
        let mut server = Self {
            process: Process::spawn(postgres, folder.path().join("log")),
            port,
            _folder: folder,
        };
        server.process.farewell = Signal::SIGQUIT;
        server.come_up().await;
        server
    }

    /// After `kill -9` it will not start until its old workers have gone.
    pub(crate) async fn come_up(&mut self) {
        until("PostgreSQL answers", async || {
            if self.process.exit_status().is_some() {
                self.process.respawn();
            }
            connect(&self.url()).await.is_ok()
        })
        .await;
    }

    pub(crate) fn url(&self) -> String {
        Self::url_at(self.port)
    }

    pub(crate) fn url_at(port: u16) -> String {
        format!("postgres://daybit@127.0.0.1:{port}/postgres?sslmode=disable")
    }
}

async fn connect(url: &str) -> sqlx::Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await
}

/// The kind of database that this run is for.
pub(crate) enum Database {
    Sqlite(TempDir),
    Postgres(Box<Postgres>),
}

impl Database {
    pub(crate) async fn start() -> Self {
        match env::var("DAYBIT_TEST_DATABASE").as_deref() {
            Ok("postgres") => Self::Postgres(Postgres::start().await.into()),
            Err(_) => Self::Sqlite(tempfile::tempdir().unwrap()),
            Ok(other) => panic!("DAYBIT_TEST_DATABASE is {other}"),
        }
    }

    pub(crate) fn url(&self) -> String {
        match self {
            Self::Sqlite(folder) => format!("sqlite:{}/test.sqlite", folder.path().display()),
            Self::Postgres(postgres) => postgres.url(),
        }
    }

    /// Returns the connection, so a transaction that the statements opened stays open.
    pub(crate) async fn run(&self, statements: &str) -> AnyConnection {
        let mut connection = connect(&self.url()).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(statements))
            .execute(&mut connection)
            .await
            .unwrap();
        connection
    }

    /// Stops every server's writes to SQL until the connection is closed.
    pub(crate) async fn hold_writes(&self) -> AnyConnection {
        self.run("BEGIN; UPDATE installation SET claimed = claimed")
            .await
    }

    pub(crate) async fn count(&self, rows: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {rows}")));
        query
            .fetch_one(&mut connect(&self.url()).await.unwrap())
            .await
            .unwrap()
    }
}
