//! `daybit check-config`: checks a file as `serve` would on a new database. It needs no store.

use std::path::PathBuf;

use crate::config::Config;

#[derive(clap::Args)]
pub(super) struct CheckConfig {
    /// The TOML file that `serve --config` would be given
    file: PathBuf,
}

impl CheckConfig {
    pub(super) fn run(self) -> anyhow::Result<()> {
        Config::load_alone(&self.file)?;
        println!("{} is a valid configuration", self.file.display());
        Ok(())
    }
}
