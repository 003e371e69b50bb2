use std::os::unix::{fs::chown, process::CommandExt};
use std::{path::Path, process::Command};

use nix::{sys::signal::Signal, unistd::geteuid};
use sqlx::{AnyConnection, Connection};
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

pub(super) async fn connect(url: &str) -> sqlx::Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await
}
