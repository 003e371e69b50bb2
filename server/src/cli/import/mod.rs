//! `daybit import`.
//!
//! Each source is read twice: first to find what is wrong with it, then to send it. So a bad source
//! imports nothing, and memory does not grow with its size.

mod bitmaps;
mod clocks;
mod content;
mod dates;
mod faults;
mod input;
mod mode;
mod rehearsal;
mod restore;
mod restore_sender;
mod sender;
mod table;

use std::path::PathBuf;

use anyhow::{Context, bail};
use daybit_shared::TrackId;

use self::content::Content;
use self::faults::{Faults, OnFault};
use self::input::Input;
use self::mode::Mode;
use self::sender::Sender;
use super::client::Client;
use crate::zones::Zones;

#[derive(clap::Args)]
pub(super) struct Import {
    /// A CSV or TSV file, or what `daybit export` wrote. `-` is standard input
    #[arg(required_unless_present = "from_redis", conflicts_with = "from_redis")]
    file: Option<PathBuf>,
    /// Report what would happen, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Import the rest, even though some rows or bits cannot be days
    #[arg(long)]
    skip_bad_rows: bool,
    /// The zone of users who have none
    #[arg(long, value_parser = Zones::name)]
    zone: Option<&'static str>,
    /// The track that the days are for. A restore brings back every track
    #[arg(long, value_name = "ID")]
    track: Option<TrackId>,
    #[command(flatten, next_help_heading = "From a file")]
    table: table::Options,
    #[command(flatten, next_help_heading = "From another Redis")]
    bitmaps: bitmaps::Options,
}

impl Import {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let faults = Faults::new(self.on_fault());
        let mut sender = Sender::new(client, self.zone, self.track, self.mode()).await?;
        let Some(path) = &self.file else {
            bitmaps::import(&self.bitmaps, faults, &mut sender).await?;
            return sender.finish().await;
        };
        let input = Input::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        match Content::of(&input)? {
            Content::Table => {
                table::import(&input, &self.table, faults, &mut sender).await?;
                sender.finish().await
            }
            Content::Export if self.track.is_some() => {
                bail!("this is an export, which names its own tracks; leave out --track")
            }
            Content::Export => restore::import(client, &input, self.mode()).await,
        }
    }

    fn mode(&self) -> Mode {
        if self.dry_run {
            Mode::DryRun
        } else {
            Mode::Store
        }
    }

    fn on_fault(&self) -> OnFault {
        if self.skip_bad_rows {
            OnFault::ImportTheRest
        } else {
            OnFault::ImportNothing
        }
    }
}
