//! A PostgreSQL server in a temporary folder.

use std::os::unix::fs::{DirBuilderExt, chown};
use std::os::unix::process::CommandExt;
use std::{collections::BTreeMap, ffi::OsString};
use std::{fs, path::Path, process::Command, sync::OnceLock};

use nix::{sys::signal::Signal, unistd::geteuid};
use tempfile::TempDir;

use crate::harness::{Connection, Process, free_port, until};

/// PostgreSQL refuses to run as root.
pub(super) fn owner() -> Option<u32> {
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

/// A file to put in the data folder before the server starts.
pub(crate) struct DataFile<'a> {
    pub(crate) name: &'a str,
    pub(crate) content: &'a [u8],
}

/// A file or folder, held in memory so that nothing is left behind when the tests end.
enum Tree {
    File(Vec<u8>),
    Folder(BTreeMap<OsString, Tree>),
}

impl Tree {
    fn read(path: &Path) -> Self {
        if path.is_file() {
            return Self::File(fs::read(path).unwrap());
        }
        let mut children = BTreeMap::new();
        for entry in fs::read_dir(path).unwrap() {
            let entry = entry.unwrap();
            children.insert(entry.file_name(), Self::read(&entry.path()));
        }
        Self::Folder(children)
    }

    fn write(&self, path: &Path) {
        match self {
            Self::File(content) => fs::write(path, content).unwrap(),
            Self::Folder(children) => {
                fs::DirBuilder::new().mode(0o700).create(path).unwrap();
                for (name, child) in children {
                    child.write(&path.join(name));
                }
            }
        }
        chown(path, owner(), owner()).unwrap();
    }
}

fn initdb() -> Tree {
    let folder = tempfile::tempdir().unwrap();
    chown(&folder, owner(), owner()).unwrap();
    let made = command("initdb", folder.path())
        .args(["--no-sync", "-U", "daybit", "-E", "UTF8", "--locale=C"])
        .output()
        .expect("initdb is not on PATH");
    assert!(made.status.success(), "{made:?}");
    Tree::read(&folder.path().join("data"))
}

fn make_data_folder(folder: &Path, files: &[DataFile]) {
    // `initdb` takes longer than most tests, so it runs once and each test gets a copy.
    static TEMPLATE: OnceLock<Tree> = OnceLock::new();
    chown(folder, owner(), owner()).unwrap();
    TEMPLATE.get_or_init(initdb).write(&folder.join("data"));

    for DataFile { name, content } in files {
        // Only its owner can read a temporary file, which PostgreSQL demands of a key.
        let file = tempfile::NamedTempFile::new_in(folder).unwrap();
        fs::write(&file, content).unwrap();
        chown(&file, owner(), owner()).unwrap();
        file.persist(folder.join("data").join(name)).unwrap();
    }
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

    pub(crate) async fn start_with(settings: &[&str], files: &[DataFile<'_>]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        make_data_folder(folder.path(), files);

        let port = free_port();
        let mut postgres = command("postgres", folder.path());
        postgres.args(["-h", "127.0.0.1", "-p", &port.to_string(), "-k", ""]);
        // Tests kill processes, not the machine, so nothing has to reach the disk.
        postgres.args(["-c", "fsync=off", "-c", "shared_buffers=32MB"]);
        for setting in settings {
            postgres.args(["-c", setting]);
        }

        let mut process = Process::spawn(postgres, folder.path().join("log"));
        process.stop_signal = Signal::SIGQUIT;
        let mut server = Self {
            process,
            port,
            _folder: folder,
        };
        server.come_up().await;
        server
    }

    /// After `kill -9` it will not start until its old workers have gone.
    pub(crate) async fn come_up(&mut self) {
        until("PostgreSQL answers", async || {
            if self.process.exit_status().is_some() {
                self.process.respawn();
            }
            Connection::open(&self.url()).await.is_ok()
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
