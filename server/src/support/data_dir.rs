//! Creates and locks the data folder.

use std::fs::{DirBuilder, File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

/// The data folder, locked for as long as this value lives. Two servers on one folder would each
/// start a Redis.
pub(crate) struct DataDir {
    pub(crate) path: PathBuf,
    _lock: File,
}

impl DataDir {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let cannot_use = || format!("cannot use {} as the data folder", path.display());
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(path)
            .with_context(cannot_use)?;
        let lock = File::create(path.join("lock")).with_context(cannot_use)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                path: path.canonicalize()?,
                _lock: lock,
            }),
            Err(TryLockError::WouldBlock) => bail!(
                "another daybit server is using the data folder {}",
                path.display()
            ),
            Err(TryLockError::Error(error)) => Err(error).with_context(cannot_use),
        }
    }
}
