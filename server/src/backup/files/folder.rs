//! The folder in which a server keeps its daily backups and its log of erasures.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chrono::NaiveDateTime;
use daybit_shared::Timestamp;

use super::cut_off_log::CutOffLog;
use super::take::UNFINISHED;
use crate::db::InstallationId;

const TIME_IN_NAME: &str = "%Y-%m-%dT%H%M%SZ";
/// So much of the installation's id is in a backup's name.
const ID_LENGTH: usize = 8;

pub(crate) struct BackupFolder {
    pub(crate) path: PathBuf,
    /// `daybit restore` leaves the log here, whichever folder the server is then given.
    default_path: PathBuf,
    handle: File,
}

/// A daily backup. Its name is like `daybit-2026-08-07T120000Z-1a2b3c4d.sqlite`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DailyFile {
    pub(super) taken_at: Timestamp,
    start_of_id: String,
}

impl BackupFolder {
    pub(crate) const DEFAULT_NAME: &str = "backups";

    pub(crate) fn open(chosen: Option<&Path>, data_dir: &Path) -> anyhow::Result<Self> {
        let default_path = data_dir.join(Self::DEFAULT_NAME);
        let path = chosen.unwrap_or(&default_path);
        let cannot_use = || format!("cannot use {} as the backup folder", path.display());
        fs::create_dir_all(path).with_context(cannot_use)?;
        Ok(Self {
            handle: File::open(path).with_context(cannot_use)?,
            path: path.canonicalize()?,
            default_path,
        })
    }

    /// A server that runs on a restored copy has the original's id. If the two shared a folder,
    /// each would delete the other's backups and repeat its erasures.
    pub(crate) fn lock(&self) -> anyhow::Result<()> {
        // Some network file systems cannot lock a folder, which is no reason not to use them.
        ensure!(
            !matches!(self.handle.try_lock(), Err(TryLockError::WouldBlock)),
            "another daybit server is using the backup folder {}",
            self.path.display()
        );
        Ok(())
    }

    pub(crate) fn cut_off_log(&self, installation: &InstallationId) -> anyhow::Result<CutOffLog> {
        let log = CutOffLog::in_folder(&self.path, installation);
        log.take_in(&CutOffLog::in_folder(&self.default_path, installation))?;
        log.opened()
    }

    /// Gives a new database the erasures of those that it replaces, so that an import of their
    /// exports leaves those users out.
    pub(crate) fn inherit_cut_offs(&self, installation: &InstallationId) -> anyhow::Result<()> {
        let log = CutOffLog::in_folder(&self.path, installation);
        for earlier in CutOffLog::all_in(&self.path)? {
            log.take_in(&earlier)?;
        }
        Ok(())
    }

    /// The newest daily backup of any installation.
    pub(crate) fn newest_file(&self) -> io::Result<Option<PathBuf>> {
        Ok(self.daily_files()?.last().map(|file| self.path_of(file)))
    }

    /// Oldest first.
    pub(super) fn daily_files(&self) -> io::Result<Vec<DailyFile>> {
        let mut files = Vec::from_iter(
            self.names()?
                .iter()
                .filter_map(|name| DailyFile::parse(name)),
        );
        files.sort_unstable();
        Ok(files)
    }

    pub(super) fn path_of(&self, file: &DailyFile) -> PathBuf {
        let time = file.taken_at.to_date_time().format(TIME_IN_NAME);
        self.path
            .join(format!("daybit-{time}-{}.sqlite", file.start_of_id))
    }

    /// Deletes what a server that was killed during a backup has left.
    pub(super) fn delete_unfinished(&self) -> io::Result<()> {
        for name in self.names()? {
            if name.starts_with(UNFINISHED) {
                fs::remove_file(self.path.join(name))?;
            }
        }
        Ok(())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(&self.path).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot read {}: {error}", self.path.display()),
            )
        })?;
        entries
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into()))
            .collect()
    }
}

impl DailyFile {
    pub(super) fn new(installation: &InstallationId, taken_at: Timestamp) -> Self {
        Self {
            taken_at,
            start_of_id: installation.0.chars().take(ID_LENGTH).collect(),
        }
    }

    pub(super) fn is_of(&self, installation: &InstallationId) -> bool {
        installation.0.starts_with(&self.start_of_id)
    }

    fn parse(name: &str) -> Option<Self> {
        let middle = name.strip_prefix("daybit-")?.strip_suffix(".sqlite")?;
        let (time, start_of_id) = middle.rsplit_once('-')?;
        let taken_at = NaiveDateTime::parse_from_str(time, TIME_IN_NAME).ok()?;
        (start_of_id.len() == ID_LENGTH).then(|| Self {
            taken_at: taken_at.and_utc().into(),
            start_of_id: start_of_id.into(),
        })
    }
}
