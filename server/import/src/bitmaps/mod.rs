//! Days from another app's Redis bitmaps. It only ever reads there.

mod bitmap;
mod by_day;
mod by_user;
mod pattern;
mod scan;

use anyhow::{Context, ensure};

use self::pattern::Layout;
pub(crate) use self::pattern::Pattern;
use self::{by_day::KeysByDay, by_user::KeysByUser, scan::Scanner};
use crate::options::{BitmapOptions, ReadOptions};
use crate::sink::{DaySink, Reading};

/// Checks every key that fits `--pattern`, and then hands the days in them to `sink`.
///
/// For a `rediss://` URL, the program must have installed a provider for rustls.
pub async fn read_bitmaps(
    options: &ReadOptions,
    sink: &mut impl DaySink,
) -> anyhow::Result<Reading> {
    let skips_bad_keys = options.skip_bad_rows;
    let options = &options.bitmaps;
    let needs_both = "--from-redis needs --pattern";
    let url = options.from_redis.as_deref().context(needs_both)?;
    let pattern = options.pattern.as_ref().context(needs_both)?;
    options.check(pattern.layout)?;
    let scanner = Scanner::connect(url, pattern).await;
    let scanner = scanner.context("--from-redis")?;
    let summary = if pattern.layout == Layout::Day {
        let keys = KeysByDay { scanner, pattern };
        keys.import(skips_bad_keys, sink).await?
    } else {
        let keys = KeysByUser {
            scanner,
            pattern,
            options,
        };
        keys.import(skips_bad_keys, sink).await?
    };
    Ok(Reading {
        summary,
        ..Reading::default()
    })
}

impl BitmapOptions {
    fn check(&self, layout: Layout) -> anyhow::Result<()> {
        if layout == Layout::User {
            ensure!(
                self.first_day.is_some(),
                "the pattern has no {{YYYY}}, so say with --first-day which day the first bit is"
            );
        } else {
            ensure!(
                self.first_day.is_none(),
                "the pattern names the dates, so leave out --first-day"
            );
        }
        ensure!(
            layout != Layout::Day || self.first_bit != Some(1),
            "in a key for each day the offsets are user ids, so leave out --first-bit"
        );
        Ok(())
    }
}

fn require_keys(count: u64) -> anyhow::Result<()> {
    ensure!(
        count > 0,
        "no key fits the pattern; check it, and the database number in the URL"
    );
    Ok(())
}
