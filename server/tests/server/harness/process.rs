use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, net::TcpListener, path::PathBuf};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

/// A port below the range that the kernel hands out, so that no outgoing connection takes it while
/// its server restarts.
pub(crate) fn free_port() -> u16 {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    // Test programs that run side by side start at different places.
    let start = std::process::id() * 499;
    loop {
        let offset = (start + TRIED.fetch_add(1, Ordering::Relaxed)) % 12_000;
        let port = 20_000 + offset as u16;
        if TcpListener::bind(("127.0.0.1", port)).is_ok() {
            return port;
        }
    }
}

pub(super) fn on_path(program: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let mut places = env::split_paths(&path).map(|folder| folder.join(program));
    places.find(|place| place.exists())
}

/// A program that can be killed and started again, with its output in a log.
pub(crate) struct Process {
    command: Command,
    child: Child,
    log: PathBuf,
    /// How to stop it so that it tidies up after itself.
    pub(crate) stop_signal: Signal,
}

impl Process {
    pub(crate) fn spawn(mut command: Command, log: PathBuf) -> Self {
        let file = fs::File::options()
            .create(true)
            .append(true)
            .open(&log)
            .unwrap();
        command
            .stdin(Stdio::null())
            .stdout(file.try_clone().unwrap())
            .stderr(file);

        let child = command
            .spawn()
            .unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        Self {
            command,
            child,
            log,
            stop_signal: Signal::SIGKILL,
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn signal(&mut self, signal: Signal) {
        if self.exit_status().is_none() {
            kill(Pid::from_raw(self.id().cast_signed()), signal).unwrap();
        }
    }

    pub(crate) fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.child.wait().unwrap()
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self) {
        self.stop(Signal::SIGKILL);
    }

    pub(crate) fn respawn(&mut self) {
        self.kill();
        self.child = self.command.spawn().unwrap();
    }

    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop(self.stop_signal);
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            let last_lines = lines[lines.len().saturating_sub(6)..].join("\n");
            eprintln!("--- {:?}\n{last_lines}", self.command.get_program());
        }
    }
}
