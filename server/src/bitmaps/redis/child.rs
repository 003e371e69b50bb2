//! The Redis that `daybit serve` runs when it is given none.

use std::os::unix::{fs::symlink, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use anyhow::{Context, bail};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::connection::Connection;
use super::probe::TOO_OLD;
use super::target::Target;
use crate::support::data_dir::make_private;

const POLL: Duration = Duration::from_millis(20);
const SHORTEST_RESTART_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_RESTART_PAUSE: Duration = Duration::from_secs(5);
const TIME_TO_STOP: Duration = Duration::from_secs(5);
const SOCKET: &str = "redis.sock";
const LOG: &str = "redis.log";
const LOG_LINES_SHOWN: usize = 8;

/// The kernel refuses socket paths from 104 or 108 bytes on.
const LONGEST_SOCKET_PATH: usize = 100;

/// How the child keeps its data across a restart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Persistence {
    /// SQL has everything, so a snapshot only saves a rebuild. It is made when Redis stops, and
    /// deleted once it is loaded, because it would keep users who are erased later.
    Snapshot,
    /// An append-only file, which is where releases before format 3 kept their data.
    Log,
}

/// Restarts Redis when it dies, and stops it when dropped.
pub(crate) struct ChildRedis {
    pub(crate) target: Target,
    stop: mpsc::Sender<()>,
    watchdog: Option<thread::JoinHandle<()>>,
    _socket: SocketPath,
}

/// A path to the socket that is short enough, however deep its folder lies.
struct SocketPath {
    path: PathBuf,
    _shortcut: Option<TempDir>,
}

/// Runs on a thread of its own, because the kernel ends the child when the thread that spawned it
/// ends.
struct Watchdog {
    program: PathBuf,
    persistence: Persistence,
    folder: PathBuf,
    stop: mpsc::Receiver<()>,
    /// Reports each exit of Redis. Only start-up listens, and it reports the failure itself.
    exits: mpsc::SyncSender<String>,
}

enum Ending {
    ByItself(ExitStatus),
    OnRequest,
}

