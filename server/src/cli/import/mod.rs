//! `daybit import`.
//!
//! The crate `daybit_import` reads CSV files and Redis bitmaps, and `sender` sends their days to
//! the server. An export of daybit's own takes another way, through `restore`.

mod day_resolver;
mod mode;
mod restore;
mod restore_sender;
mod sender;
mod sent_days;

use std::path::PathBuf;

use anyhow::{Context, bail};
use daybit_import::{
    BitmapOptions, FileKind, Input, OnBadRecord, TableOptions, read_bitmaps, read_table,
};
use daybit_shared::TrackId;

pub(super) use self::mode::Mode;
use self::sender::Sender;
use super::client::Client;
use crate::zones::Zones;

/// How many rejected days or conflicting users are named. More would bury the totals.
const MOST_SHOWN: u64 = 20;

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
    /// From an export, also restore the users who have been erased here since it was made
    #[arg(long)]
    include_erased: bool,

    /// The zone of users who have none
    #[arg(long, value_parser = Zones::name)]
    zone: Option<&'static str>,
    /// The track that the days are for. A restore brings back every track
    #[arg(long, value_name = "ID")]
    track: Option<TrackId>,
    #[command(flatten, next_help_heading = "From a file")]
    table: TableOptions,
    #[command(flatten, next_help_heading = "From another Redis")]
    bitmaps: BitmapOptions,
}

impl Import {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let mut sender = Sender::new(client, self.zone, self.track, self.mode()).await?;
        let Some(path) = &self.file else {
            read_bitmaps(&self.bitmaps, self.on_bad_record(), &mut sender).await?;
            return sender.finish().await;
        };
        let input = Input::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        match FileKind::of(&input)? {
            FileKind::Table => {
                read_table(
                    &input,
                    &self.table,
                    self.on_bad_record(),
                    find_zone,
                    &mut sender,
                )
                .await?;
                sender.finish().await
            }
            FileKind::Export if self.track.is_some() => {
                bail!("this is an export, which names its own tracks; leave out --track")
            }
            FileKind::Export => {
                restore::import(client, &input, self.mode(), self.include_erased).await
            }
        }
    }

    fn mode(&self) -> Mode {
        Mode::of_flag(self.dry_run)
    }

    fn on_bad_record(&self) -> OnBadRecord {
        if self.skip_bad_rows {
            OnBadRecord::ImportTheRest
        } else {
            OnBadRecord::ImportNothing
        }
    }
}

fn find_zone(text: &str) -> anyhow::Result<&'static str> {
    Ok(Zones::name(text)?)
}
