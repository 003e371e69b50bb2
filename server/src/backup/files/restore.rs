//! Puts a backup into an empty data folder.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path};

use anyhow::{Context, ensure};
use rusqlite::Connection;

use super::cut_off_log::CutOffLog;
use super::folder::BackupFolder;
use super::take::{BACKUP_DIR, UNFINISHED, is_backup};
use crate::db::{InstallationId, SQLITE_FILE, SchemaVersion};
use crate::support::data_dir::DataDir;
use crate::support::secrets::{SECRETS, Secret};

/// A folder that holds only these counts as empty.
const HARMLESS: [&str; 3] = [BackupFolder::DEFAULT_NAME, "lock", "lost+found"];

pub(crate) struct RestoredBackup {
    pub(crate) users: u64,
    /// The server had these as variables.
    pub(crate) missing_secrets: Vec<Secret>,
    /// Whether the log of later erasures was found.
    pub(crate) has_cut_off_log: bool,
}

/// What a backup holds besides the database.
struct Contents {
    installation: InstallationId,
    users: u64,
    files: HashMap<String, String>,
}

pub(crate) fn restore_backup(file: &Path, data_dir: &Path) -> anyhow::Result<RestoredBackup> {
    let shown = file.display();
    let mut source = File::open(file).with_context(|| format!("cannot read {shown}"))?;
    ensure!(
        is_backup(file),
        "{shown} is not a whole backup. For what `daybit export` wrote, use `daybit import`"
    );
    let data_dir = DataDir::open(data_dir)?;
    require_empty(&data_dir.path)?;

    let mut draft = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, &data_dir.path)?;
    io::copy(&mut source, &mut draft).context("cannot write to the data folder")?;
    let contents = unpack(&Connection::open(draft.path())?);
    let contents = contents.with_context(|| format!("cannot restore {shown}"))?;
    let has_cut_off_log = bring_cut_off_logs(file, &contents, &data_dir.path)?;
    let mut missing_secrets = Vec::new();
    for secret in SECRETS {
        match contents.files.get(secret.file) {
            Some(value) => secret.write(value, &data_dir.path)?,
            None => missing_secrets.push(secret),
        }
    }

    draft.as_file().sync_all()?;
    draft.persist(data_dir.path.join(SQLITE_FILE))?;
    File::open(&data_dir.path)?.sync_all()?;
    Ok(RestoredBackup {
        users: contents.users,
        missing_secrets,
        has_cut_off_log,
    })
}

fn require_empty(data_dir: &Path) -> anyhow::Result<()> {
    for entry in fs::read_dir(data_dir)? {
        let name = entry?.file_name();
        ensure!(
            HARMLESS.iter().any(|harmless| name == *harmless),
            "{} is not empty: it has {}. Move it aside, or choose another --data-dir",
            data_dir.display(),
            name.display()
        );
    }
    Ok(())
}

/// Checks the copy, and takes the files out of it.
fn unpack(copy: &Connection) -> anyhow::Result<Contents> {
    const SELECT: &str = "SELECT id, (SELECT COUNT(*) FROM users) AS users, \
        (SELECT MAX(version) FROM _sqlx_migrations) AS version FROM installation";
    let verdict: String = copy.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    ensure!(verdict == "ok", "it is damaged: {verdict}");
    let (id, users, version): (String, u32, u32) =
        copy.query_row(SELECT, [], |row| row.try_into())?;
    ensure!(
        SchemaVersion(version) <= SchemaVersion::LATEST,
        "it was written by a newer daybit"
    );
    let files = copy
        .prepare("SELECT name, content FROM backup_files")?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    copy.execute_batch("PRAGMA secure_delete = ON; DROP TABLE backup_files")?;
    Ok(Contents {
        installation: InstallationId(id),
        users: users.into(),
        files,
    })
}

/// Looks for the installation's log beside the backup and where its server kept it. Returns whether
/// the data folder now has one.
fn bring_cut_off_logs(file: &Path, contents: &Contents, data_dir: &Path) -> anyhow::Result<bool> {
    let target = data_dir.join(BackupFolder::DEFAULT_NAME);
    fs::create_dir_all(&target)?;
    let log = CutOffLog::in_folder(&target, &contents.installation);
    let file = path::absolute(file)?;
    let of_server = contents.files.get(BACKUP_DIR).map(Path::new);
    for folder in [file.parent(), of_server].into_iter().flatten() {
        log.take_in(&CutOffLog::in_folder(folder, &contents.installation))?;
    }
    Ok(log.exists())
}