impl ChildRedis {
    /// Returns once Redis has loaded its data.
    pub(crate) async fn start(data_dir: &Path, persistence: Persistence) -> anyhow::Result<Self> {
        let program = find_program()?;
        let folder = data_dir.join("redis");
        fs::create_dir_all(&folder)?;
        make_private(&folder);
        let socket = SocketPath::in_folder(&folder)?;

        let (stop_sender, stop_receiver) = mpsc::channel();
        let (exit_sender, exits) = mpsc::sync_channel(1);
        let watchdog = Watchdog {
            program,
            persistence,
            folder: folder.clone(),
            stop: stop_receiver,
            exits: exit_sender,
        };
        let watchdog = thread::Builder::new()
            .name("redis".into())
            .spawn(move || watchdog.run())?;
        let child = Self {
            target: Target::socket(&socket.path)?,
            stop: stop_sender,
            watchdog: Some(watchdog),
            _socket: socket,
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

    /// Deletes the snapshot, and any that Redis did not finish.
    pub(crate) fn delete_snapshots(data_dir: &Path) -> io::Result<()> {
        for entry in fs::read_dir(data_dir.join("redis")).into_iter().flatten() {
            let file = entry?.path();
            if file.extension().is_some_and(|extension| extension == "rdb") {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }

    /// The folder of the child's append-only file, which exists until the upgrade to format 3 has
    /// ended.
    pub(crate) fn log_folder(data_dir: &Path) -> PathBuf {
        data_dir.join("redis/appendonlydir")
    }
}

impl Drop for ChildRedis {
    fn drop(&mut self) {
        if self.stop.send(()).is_ok()
            && let Some(watchdog) = self.watchdog.take()
            && watchdog.join().is_err()
        {
            tracing::error!("the thread that keeps Redis running failed");
        }
    }
}

impl SocketPath {
    fn in_folder(folder: &Path) -> io::Result<Self> {
        let path = folder.join(SOCKET);
        if path.as_os_str().len() <= LONGEST_SOCKET_PATH {
            return Ok(Self {
                path,
                _shortcut: None,
            });
        }
        let shortcut = tempfile::tempdir()?;
        let link = shortcut.path().join("redis");
        symlink(folder, &link)?;
        Ok(Self {
            path: link.join(SOCKET),
            _shortcut: Some(shortcut),
        })
    }
}

impl Watchdog {
    fn run(&self) {
        let mut pause = SHORTEST_RESTART_PAUSE;
        loop {
            let started = Instant::now();
            let how = match self.spawn().and_then(|child| self.watch(child)) {
                Ok(Ending::OnRequest) => return,
                Ok(Ending::ByItself(status)) => status.to_string(),
                Err(error) => error.to_string(),
            };
            // The snapshot is deleted, since Redis may be unable to load it and SQL has all its
            // data.
            let had_snapshot = self.persistence == Persistence::Snapshot
                && fs::remove_file(self.folder.join("dump.rdb")).is_ok();
            if had_snapshot || self.exits.try_send(how.clone()).is_err() {
                let log = self.folder.join(LOG);
                tracing::error!(how, log = %log.display(), "Redis stopped; starting it again");
            }
            pause = if started.elapsed() > LONGEST_RESTART_PAUSE {
                SHORTEST_RESTART_PAUSE
            } else {
                LONGEST_RESTART_PAUSE.min(pause * 2)
            };
            if self.is_asked_to_stop_within(pause) {
                return;
            }
        }
    }

    fn is_asked_to_stop_within(&self, wait: Duration) -> bool {
        self.stop.recv_timeout(wait) != Err(RecvTimeoutError::Timeout)
    }

    fn spawn(&self) -> io::Result<Child> {
        let log = fs::File::options()
            .create(true)
            .append(true)
            .open(self.folder.join(LOG))?;
        let mut command = Command::new(&self.program);
        command
            .args(["--port", "0"])
            .args(["--unixsocket", SOCKET])
            .args(["--unixsocketperm", "600"])
            .args(["--pidfile", "redis.pid"])
            .args(match self.persistence {
                Persistence::Snapshot => ["--save", "", "--shutdown-on-sigterm", "save force"],
                Persistence::Log => ["--appendonly", "yes", "--appendfsync", "always"],
            })
            .args(["--maxmemory-policy", "noeviction"])
            .current_dir(&self.folder)
            // Redis exits if the locale that it inherits is not installed.
            .env("LC_ALL", "C")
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

    fn watch(&self, mut child: Child) -> io::Result<Ending> {
        while !self.is_asked_to_stop_within(POLL * 2) {
            if let Some(status) = child.try_wait()? {
                return Ok(Ending::ByItself(status));
            }
        }
        stop(child);
        Ok(Ending::OnRequest)
    }
}

fn stop(mut child: Child) {
    if kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGTERM).is_ok() {
        let asked = Instant::now();
        while asked.elapsed() < TIME_TO_STOP && matches!(child.try_wait(), Ok(None)) {
            thread::sleep(POLL);
        }
    }
    // SQL has every write, so nothing is lost by killing a Redis that will not stop.
    drop(child.kill().and_then(|()| child.wait()));
}

fn find_program() -> anyhow::Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let in_each_folder = |name| env::split_paths(&path).map(move |folder| folder.join(name));
    let mut candidates = in_each_folder("redis-server").chain(in_each_folder("valkey-server"));
    let program = candidates.find(|file| file.is_file()).context(
        "neither redis-server nor valkey-server is on PATH. Install Redis 7.0 or later \
         (`apt install redis-server`, `dnf install valkey` or `brew install redis`), \
         or pass --redis-url",
    )?;
    Ok(std::path::absolute(program)?)
}

fn diagnosis(folder: &Path) -> String {
    let log = fs::read_to_string(folder.join(LOG)).unwrap_or_default();
    // Redis quotes an option that it does not know, and 7.0 brought this one.
    if log.contains("shutdown-on-sigterm") {
        return TOO_OLD.into();
    }
    let lines: Vec<_> = log.lines().collect();
    let last_lines = &lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..];
    let mut text = format!("The end of its log:\n{}", last_lines.join("\n"));
    if text.contains("append only file") {
        let manifest = folder.join("appendonlydir/appendonly.aof.manifest");
        text += "\nCopy the data folder, then repair it with:\n";
        text += &format!("  redis-check-aof --fix {}", manifest.display());
    }
    text
}
