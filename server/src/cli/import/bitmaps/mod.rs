//! Days from another app's Redis bitmaps. It only ever reads there.

mod bitmap;
mod pattern;
mod scan;

use anyhow::{Context, ensure};
use daybit_shared::Status;

use self::{bitmap::Bitmap, pattern::Pattern, scan::Scanner};
use super::sender::{MarkedDay, Sender};
use super::{dates::When, faults::Faults};
use crate::cli::progress;

#[derive(clap::Args)]
#[group(id = "bitmaps")]
pub(super) struct Options {
    /// The Redis to read, as a URL. For a cluster, run once for each primary
    #[arg(long, value_name = "URL", requires = "pattern")]
    from_redis: Option<String>,
    /// Its keys, like 'user:{user}:signin:{YYYY}-{MM}'. With no {MM}, a key holds a year
    #[arg(long, requires = "from_redis", value_parser = Pattern::parse)]
    pattern: Option<Pattern>,
    /// The offset of a key's first day: 1 if it was written with SETBIT key day
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=1))]
    first_bit: u8,
    /// User ids may hold a colon. Without this, a key like sign:count:42:202508 is not taken for
    /// user count:42
    #[arg(long)]
    colons_in_ids: bool,
}

pub(super) async fn import(
    options: &Options,
    mut faults: Faults,
    sender: &mut Sender<'_>,
) -> anyhow::Result<()> {
    let needs_both = "--from-redis needs --pattern";
    let url = options.from_redis.as_deref().context(needs_both)?;
    let pattern = options.pattern.as_ref().context(needs_both)?;
    let mut source = Source {
        scanner: Scanner::connect(url, pattern)
            .await
            .context("--from-redis")?,
        pattern,
        options,
    };

    let key_count = source.check(&mut faults).await?;
    ensure!(
        key_count > 0,
        "no key fits the pattern; check it, and the database number in the URL"
    );
    faults.allow_import("keys")?;
    source.send(key_count, sender).await
}

struct Source<'o> {
    scanner: Scanner<'o>,
    pattern: &'o Pattern,
    options: &'o Options,
}

impl Source<'_> {
    /// Returns how many keys fit the pattern.
    async fn check(&mut self, faults: &mut Faults) -> anyhow::Result<u64> {
        let bar = progress::counter("keys checked");
        while let Some(entries) = self.scanner.next_page().await? {
            for entry in entries {
                let key = String::from_utf8_lossy(&entry.key).into_owned();
                match Bitmap::read(entry, self.pattern, self.options) {
                    Ok(bitmap) => {
                        if let Some(fault) = bitmap.impossible_bit {
                            faults.add(key, fault);
                        }
                    }
                    Err(fault) => faults.add(key, fault),
                }
                bar.inc(1);
            }
        }
        Ok(bar.position())
    }

    async fn send(&mut self, key_count: u64, sender: &mut Sender<'_>) -> anyhow::Result<()> {
        let bar = progress::bar("importing", key_count);
        self.scanner.rewind();
        while let Some(entries) = self.scanner.next_page().await? {
            for entry in entries {
                let Ok(bitmap) = Bitmap::read(entry, self.pattern, self.options) else {
                    continue;
                };
                for day in bitmap.days {
                    let check_in = MarkedDay {
                        status: Status::Checked,
                        when: When::Day(day),
                        zone: None,
                    };
                    sender.add(&bitmap.user, check_in).await?;
                }
                bar.inc(1);
            }
        }
        Ok(())
    }
}
