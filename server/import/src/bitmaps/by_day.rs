//! Keys that each hold one day, with user ids as their offsets.

use std::collections::BTreeMap;

use anyhow::ensure;
use daybit_shared::Day;

use super::scan::{Entry, Scanner};
use super::{bitmap::set_bits, pattern::Pattern, require_keys};
use crate::bad_records::{BadRecords, Records};
use crate::phrase::{Phrase, say};
use crate::progress;
use crate::sink::{DaySink, SourceDay};

/// Enough to tell a bitmap from the other things that apps keep under such keys.
const BYTES_LOOKED_AT: usize = 24;
const BYTES_PER_READ: usize = 1 << 20;

pub(super) struct KeysByDay<'o> {
    pub(super) scanner: Scanner<'o>,
    pub(super) pattern: &'o Pattern,
}

impl KeysByDay<'_> {
    /// Returns the summary.
    pub(super) async fn import(
        mut self,
        skips_bad_keys: bool,
        sink: &mut impl DaySink,
    ) -> anyhow::Result<Vec<Phrase>> {
        let mut bad_keys = BadRecords::default();
        let mut key_count = 0;
        let mut days = BTreeMap::new();
        while let Some(entries) = self.scanner.next_page(BYTES_LOOKED_AT).await? {
            for entry in entries {
                key_count += 1;
                match self.day_of(&entry) {
                    Ok(day) => {
                        days.insert(entry.key, day);
                    }
                    Err(problem) => bad_keys.add(entry.name(), problem),
                }
            }
        }
        require_keys(key_count)?;
        let mut summary = vec![say!(
            "keys read: {key_count}. Each is one day, and its offsets are user ids",
            "已读取 {key_count} 个键。每个键是一天，偏移量是用户 ID"
        )];
        summary.extend(bad_keys.leave_out(Records::Keys, skips_bad_keys)?);
        let bar = progress::bar("reading", days.len() as u64);
        for (key, day) in days {
            self.send(key, day, sink).await?;
            bar.inc(1);
        }
        Ok(summary)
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

    async fn send(
        &mut self,
        key: Vec<u8>,
        day: Day,
        sink: &mut impl DaySink,
    ) -> anyhow::Result<()> {
        let day = SourceDay::checked(day);
        for first_byte in (0..).step_by(BYTES_PER_READ) {
            let range = first_byte..first_byte + BYTES_PER_READ;
            let mut entries = self.scanner.read(vec![key.clone()], range).await?;
            let bytes = entries.remove(0).value?;
            for bit in set_bits(&bytes) {
                let id = first_byte as i64 * 8 + bit;
                sink.add(&id.to_string().parse()?, &day)?;
            }
            if bytes.len() < BYTES_PER_READ {
                break;
            }
        }
        Ok(())
    }
}
