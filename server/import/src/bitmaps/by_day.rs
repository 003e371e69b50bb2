//! Keys that each hold one day, with user ids as their offsets.

use std::collections::BTreeMap;

use anyhow::ensure;
use daybit_shared::{Day, wire::UserId};

use super::scan::{Entry, Scanner};
use super::{bitmap::set_bits, pattern::Pattern, require_keys};
use crate::faults::Faults;
use crate::progress;
use crate::sink::{DaySink, MarkedDay};

/// Enough to tell a bitmap from the other things that apps keep under such keys.
const BYTES_LOOKED_AT: usize = 24;
const BYTES_PER_ROUND: usize = 8 << 20;

pub(super) struct KeysByDay<'o> {
    pub(super) scanner: Scanner<'o>,
    pub(super) pattern: &'o Pattern,
}

/// The same stretch of users, in one day's key.
struct Stretch {
    day: Day,
    bytes: Vec<u8>,
}

impl KeysByDay<'_> {
    pub(super) async fn import(
        mut self,
        mut faults: Faults,
        sink: &mut impl DaySink,
    ) -> anyhow::Result<()> {
        let mut key_count = 0;
        let mut days = BTreeMap::new();
        while let Some(entries) = self.scanner.next_page(BYTES_LOOKED_AT).await? {
            for entry in entries {
                key_count += 1;
                match self.day_of(&entry) {
                    Ok(day) => drop(days.insert(entry.key, day)),
                    Err(fault) => faults.add(entry.name(), fault),
                }
            }
        }
        require_keys(key_count)?;
        eprintln!("keys read: {key_count}. Each is one day, and its offsets are user ids");
        faults.allow_import("keys")?;
        self.send(days, sink).await
    }

    fn day_of(&self, entry: &Entry) -> anyhow::Result<Day> {
        let start = entry.value.as_ref().map_err(Clone::clone)?;
        ensure!(
            !start.starts_with(b"HYLL"),
            "it is a HyperLogLog, which knows how many users there were, but not who"
        );
        let is_number = start.len() > 1 && start.iter().all(u8::is_ascii_digit);
        ensure!(!is_number, "it is a counter, and not a bitmap");
        self.pattern.split(&entry.key)?.day()
    }

    /// Reads across the keys, so that each user's days go out together.
    async fn send(
        &mut self,
        mut days: BTreeMap<Vec<u8>, Day>,
        sink: &mut impl DaySink,
    ) -> anyhow::Result<()> {
        let bar = progress::counter("user ids read");
        let mut first_byte = 0;
        while !days.is_empty() {
            let length = BYTES_PER_ROUND.div_ceil(days.len());
            let keys = days.keys().cloned().collect();
            let mut stretches = Vec::new();
            for entry in self
                .scanner
                .read(keys, first_byte..first_byte + length)
                .await?
            {
                let bytes = entry.value?;
                let day = days[&entry.key];
                if bytes.len() < length {
                    days.remove(&entry.key);
                }
                stretches.push(Stretch { day, bytes });
            }
            send_stretches(first_byte, &stretches, sink).await?;
            first_byte += length;
            bar.inc(length as u64 * 8);
        }
        Ok(())
    }
}

async fn send_stretches(
    first_byte: usize,
    stretches: &[Stretch],
    sink: &mut impl DaySink,
) -> anyhow::Result<()> {
    let longest = stretches.iter().map(|stretch| stretch.bytes.len()).max();
    for place in 0..longest.unwrap_or_default() {
        let first_id = (first_byte + place) as i64 * 8;
        for Stretch { day, bytes } in stretches {
            let Some(&byte @ 1..) = bytes.get(place) else {
                continue;
            };
            for bit in set_bits(&[byte]) {
                let user: UserId = (first_id + bit).to_string().parse()?;
                sink.add(&user, MarkedDay::checked(*day)).await?;
            }
        }
    }
    Ok(())
}
