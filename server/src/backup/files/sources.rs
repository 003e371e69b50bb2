//! Where a server keeps what a backup needs. It notes this in its data folder, so that
//! `daybit backup` copies the right database without being given the server's flags.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

const FILE: &str = "paths.json";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sources {
    #[serde(skip)]
    pub(crate) data_dir: PathBuf,
    /// `None` on PostgreSQL.
    pub(crate) sqlite_file: Option<PathBuf>,
    pub(crate) backup_dir: PathBuf,
    /// The names of the secrets' files that are in use. One that a variable overrides is stale.
    pub(crate) secret_files: Vec<String>,
}

impl Sources {
    pub(crate) fn write(&self) -> anyhow::Result<()> {
        // A path inside the folder is relative, so that the folder can be moved or mounted elsewhere.
        let shorten = |path: &Path| path.strip_prefix(&self.data_dir).unwrap_or(path).into();
        let json = serde_json::to_vec(&self.map(shorten))?;
        let file = self.data_dir.join(FILE);
        // A server can then start on a full disk.
        if fs::read(&file).is_ok_and(|old| old == json) {
            return Ok(());
        }
        fs::write(&file, json).with_context(|| format!("cannot write {}", file.display()))
    }

    pub(crate) fn read(data_dir: &Path) -> anyhow::Result<Self> {
        let json = fs::read(data_dir.join(FILE)).with_context(|| {
            format!(
                "cannot find a server's data in {}; pass its --data-dir",
                data_dir.display()
            )
        })?;
        let noted = Self {
            data_dir: data_dir.canonicalize()?,
            ..serde_json::from_slice(&json).context(FILE)?
        };
        Ok(noted.map(|path| noted.data_dir.join(path)))
    }

    fn map(&self, change: impl Fn(&Path) -> PathBuf) -> Self {
        Self {
            data_dir: self.data_dir.clone(),
            sqlite_file: self.sqlite_file.as_deref().map(&change),
            backup_dir: change(&self.backup_dir),
            secret_files: self.secret_files.clone(),
        }
    }
}
