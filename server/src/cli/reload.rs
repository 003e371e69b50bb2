//! The job that reloads the configuration file's rules on SIGHUP.

use std::{io, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Context;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::Mutex;

use crate::config::Config;
use crate::rules::{RuleStore, Trigger};
use crate::support::error::Result;
use crate::support::jobs::Job;

/// After this call, SIGHUP no longer ends the process. A signal that arrives during start-up is
/// kept for the job.
pub(super) fn catch_hangups() -> io::Result<Signal> {
    signal(SignalKind::hangup())
}

pub(super) struct Reload {
    pub(super) hangups: Mutex<Signal>,
    pub(super) file: Option<PathBuf>,
    pub(super) rules: Arc<RuleStore>,
}

impl Job for Reload {
    const NAME: &'static str = "reload";

    async fn round(&self) -> Result<Duration> {
        self.hangups.lock().await.recv().await;
        match self.reload().await {
            Ok(()) => {
                tracing::info!("reloaded the rules and the default zone; other keys need a restart")
            }
            Err(error) => {
                tracing::error!(error = format!("{error:#}"), "the rules were not reloaded")
            }
        }
        Ok(Duration::ZERO)
    }
}

impl Reload {
    async fn reload(&self) -> anyhow::Result<()> {
        let file = self
            .file
            .as_ref()
            .context("the server was started without --config")?;
        self.rules
            .apply_file(&Config::load(file)?.rules, Trigger::Reload)
            .await?;
        Ok(())
    }
}
