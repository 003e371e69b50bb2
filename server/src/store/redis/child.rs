//! The Redis that `daybit serve` runs when it is given none.

use std::os::unix::{fs::symlink, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{env, fs, thread, time::Duration};

use anyhow::{Context, bail};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{Target, connection::Connection};

const POLL: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const SOCKET: &str = "redis.sock";
const LOG: &str = "redis.log";

/// The kernel refuses socket paths from 104 or 108 bytes on.
const LONGEST_SOCKET_PATH: usize = 100;

/// Restarts Redis when it dies, and stops it when dropped.
pub(crate) struct ChildRedis {
    pub(crate) target: Target,
    stop: mpsc::Sender<()>,
    keeper: Option<thread::JoinHandle<()>>,
    _shortcut: Option<tempfile::TempDir>,
}

impl ChildRedis {
    /// Returns once Redis has loaded its data.
    pub(crate) async fn start(data_dir: &Path) -> anyhow::Result<Self> {
        let (program, folder) = (find_program()?, data_dir.join("redis"));
        fs::create_dir_all(&folder)?;
        let (mut socket, mut shortcut) = (folder.join(SOCKET), None);
        if socket.as_os_str().len() > LONGEST_SOCKET_PATH {
            let link = shortcut.insert(tempfile::tempdir()?).path().join("redis");
            symlink(&folder, &link)?;
            socket = link.join(SOCKET);
        }

        let ((stop, stopped), (report_exit, exits)) = (mpsc::channel(), mpsc::sync_channel(1));
        let launch = Launch {
            program,
            folder: folder.clone(),
        };
        // The kernel ends the child when the thread that spawned it ends, so that thread must be ours alone.
        let keeper = thread::Builder::new()
            .name("redis".into())
            .spawn(move || launch.keep(&stopped, &report_exit))?;
        let child = Self {
            target: Target::socket(&socket)?,
            stop,
            keeper: Some(keeper),
            _shortcut: shortcut,
        };

        let connection = Connection::new(child.target.clone());
        while connection
            .query::<u64>("", &redis::cmd("DBSIZE"))
            .await
            .is_err()
        {
            if let Ok(how) = exits.try_recv() {
                bail!("Redis did not start ({how}).\n{}", diagnosis(&folder));
            }
            tokio::time::sleep(POLL).await;
        }
        Ok(child)
    }
}

impl Drop for ChildRedis {
    fn drop(&mut self) {
        if self.stop.send(()).is_ok()
            && self
                .keeper
                .take()
                .is_some_and(|keeper| keeper.join().is_err())
        {
            tracing::error!("the thread that keeps Redis running failed");
        }
    }
}

struct Launch {
    program: PathBuf,
    folder: PathBuf,
}

impl Launch {
    fn keep(&self, stopped: &mpsc::Receiver<()>, report_exit: &mpsc::SyncSender<String>) {
        let mut pause = POLL * 5;
        loop {
            let started = std::time::Instant::now();
            let how = match self.spawn().and_then(|child| watch(child, stopped)) {
                Ok(None) => return,
                Ok(Some(status)) => status.to_string(),
                Err(error) => error.to_string(),
            };
            // Only start-up listens, and it reports the failure itself.
            if report_exit.try_send(how.clone()).is_err() {
                tracing::error!(how, log = %self.folder.join(LOG).display(), "Redis stopped; starting it again");
            }
            pause = if started.elapsed() > LONGEST_PAUSE {
                POLL * 5
            } else {
                LONGEST_PAUSE.min(pause * 2)
            };
            if stopped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    fn spawn(&self) -> std::io::Result<Child> {
        let log = fs::File::options()
            .create(true)
            .append(true)
            .open(self.folder.join(LOG))?;
        let mut command = Command::new(&self.program);
        command
            .args([
                "--port",
                "0",
                "--unixsocket",
                SOCKET,
                "--unixsocketperm",
                "600",
                "--pidfile",
                "redis.pid",
            ])
            .args([
                "--appendonly",
                "yes",
                "--appendfsync",
                "always",
                "--save",
                "",
                "--maxmemory-policy",
                "noeviction",
            ])
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log)
            // Ctrl-C must reach daybit alone, which needs Redis until its last request is answered.
            .process_group(0);
        #[cfg(target_os = "linux")]
        #[expect(
            unsafe_code,
            reason = "pre_exec is the only hook between fork and exec"
        )]
        // SAFETY: prctl is one system call, which neither allocates nor takes a lock.
        unsafe {
            command.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?));
        }
        command.spawn()
    }
}

/// How the child ended by itself, or `None` once it has been stopped on request.
fn watch(
    mut child: Child,
    stopped: &mpsc::Receiver<()>,
) -> std::io::Result<Option<std::process::ExitStatus>> {
    while stopped.recv_timeout(POLL * 2) == Err(RecvTimeoutError::Timeout) {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
    }
    if kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGTERM).is_ok() {
        (0..250)
            .take_while(|_| matches!(child.try_wait(), Ok(None)))
            .for_each(|_| thread::sleep(POLL));
    }
    // Every write is on disk already, so a Redis that will not stop loses nothing by being killed.
    drop(child.kill().and_then(|()| child.wait()));
    Ok(None)
}

fn find_program() -> anyhow::Result<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let names = ["redis-server", "valkey-server"].into_iter();
    let found = names
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .find(|file| file.is_file());
    Ok(std::path::absolute(found.context(
        "neither redis-server nor valkey-server is on PATH. Install Redis 7.0 or later \
         (`apt install redis-server`, `dnf install valkey` or `brew install redis`), or pass --redis-url",
    )?)?)
}

fn diagnosis(folder: &Path) -> String {
    let log = fs::read_to_string(folder.join(LOG)).unwrap_or_default();
    let lines: Vec<_> = log.lines().collect();
    let mut text = format!(
        "The end of its log:\n{}",
        lines[lines.len().saturating_sub(8)..].join("\n")
    );
    if text.contains("append only file") {
        let manifest = folder.join("appendonlydir/appendonly.aof.manifest");
        text += &format!(
            "\nCopy the data folder, then repair it with:\n  redis-check-aof --fix {}",
            manifest.display()
        );
    }
    text
}
