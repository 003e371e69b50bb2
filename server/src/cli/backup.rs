//! `daybit backup` and `daybit restore`, which work on the data folder and call no server.

use std::path::{Path, PathBuf};

use crate::backup::{Sources, restore_backup, take_backup};

#[derive(clap::Args)]
pub(super) struct Backup {
    /// The file to write. It may replace an earlier backup
    file: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct Restore {
    /// A daily backup, or what `daybit backup` wrote
    file: PathBuf,
}

impl Backup {
    pub(super) fn run(self, data_dir: &Path) -> anyhow::Result<()> {
        take_backup(&Sources::read(data_dir)?, &self.file)?;
        println!("backed up to {}", self.file.display());
        Ok(())
    }
}

impl Restore {
    pub(super) fn run(self, data_dir: &Path) -> anyhow::Result<()> {
        let restored = restore_backup(&self.file, data_dir)?;
        println!(
            "restored {} users into {}",
            restored.users,
            data_dir.display()
        );
        for secret in restored.missing_secrets {
            println!(
                "set {} as it was set before: the backup does not hold it",
                secret.variable
            );
        }
        if !restored.has_cut_off_log {
            eprintln!(
                "the log of erasures was not found, so users who were erased after this backup are \
                 back. Copy it from the old backup folder to the new one before you start the server"
            );
        }
        Ok(())
    }
}
