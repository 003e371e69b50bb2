//! Days from another app's Redis bitmaps. It only ever reads there.

use anyhow::{Context, ensure};
use daybit_shared::{Day, Month, wire::UserId};
use redis::{AsyncConnectionConfig, RedisResult, aio::MultiplexedConnection};
use regex::Regex;

use super::{dates::When, faults::Faults, sender::Sender};
use crate::cli::progress;

/// A year and its first bit fit in 46.
const LONGEST_BITMAP: usize = 64;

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
    /// User ids may hold a colon. Without this, a key like sign:count:42:202508 is not taken for user count:42
    #[arg(long)]
    colons_in_ids: bool,
}

#[derive(Clone)]
struct Pattern {
    glob: String,
    regex: Regex,
}

impl Pattern {
    fn parse(text: &str) -> anyhow::Result<Self> {
        let counts = ["{user}", "{YYYY}", "{MM}"].map(|field| text.matches(field).count());
        ensure!(
            matches!(counts, [1, 1, 0 | 1]),
            "it needs {{user}} and {{YYYY}} once each, and may have {{MM}} once"
        );
        let (mut glob, mut regex) = (text.replace('\\', r"\\"), regex::escape(text));
        for special in ["*", "?", "[", "]"] {
            glob = glob.replace(special, &format!(r"\{special}"));
        }
        for (field, wildcard, group) in [
            ("user", "*", ".+?"),
            ("YYYY", "????", "[0-9]{4}"),
            ("MM", "*", "[0-9]{1,2}"),
        ] {
            glob = glob.replace(&format!("{{{field}}}"), wildcard);
            regex = regex.replace(&format!(r"\{{{field}\}}"), &format!("(?<{field}>{group})"));
        }
        Ok(Self {
            glob,
            regex: Regex::new(&format!("(?s)^{regex}$"))?,
        })
    }
}

/// The days of one key, and what is wrong with it.
#[derive(Default)]
struct Bitmap {
    days: Option<(UserId, Vec<Day>)>,
    fault: Option<String>,
}

struct Source<'o> {
    connection: MultiplexedConnection,
    pattern: &'o Pattern,
    options: &'o Options,
}

pub(super) async fn import(
    options: &Options,
    mut faults: Faults,
    sender: &mut Sender<'_>,
) -> anyhow::Result<()> {
    let (url, pattern) = options
        .from_redis
        .as_deref()
        .zip(options.pattern.as_ref())
        .context("--from-redis needs --pattern")?;
    let config =
        AsyncConnectionConfig::new().set_response_timeout(Some(std::time::Duration::from_secs(30)));
    let connection = async {
        redis::Client::open(url)?
            .get_multiplexed_async_connection_with_config(&config)
            .await
    };
    let mut source = Source {
        connection: connection.await.context("--from-redis")?,
        pattern,
        options,
    };

    let (bar, mut cursor) = (progress::counter("keys checked"), Some(0));
    while let Some(position) = cursor {
        for (key, bitmap) in source.page(position, &mut cursor).await? {
            bar.inc(1);
            bitmap
                .fault
                .into_iter()
                .for_each(|fault| faults.add(&key, fault));
        }
    }
    bar.finish_and_clear();
    ensure!(
        bar.position() > 0,
        "no key fits the pattern; check it, and the database number in the URL"
    );
    faults.allow_import("keys")?;

    let (bar, mut cursor) = (progress::bar("importing", bar.position()), Some(0));
    while let Some(position) = cursor {
        for (user, days) in source
            .page(position, &mut cursor)
            .await?
            .into_iter()
            .filter_map(|(_, bitmap)| bitmap.days)
        {
            for day in days {
                sender.add(&user, When::Day(day), None).await?;
            }
            bar.inc(1);
        }
    }
    Ok(())
}

impl Source<'_> {
    async fn page(
        &mut self,
        position: u64,
        next: &mut Option<u64>,
    ) -> anyhow::Result<Vec<(String, Bitmap)>> {
        let scan = redis::cmd("SCAN")
            .arg(position)
            .arg("MATCH")
            .arg(&self.pattern.glob)
            .arg("COUNT")
            .arg(1000)
            .take();
        let (position, mut keys): (u64, Vec<Vec<u8>>) =
            scan.query_async(&mut self.connection).await?;
        *next = Some(position).filter(|position| *position != 0);
        keys.retain(|key| self.pattern.regex.is_match(&String::from_utf8_lossy(key)));
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let mut pipeline = redis::pipe();
        keys.iter().fold(pipeline.ignore_errors(), |pipeline, key| {
            pipeline.getrange(key, 0, LONGEST_BITMAP as isize)
        });
        let values: Vec<RedisResult<Vec<u8>>> = pipeline.query_async(&mut self.connection).await?;
        let read = |(key, value): (&Vec<u8>, RedisResult<Vec<u8>>)| {
            let bitmap = value
                .map_err(anyhow::Error::from)
                .and_then(|bytes| self.bitmap(str::from_utf8(key)?, &bytes));
            let bitmap = bitmap.unwrap_or_else(|fault| Bitmap {
                fault: Some(fault.to_string()),
                ..Bitmap::default()
            });
            (String::from_utf8_lossy(key).into(), bitmap)
        };
        Ok(keys.iter().zip(values).map(read).collect())
    }

    fn bitmap(&self, key: &str, bytes: &[u8]) -> anyhow::Result<Bitmap> {
        ensure!(
            bytes.len() <= LONGEST_BITMAP,
            "it is too long to be a bitmap of days"
        );
        let fields = self
            .pattern
            .regex
            .captures(key)
            .context("it does not fit the pattern")?;
        ensure!(
            self.options.colons_in_ids || !fields["user"].contains(':'),
            "it may be another kind of key. If the user id really holds a colon, pass --colons-in-ids"
        );
        let month = fields
            .name("MM")
            .map(|month| month.as_str().parse())
            .transpose()?;
        let first = Month::new(fields["YYYY"].parse()?, month.unwrap_or(1))
            .context("it names no month from 1970 on")?;
        let (first_day, last_day) = (
            first.first_day(),
            first.plus(if month.is_some() { 0 } else { 11 }).last_day(),
        );

        let bits = (0..bytes.len() as i64 * 8)
            .filter(|bit| bytes[*bit as usize / 8] & (0x80 >> (bit % 8)) != 0);
        let (first_bit, last_bit) = (
            i64::from(self.options.first_bit),
            i64::from(self.options.first_bit) + last_day.days_since(first_day),
        );
        let (possible, impossible): (Vec<_>, Vec<_>) =
            bits.partition(|bit| (first_bit..=last_bit).contains(bit));
        let fault = impossible.first().map(|bit| {
            let period = if month.is_some() {
                first.to_string()
            } else {
                first.year().to_string()
            };
            let hint = match self.options.first_bit {
                0 => {
                    "If the days were written at offset `day` and not `day - 1`, pass --first-bit 1"
                }
                _ => "If the days were written at offset `day - 1`, leave out --first-bit 1",
            };
            format!(
                "bit {bit} would be day {} of {period}, which is impossible. {hint}",
                bit + 1 - first_bit
            )
        });
        let days = possible
            .into_iter()
            .map(|bit| first_day.plus(bit - first_bit))
            .collect();
        Ok(Bitmap {
            days: Some((fields["user"].parse()?, days)),
            fault,
        })
    }
}
