//! Reads what `daybit export` wrote, or one user's export.

use std::io::{BufRead, BufReader, Read};
use std::mem;

use anyhow::{Context, bail, ensure};
use daybit_shared::wire::{Restore, RestoreReport, UserExport};

use super::{faults::MOST_SHOWN, input::Input, mode::Mode};
use crate::cli::{client::Client, export::Bookend, progress};

const BATCH_BYTES: usize = 2 << 20;
const LONGEST_LINE: u64 = 60 << 20;

pub(super) async fn import(client: &Client, input: &Input, mode: Mode) -> anyhow::Result<()> {
    let rehearsal = pass(client, input, Mode::DryRun)
        .await
        .context("nothing was restored")?;
    let totals = match mode {
        Mode::DryRun => rehearsal,
        Mode::Store => pass(client, input, Mode::Store).await?,
    };
    println!(
        "users restored {}, existing {}, in conflict {}{}",
        totals.restored,
        totals.existing,
        totals.conflicts,
        mode.remark()
    );
    ensure!(
        totals.conflicts == 0,
        "users who are here already with other data were left as they are; \
         erase them to restore them"
    );
    ensure!(totals.too_long == 0, "some users were too large to restore");
    Ok(())
}

async fn pass(client: &Client, input: &Input, mode: Mode) -> anyhow::Result<Totals> {
    let doing = match mode {
        Mode::DryRun => "checking",
        Mode::Store => "restoring",
    };
    let bar = progress::bar(doing, input.size()?);
    let mut reader = BufReader::new(input.text(None)?);
    let mut totals = Totals::default();
    let mut bookends = Bookends::default();
    let mut batch = Vec::new();
    let mut batch_bytes = 0;
    let mut line = Vec::new();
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
            totals.too_long += 1;
            bookends.count_user();
            continue;
        }
        if let Ok(bookend) = serde_json::from_slice(&line) {
            bookends.meet(bookend, number)?;
        } else if !line.trim_ascii().is_empty() {
            let user = serde_json::from_slice(&line)
                .with_context(|| format!("line {number} is not an exported user"))?;
            batch.push(user);
            batch_bytes += length;
            bookends.count_user();
        }

        let is_at_end = length == 0;
        if batch_bytes >= BATCH_BYTES || is_at_end {
            let restore = Restore {
                users: mem::take(&mut batch),
                dry_run: Some(mode.is_dry_run()),
            };
            totals.add(client.post("restore", &restore).await?, mode);
            bar.inc(batch_bytes as u64);
            batch_bytes = 0;
        }
        if is_at_end {
            break;
        }
    }
    ensure!(
        matches!(bookends, Bookends::Outside),
        "the export has no last line, so it was cut short"
    );
    Ok(totals)
}

/// Where the reader is, as to an export's first and last line. One user's export has neither.
#[derive(Default)]
enum Bookends {
    #[default]
    Outside,
    Inside {
        users_read: u64,
    },
}

impl Bookends {
    fn count_user(&mut self) {
        if let Self::Inside { users_read } = self {
            *users_read += 1;
        }
    }

    fn meet(&mut self, bookend: Bookend, line: u64) -> anyhow::Result<()> {
        *self = match (&*self, bookend) {
            (Self::Outside, Bookend::DaybitExport(version)) => {
                ensure!(
                    version == UserExport::VERSION,
                    "export version {version} needs a newer daybit"
                );
                Self::Inside { users_read: 0 }
            }
            (Self::Inside { users_read }, Bookend::End(written)) if written == *users_read => {
                Self::Outside
            }
            _ => bail!("line {line}: lines are missing before this one"),
        };
        Ok(())
    }
}

#[derive(Default)]
struct Totals {
    restored: u64,
    existing: u64,
    conflicts: u64,
    too_long: u64,
}

impl Totals {
    fn add(&mut self, report: RestoreReport, mode: Mode) {
        self.restored += report.restored;
        self.existing += report.existing;
        for user in report.conflicts {
            self.conflicts += 1;
            // Every restore begins with a dry run, so this names each conflict once.
            if mode.is_dry_run() && self.conflicts <= MOST_SHOWN {
                eprintln!("{user} is here already, with other data");
            }
        }
    }
}
