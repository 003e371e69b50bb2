//! Backups. A backup is one file: a copy of the SQLite database, with a further table for the
//! secrets.
//!
//! The server keeps daily ones in its [`BackupFolder`]. Beside them is the [`CutOffLog`], with
//! which a restored database learns of the users who were erased after it was copied.

mod cut_off_log;
mod daily;
mod folder;
mod restore;
mod sources;
mod take;

pub(crate) use self::cut_off_log::{CutOffLog, LogEntry, Logged};
pub(crate) use self::daily::DailyBackups;
pub(crate) use self::folder::BackupFolder;
pub(crate) use self::restore::restore_backup;
pub(crate) use self::sources::Sources;
pub(crate) use self::take::take_backup;
