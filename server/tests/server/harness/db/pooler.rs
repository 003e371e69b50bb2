//! PgBouncer, in front of a PostgreSQL.

use std::os::unix::{fs::chown, process::CommandExt};
use std::{fs, process::Command};

use tempfile::TempDir;

use super::postgres::owner;
use crate::harness::{Connection, Postgres, Process, free_port, process::on_path, until};

pub(crate) struct Pooler {
    pub(crate) url: String,
    _process: Process,
    _folder: TempDir,
}

impl Pooler {
    /// In transaction mode, with so few sessions that clients keep getting each other's.
    pub(crate) async fn start(postgres: &Postgres, settings: &str) -> Self {
        let port = free_port();
        let postgres_port = postgres.port;
        let config = format!(
            "[databases]\n\
             postgres = host=127.0.0.1 port={postgres_port} user=daybit\n\
             [pgbouncer]\n\
             listen_addr = 127.0.0.1\n\
             listen_port = {port}\n\
             unix_socket_dir =\n\
             auth_type = any\n\
             ignore_startup_parameters = extra_float_digits\n\
             server_login_retry = 2\n\
             query_wait_timeout = 4\n\
             pool_mode = transaction\n\
             default_pool_size = 4\n\
             {settings}\n"
        );
        let folder = tempfile::tempdir().unwrap();
        chown(&folder, owner(), owner()).unwrap();
        fs::write(folder.path().join("pgbouncer.ini"), config).unwrap();

        // The user whom it runs as may be unable to reach the folder that it is in.
        let program = folder.path().join("pgbouncer");
        let original = on_path("pgbouncer").expect("pgbouncer is not on PATH");
        // If this process wrote the copy, a child that another test forks meanwhile would hold it
        // open, and it could not be run.
        let copied = Command::new("cp").arg(original).arg(&program).status();
        assert!(copied.unwrap().success());
        let mut command = Command::new(program);
        command.current_dir(&folder).arg("pgbouncer.ini");
        if let Some(id) = owner() {
            command.uid(id).gid(id);
        }
        let process = Process::spawn(command, folder.path().join("log"));
        let url = Postgres::url_at(port);
        until("PgBouncer answers", async || {
            Connection::open(&url).await.is_ok()
        })
        .await;
        Self {
            url,
            _process: process,
            _folder: folder,
        }
    }

    pub(crate) async fn refuses_logins(&self) -> bool {
        let probe = async { Connection::open(&self.url).await?.run("SELECT 1").await };
        let error = probe.await.err();
        error.is_some_and(|error| error.to_string().contains("server_login_retry"))
    }
}
