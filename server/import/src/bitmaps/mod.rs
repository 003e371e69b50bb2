//! Days from another app's Redis bitmaps. It only ever reads there.

mod bitmap;
mod by_day;
mod by_user;
mod pattern;
mod scan;

use anyhow::{Context, ensure};
use daybit_shared::Day;

use self::pattern::{Layout, Pattern};
use self::{by_day::KeysByDay, by_user::KeysByUser, scan::Scanner};
use crate::bad_records::{BadRecords, OnBadRecord};
use crate::sink::DaySink;

/// The flags of `daybit import` for another Redis.
#[derive(clap::Args)]
#[group(id = "bitmaps")]
pub struct BitmapOptions {
    /// The Redis to read, as a URL. For a cluster, run once for each primary
    #[arg(long, value_name = "URL", requires = "pattern")]
    from_redis: Option<String>,
    /// Its keys, like 'user:{user}:signin:{YYYY}-{MM}'. With no {MM}, a key holds a year. With
    /// only {user}, it counts from --first-day. With {DD} and no {user}, its offsets are user ids
    #[arg(long, requires = "from_redis", value_parser = Pattern::parse)]
    pattern: Option<Pattern>,
    /// The day of the first bit, where a user has one key for all time
    #[arg(long, value_name = "DATE", requires = "from_redis")]
    first_day: Option<Day>,
    /// The offset of a key's first day: 1 if it was written with SETBIT key day [default: 0]
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=1))]
    first_bit: Option<u8>,
    /// User ids may hold a colon. Without this, a key like sign:count:42:202508 is not taken for
    /// user count:42
    #[arg(long)]
    colons_in_ids: bool,
}

/// Checks every key that fits `--pattern`, and then hands the days in them to `sink`.
///
/// For a `rediss://` URL, the program must have installed a provider for rustls.
pub async fn read_bitmaps(
    options: &BitmapOptions,
    on_bad_record: OnBadRecord,
    sink: &mut impl DaySink,
) -> anyhow::Result<()> {
    let bad_records = BadRecords::new(on_bad_record);
    let needs_both = "--from-redis needs --pattern";
    let url = options.from_redis.as_deref().context(needs_both)?;
    let pattern = options.pattern.as_ref().context(needs_both)?;
    options.check(pattern.layout)?;
    let scanner = Scanner::connect(url, pattern).await;
    let scanner = scanner.context("--from-redis")?;
    if pattern.layout == Layout::Day {
        return KeysByDay { scanner, pattern }
            .import(bad_records, sink)
            .await;
    }
    let keys = KeysByUser {
        scanner,
        pattern,
        options,
    };
    keys.import(bad_records, sink).await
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
