//! Takes a backup. The server may be running meanwhile.

use std::fs::{self, File};
use std::path::{self, Path};

use anyhow::{Context, bail, ensure};
use rusqlite::{Connection, OpenFlags};

use super::sources::Sources;

/// The name of a file that is still being written starts with this.
pub(super) const UNFINISHED: &str = ".unfinished-";
/// In the table `backup_files`, this name holds the path of the server's backup folder.
pub(super) const BACKUP_DIR: &str = "backup-dir";

/// The file appears only once it is complete. It may replace an earlier backup, but nothing else.
pub(crate) fn take_backup(sources: &Sources, file: &Path) -> anyhow::Result<()> {
    let Some(database) = &sources.sqlite_file else {
        bail!("this server's database is PostgreSQL, so back it up with pg_dump");
    };
    ensure!(
        !file.exists() || is_backup(file),
        "{} already exists, and is not a backup",
        file.display()
    );
    let written = write_backup(sources, database, &path::absolute(file)?);
    written.with_context(|| format!("cannot back up to {}", file.display()))
}

pub(super) fn is_backup(file: &Path) -> bool {
    let opened = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY);
    opened.is_ok_and(|copy| copy.prepare("SELECT name FROM backup_files").is_ok())
}

fn write_backup(sources: &Sources, database: &Path, file: &Path) -> anyhow::Result<()> {
    let folder = file.parent().context("it is not a file")?;
    // Only its owner can read a temporary file, and `VACUUM INTO` accepts one that is empty.
    let draft = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, folder)?;
    let draft_path = draft.path().to_str().context("the path is not UTF-8")?;
    let original = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    original.execute("VACUUM INTO ?1", [draft_path])?;
    add_files(sources, &Connection::open(draft.path())?)?;

    draft.as_file().sync_all()?;
    draft.persist(file)?;
    Ok(File::open(folder)?.sync_all()?)
}

fn add_files(sources: &Sources, copy: &Connection) -> anyhow::Result<()> {
    const INSERT: &str = "INSERT INTO backup_files VALUES (?1, ?2)";
    copy.execute_batch("CREATE TABLE backup_files (name TEXT PRIMARY KEY, content TEXT NOT NULL)")?;
    copy.execute(INSERT, [BACKUP_DIR, &sources.backup_dir.to_string_lossy()])?;
    for name in &sources.secret_files {
        let secret = fs::read_to_string(sources.data_dir.join(name))?;
        copy.execute(INSERT, [name, &secret])?;
    }
    Ok(())
}
