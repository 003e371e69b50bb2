//! Creates and locks the data folder, and keeps what is in it private.

use std::fs::{self, File, Permissions, TryLockError};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use nix::sys::stat::{Mode, umask};

/// The data folder, locked for as long as this value lives. Two servers on one folder would each
/// start a Redis.
pub(crate) struct DataDir {
    pub(crate) path: PathBuf,
    _lock: File,
}

impl DataDir {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let cannot_use = || format!("cannot use {} as the data folder", path.display());
        // This covers every file that the process makes from now on, and those of the child Redis.
        umask(Mode::S_IRWXG | Mode::S_IRWXO);
        fs::create_dir_all(path).with_context(cannot_use)?;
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

/// Takes all access away from the group and from others. A path that does not exist is ignored.
pub(crate) fn make_private(path: &Path) {
    let Ok(mode) = fs::metadata(path).map(|metadata| metadata.mode()) else {
        return;
    };
    if mode & 0o077 != 0
        && let Err(error) = fs::set_permissions(path, Permissions::from_mode(mode & 0o700))
    {
        tracing::warn!(path = %path.display(), %error, "other users of this machine can read it");
    }
}
