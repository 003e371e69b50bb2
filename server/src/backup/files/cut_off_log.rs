//! A log of erasures and ended tokens, which is kept outside the database. It tells a database that
//! has gone back to an earlier copy whom to cut off again.
//!
//! Each line has a time in Unix milliseconds, what happened, and a digest of the user's id.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::Context;

use crate::db::InstallationId;
use crate::records::IdDigest;
use crate::support::real_time::RealTime;

const PREFIX: &str = "erasures-";

pub(crate) struct CutOffLog {
    file: PathBuf,
    latest_cut_off: Mutex<Option<LogEntry>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LogEntry {
    pub(crate) at: RealTime,
    pub(crate) what: Logged,
    pub(crate) user: IdDigest,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Logged {
    Erased,
    TokensEnded,
    /// An operator has restored an erased user on purpose.
    Restored,
}

impl CutOffLog {
    pub(super) fn in_folder(folder: &Path, installation: &InstallationId) -> Self {
        Self::at(folder.join(format!("{PREFIX}{}.log", installation.0)))
    }

    /// The logs of every installation that has used the folder.
    pub(super) fn all_in(folder: &Path) -> io::Result<Vec<Self>> {
        let mut logs = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(PREFIX) {
                logs.push(Self::at(entry.path()));
            }
        }
        Ok(logs)
    }

    fn at(file: PathBuf) -> Self {
        Self {
            file,
            latest_cut_off: Mutex::default(),
        }
    }

    pub(super) fn exists(&self) -> bool {
        self.file.exists()
    }

    /// Creates the file if there is none, so that a restore can tell an empty log from a lost one.
    pub(super) fn opened(self) -> anyhow::Result<Self> {
        self.add(&[])?;
        self.note_latest(self.entries()?.iter());
        Ok(self)
    }

    /// Oldest first.
    pub(crate) fn entries(&self) -> anyhow::Result<BTreeSet<LogEntry>> {
        match fs::read_to_string(&self.file) {
            // A line that a crash cut short belongs to a request that was never answered.
            Ok(text) => Ok(text.lines().filter_map(LogEntry::parse).collect()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(BTreeSet::new()),
            Err(error) => {
                Err(error).with_context(|| format!("cannot read {}", self.file.display()))
            }
        }
    }

    /// The last erasure or end of tokens. A database that has it has all the earlier ones too.
    pub(crate) fn latest_cut_off(&self) -> Option<LogEntry> {
        self.latest().clone()
    }

    /// Returns once the entries are on the disk.
    pub(crate) fn add(&self, entries: &[LogEntry]) -> anyhow::Result<()> {
        // The break comes first, so that a line that was cut short does not spoil the next.
        let lines = String::from_iter(entries.iter().map(|entry| format!("\n{}", entry.line())));
        let append = || {
            let mut file = File::options().create(true).append(true).open(&self.file)?;
            file.write_all(lines.as_bytes())?;
            file.sync_data()
        };
        append().with_context(|| format!("cannot write to {}", self.file.display()))?;
        self.note_latest(entries.iter());
        Ok(())
    }

    /// Adds the entries of another log that this one lacks.
    pub(super) fn take_in(&self, other: &Self) -> anyhow::Result<()> {
        if !other.exists() || other.file == self.file {
            return Ok(());
        }
        self.add(&Vec::from_iter(&other.entries()? - &self.entries()?))
    }

    fn note_latest<'e>(&self, entries: impl Iterator<Item = &'e LogEntry>) {
        let newest = entries.filter(|entry| entry.what != Logged::Restored).max();
        let mut latest = self.latest();
        *latest = latest.take().max(newest.cloned());
    }

    fn latest(&self) -> MutexGuard<'_, Option<LogEntry>> {
        self.latest_cut_off.lock().expect("nothing panics under it")
    }
}

impl LogEntry {
    fn line(&self) -> String {
        format!(
            "{} {} {}",
            self.at.unix_millis(),
            self.what.word(),
            self.user.0
        )
    }

    fn parse(line: &str) -> Option<Self> {
        let (at, rest) = line.split_once(' ')?;
        let (word, user) = rest.split_once(' ')?;
        Some(Self {
            at: RealTime::from_unix_millis(at.parse().ok()?),
            what: Logged::ALL.into_iter().find(|what| what.word() == word)?,
            user: IdDigest::parse(user)?,
        })
    }
}

impl Logged {
    const ALL: [Self; 3] = [Self::Erased, Self::TokensEnded, Self::Restored];

    fn word(self) -> &'static str {
        match self {
            Self::Erased => "erased",
            Self::TokensEnded => "tokens-ended",
            Self::Restored => "restored",
        }
    }
}
