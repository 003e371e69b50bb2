//! Reads what `daybit export` wrote, or one user's export.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, bail, ensure};
use daybit_shared::wire::{Restore, RestoreReport, UserExport};

use super::{faults::MOST_SHOWN, table::decoded};
use crate::cli::export::Bookend;
use crate::cli::{client::Client, progress};

const BATCH_BYTES: usize = 2 << 20;
const LONGEST_LINE: u64 = 60 << 20;

#[derive(Default)]
struct Totals {
    restored: u64,
    existing: u64,
    conflicts: u64,
    too_long: u64,
}

pub(super) async fn import(client: &Client, file: &File, dry_run: bool) -> anyhow::Result<()> {
    let mut totals = pass(client, file, true)
        .await
        .context("nothing was restored")?;
    if !dry_run {
        totals = pass(client, file, false).await?;
    }
    let (
        Totals {
            restored,
            existing,
            conflicts,
            too_long,
        },
        note,
    ) = (
        totals,
        if dry_run {
            " (dry run: nothing was stored)"
        } else {
            ""
        },
    );
    println!("users restored {restored}, existing {existing}, in conflict {conflicts}{note}");
    ensure!(
        conflicts == 0,
        "users who are here already with other data were left as they are; erase them to restore them"
    );
    ensure!(too_long == 0, "some users were too large to restore");
    Ok(())
}

async fn pass(client: &Client, file: &File, dry_run: bool) -> anyhow::Result<Totals> {
    let bar = progress::bar(
        if dry_run { "checking" } else { "restoring" },
        file.metadata()?.len(),
    );
    let (mut reader, mut totals) = (BufReader::new(decoded(file, None)?), Totals::default());
    let (mut batch, mut bytes, mut line) = (Vec::new(), 0, Vec::new());
    // The users read since a first line that no last line has closed yet.
    let mut unclosed = None;
    for number in 1_u64.. {
        line.clear();
        let length = reader
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?;
        if length as u64 == LONGEST_LINE {
            // One user's huge ledger must not keep everyone else from being restored.
            eprintln!("line {number} is over 60 MB long, and is left out");
            reader.skip_until(b'\n')?;
            (totals.too_long, unclosed) = (totals.too_long + 1, unclosed.map(|read| read + 1));
            continue;
        }
        match (serde_json::from_slice(&line), unclosed) {
            _ if line.trim_ascii().is_empty() => {}
            (Ok(Bookend::DaybitExport(UserExport::VERSION)), None) => unclosed = Some(0),
            (Ok(Bookend::DaybitExport(version)), None) => {
                bail!("export version {version} needs a newer daybit")
            }
            (Ok(Bookend::End(written)), Some(read)) if written == read => unclosed = None,
            (Ok(_), _) => bail!("line {number}: lines are missing before this one"),
            (Err(_), _) => {
                batch.push(
                    serde_json::from_slice(&line)
                        .with_context(|| format!("line {number} is not an exported user"))?,
                );
                (bytes, unclosed) = (bytes + length, unclosed.map(|read| read + 1));
            }
        }
        if bytes >= BATCH_BYTES || length == 0 {
            let restore = Restore {
                users: std::mem::take(&mut batch),
                dry_run: Some(dry_run),
            };
            totals.add(client.post("restore", &restore).await?, dry_run);
            bar.inc(std::mem::take(&mut bytes) as u64);
        }
        if length == 0 {
            break;
        }
    }
    ensure!(
        unclosed.is_none(),
        "the export has no last line, so it was cut short"
    );
    Ok(totals)
}

impl Totals {
    fn add(&mut self, report: RestoreReport, names_conflicts: bool) {
        self.restored += report.restored;
        self.existing += report.existing;
        for user in report.conflicts {
            self.conflicts += 1;
            if names_conflicts && self.conflicts <= MOST_SHOWN {
                eprintln!("{user} is here already, with other data");
            }
        }
    }
}
