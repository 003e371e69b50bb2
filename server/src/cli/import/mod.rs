//! `daybit import`. Each source is read twice: first to find what is wrong with it, then to send it.
//! So a bad source imports nothing, and memory does not grow with its size.

mod bitmaps;
mod columns;
mod dates;
mod faults;
mod mark;
mod restore;
mod rows;
mod sender;
mod table;

use std::io::{self, Read};
use std::{fs::File, path::PathBuf};

use anyhow::{Context, ensure};

use self::{faults::Faults, sender::Sender};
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
    #[command(flatten, next_help_heading = "From a file")]
    table: table::Options,
    #[command(flatten, next_help_heading = "From another Redis")]
    bitmaps: bitmaps::Options,
}

impl Import {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let (faults, mut sender) = (
            Faults::new(self.skip_bad_rows),
            Sender::new(client, self.zone, self.dry_run).await?,
        );
        let Some(path) = &self.file else {
            bitmaps::import(&self.bitmaps, faults, &mut sender).await?;
            return sender.finish().await;
        };
        let file = rereadable(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut start = Vec::new();
        table::decoded(&file, None)?
            .take(64)
            .read_to_end(&mut start)?;
        ensure!(
            !start.starts_with(b"PK\x03\x04"),
            "this is a workbook or a zip archive; save the sheet as CSV"
        );
        if start.trim_ascii_start().starts_with(b"{") {
            return restore::import(client, &file, self.dry_run).await;
        }
        rows::import(&file, &self.table, faults, &mut sender).await?;
        sender.finish().await
    }
}

/// A pipe can be read only once, so it is copied to a temporary file.
fn rereadable(path: &std::path::Path) -> io::Result<File> {
    let mut source = File::open(if path.as_os_str() == "-" {
        "/dev/stdin".as_ref()
    } else {
        path
    })?;
    if source.metadata()?.is_file() {
        return Ok(source);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut source, &mut copy)?;
    Ok(copy)
}
