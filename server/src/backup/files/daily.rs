//! The job that takes a backup every day, and deletes the oldest.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::ensure;
use daybit_shared::{Timestamp, wire::BackupState};
use nix::sys::statvfs::statvfs;
use tokio::sync::oneshot;

use super::folder::{BackupFolder, DailyFile};
use super::sources::Sources;
use super::take::take_backup;
use crate::clock::Clock;
use crate::db::InstallationId;
use crate::support::error::{Error, Result};
use crate::support::jobs::Job;

const EVERY_SECONDS: i64 = 86_400;
/// A backup may take a while, and may fail once.
const OLD_AFTER_SECONDS: i64 = EVERY_SECONDS + 2 * 3600;
const PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct DailyBackups {
    pub(crate) folder: BackupFolder,
    pub(crate) sources: Sources,
    pub(crate) installation: InstallationId,
    pub(crate) clock: Arc<Clock>,
    /// How many backups to keep.
    pub(crate) keep: usize,
    pub(crate) last_error: Mutex<Option<String>>,
}

impl Job for Arc<DailyBackups> {
    const NAME: &'static str = "backup";
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_mins(5);

    async fn round(&self) -> Result<Duration> {
        let (done, outcome) = oneshot::channel();
        let backups = self.clone();
        // A server that is stopping would wait for one of Tokio's blocking tasks.
        thread::spawn(move || done.send(backups.take_if_due()));
        let outcome = outcome.await.expect("the backup has panicked");
        *self.last_error() = outcome.as_ref().err().map(|error| format!("{error:#}"));
        outcome.map(|()| PAUSE).map_err(Error::File)
    }
}

impl DailyBackups {
    pub(crate) fn is_on(&self) -> bool {
        self.keep > 0 && self.sources.sqlite_file.is_some()
    }

    /// `None` if this server takes no backups.
    pub(crate) fn state(&self) -> Option<BackupState> {
        if !self.is_on() {
            return None;
        }
        let now = self.clock.now();
        // The job reports a folder that cannot be read.
        let last = self.last_taken_by(now).unwrap_or_default();
        Some(BackupState {
            last: last.map(Timestamp::to_date_time),
            is_old: last.is_none_or(|last| now.seconds_since(last) > OLD_AFTER_SECONDS),
            error: self.last_error().clone(),
        })
    }

    fn take_if_due(&self) -> anyhow::Result<()> {
        let now = self.clock.now();
        let last = self.last_taken_by(now)?;
        if last.is_some_and(|last| now.seconds_since(last) < EVERY_SECONDS) {
            return Ok(());
        }
        self.folder.delete_unfinished()?;
        self.require_room()?;
        let mut earlier = self.own_files()?;
        // Those that a wrong clock dated ahead go first, or they would displace all the new ones.
        earlier.sort_by_key(|file| file.taken_at <= now);
        let file = self
            .folder
            .path_of(&DailyFile::new(&self.installation, now));
        take_backup(&self.sources, &file)?;
        tracing::info!(file = %file.display(), "backed up the database");
        for old in earlier.iter().rev().skip(self.keep - 1) {
            fs::remove_file(self.folder.path_of(old))?;
        }
        Ok(())
    }

    /// A backup that a wrong clock dated after `now` does not count.
    fn last_taken_by(&self, now: Timestamp) -> io::Result<Option<Timestamp>> {
        let times = self.own_files()?.into_iter().map(|file| file.taken_at);
        Ok(times.filter(|taken_at| *taken_at <= now).max())
    }

    /// Leaves out another installation's, so that a new database never displaces a lost one's.
    fn own_files(&self) -> io::Result<Vec<DailyFile>> {
        let mut files = self.folder.daily_files()?;
        files.retain(|file| file.is_of(&self.installation));
        Ok(files)
    }

    /// A backup that filled the database's own disk would stop every check-in.
    fn require_room(&self) -> anyhow::Result<()> {
        const MEGABYTE: u64 = 1 << 20;
        let database = self.sources.sqlite_file.as_ref().map(fs::metadata);
        let needed = 2 * database.transpose()?.map_or(0, |file| file.len());
        let disk = statvfs(&self.folder.path)?;
        let free = disk.blocks_available() as u64 * disk.fragment_size() as u64;
        ensure!(
            free >= needed,
            "the disk of {} is nearly full: it has {} MB free, and a backup waits for {} MB",
            self.folder.path.display(),
            free / MEGABYTE,
            needed.div_ceil(MEGABYTE)
        );
        Ok(())
    }

    fn last_error(&self) -> MutexGuard<'_, Option<String>> {
        self.last_error.lock().expect("nothing panics under it")
    }
}
