//! `daybit import`.
//!
//! `days` imports from a table or from another Redis, through the module `imports`. An export of
//! daybit's own takes another way, through `restore`. `balances` imports opening balances.

mod answers;
mod balances;
mod days;
mod destination;
mod mode;
mod restore;
mod restore_sender;
mod undo;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use daybit_import::{FileKind, Input, ReadOptions};
use daybit_shared::TrackId;
use daybit_shared::wire::ImportId;

use self::days::DaysImport;
pub(super) use self::mode::Mode;
use super::client::Client;
use crate::zones::Zones;

#[derive(clap::Args)]
pub(super) struct Import {
    /// A CSV file, a workbook, Loop's zip, or what `daybit export` wrote. `-` is standard input
    #[arg(
        required_unless_present_any = ["from_redis", "undo", "balances"],
        conflicts_with_all = ["from_redis", "balance_columns"]
    )]
    file: Option<PathBuf>,
    /// Import the opening balances in this CSV file or workbook. Each user gets theirs only once
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with_all = [
            "file", "undo", "include_erased", "zone", "track", "bitmaps", "user", "date_column",
            "zone_column", "value_column", "values", "at_least", "conditions", "month",
        ]
    )]
    balances: Option<PathBuf>,
    /// Remove the days that this earlier import added
    #[arg(
        long,
        value_name = "ID",
        value_parser = |id: &str| ImportId::try_from(id.to_owned()),
        conflicts_with_all = ["file", "zone", "track", "table", "bitmaps"]
    )]
    undo: Option<ImportId>,
    /// Report what would happen, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// From an export, also restore the users who have been erased here since it was made
    #[arg(long)]
    include_erased: bool,

    /// The zone of users who have none
    #[arg(long, value_parser = Zones::name)]
    zone: Option<&'static str>,
    /// The track that the days are for. A restore brings back every track
    #[arg(long, value_name = "ID")]
    track: Option<TrackId>,
    #[command(flatten)]
    options: ReadOptions,
}

impl Import {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let mode = Mode::of_flag(self.dry_run);
        if let Some(id) = self.undo {
            return undo::undo(client, id, mode).await;
        }
        let open = |path: PathBuf| {
            Input::open(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        if let Some(path) = self.balances {
            return balances::import(client, &open(path)?, self.options, mode).await;
        }
        let input = self.file.map(open).transpose()?;
        if let Some(input) = &input
            && let FileKind::Export = FileKind::of(input)?
        {
            ensure!(
                self.track.is_none(),
                "this is an export, which names its own tracks; leave out --track"
            );
            return restore::import(client, input, mode, self.include_erased).await;
        }
        let import = DaysImport {
            client,
            input: input.as_ref(),
            options: self.options,
            track: self.track.unwrap_or_default(),
            zone: self.zone,
            mode,
        };
        import.run().await
    }
}
