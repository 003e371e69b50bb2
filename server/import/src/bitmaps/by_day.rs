//! Keys that each hold one day, with user ids as their offsets.

use std::collections::BTreeMap;

use anyhow::ensure;
use daybit_shared::{Day, wire::UserId};

use super::scan::{Entry, Scanner};
use super::{bitmap::set_bits, pattern::Pattern, require_keys};
use crate::bad_records::BadRecords;
use crate::progress;
use crate::sink::{DaySink, SourceDay};

/// Enough to tell a bitmap from the other things that apps keep under such keys.
const BYTES_LOOKED_AT: usize = 24;
const BYTES_PER_ROUND: usize = 8 << 20;

pub(super) struct KeysByDay<'o> {
    pub(super) scanner: Scanner<'o>,
    pub(super) pattern: &'o Pattern,
}

/// A range of bytes from one day's key. Each bit is a user.
struct Chunk {
    day: Day,
    bytes: Vec<u8>,
}

impl KeysByDay<'_> {
    pub(super) async fn import(
        mut self,
        mut bad_records: BadRecords,
        sink: &mut impl DaySink,
    ) -> anyhow::Result<()> {
        let mut key_count = 0;
        let mut days = BTreeMap::new();
        while let Some(entries) = self.scanner.next_page(BYTES_LOOKED_AT).await? {
            for entry in entries {
                key_count += 1;
                match self.day_of(&entry) {
                    Ok(day) => {
                        days.insert(entry.key, day);
                    }
                    Err(problem) => bad_records.add(entry.name(), problem),
                }
            }
        }
        require_keys(key_count)?;
        eprintln!("keys read: {key_count}. Each is one day, and its offsets are user ids");
        bad_records.allow_import("keys")?;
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

    /// Reads the same range of bytes from every key, and then the next range. That way all of a
    /// user's days reach the sink together.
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
            let mut chunks = Vec::new();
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
                chunks.push(Chunk { day, bytes });
            }
            send_chunks(first_byte, &chunks, sink).await?;
            first_byte += length;
            bar.inc(length as u64 * 8);
        }
        Ok(())
    }
}

async fn send_chunks(
    first_byte: usize,
    chunks: &[Chunk],
    sink: &mut impl DaySink,
) -> anyhow::Result<()> {
    let longest = chunks.iter().map(|chunk| chunk.bytes.len()).max();
    for index in 0..longest.unwrap_or_default() {
        let first_id = (first_byte + index) as i64 * 8;
        for Chunk { day, bytes } in chunks {
            let Some(&byte @ 1..) = bytes.get(index) else {
                continue;
            };
            for bit in set_bits(&[byte]) {
                let user: UserId = (first_id + bit).to_string().parse()?;
                sink.add(&user, SourceDay::checked(*day)).await?;
            }
        }
    }
    Ok(())
}
