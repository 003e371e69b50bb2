//! Keys that each hold one user's days.

use super::bitmap::{Bitmap, longest_bitmap};
use super::pattern::{Layout, Pattern};
use super::{BitmapOptions, require_keys, scan::Scanner};
use crate::bad_records::BadRecords;
use crate::progress;
use crate::sink::{DaySink, SourceDay};

pub(super) struct KeysByUser<'o> {
    pub(super) scanner: Scanner<'o>,
    pub(super) pattern: &'o Pattern,
    pub(super) options: &'o BitmapOptions,
}

#[derive(Default)]
struct FirstPass {
    key_count: u64,
    has_bit_0: bool,
}

impl KeysByUser<'_> {
    pub(super) async fn import(
        mut self,
        mut bad_records: BadRecords,
        sink: &mut impl DaySink,
    ) -> anyhow::Result<()> {
        let found = self.check(&mut bad_records).await?;
        require_keys(found.key_count)?;
        self.print_summary(&found);
        bad_records.allow_import("keys")?;
        self.send(found.key_count, sink).await
    }

    async fn check(&mut self, bad_records: &mut BadRecords) -> anyhow::Result<FirstPass> {
        let bar = progress::counter("keys checked");
        let mut found = FirstPass::default();
        while let Some(entries) = self.scanner.next_page(self.bytes_to_read()).await? {
            for entry in entries {
                let key = entry.name();
                match Bitmap::read(entry, self.pattern, self.options) {
                    Ok(bitmap) => {
                        found.has_bit_0 |= bitmap.has_bit_0;
                        if let Some(problem) = bitmap.impossible_bit {
                            bad_records.add(key, problem);
                        }
                    }
                    Err(problem) => bad_records.add(key, problem),
                }
                found.key_count += 1;
                bar.inc(1);
            }
        }
        Ok(found)
    }

    fn print_summary(&self, found: &FirstPass) {
        let first_day = match (self.options.first_day, self.pattern.layout) {
            (Some(day), _) => day.to_string(),
            (None, Layout::UserAndYear) => "1 January".into(),
            (None, _) => "the first of the month".into(),
        };
        let key_count = found.key_count;
        let first_bit = self.options.first_bit.unwrap_or_default();
        eprintln!("keys read: {key_count}. Each is one user's, and bit {first_bit} is {first_day}");
        if self.options.first_bit.is_none() && !found.has_bit_0 {
            eprintln!(
                "warning: no key has bit 0 set. If the app wrote {first_day} at offset 1, every \
                 day comes out one too late; then pass --first-bit 1, and otherwise --first-bit 0"
            );
        }
    }

    async fn send(&mut self, key_count: u64, sink: &mut impl DaySink) -> anyhow::Result<()> {
        let bar = progress::bar("importing", key_count);
        self.scanner.rewind();
        while let Some(entries) = self.scanner.next_page(self.bytes_to_read()).await? {
            for entry in entries {
                let Ok(bitmap) = Bitmap::read(entry, self.pattern, self.options) else {
                    continue;
                };
                for day in bitmap.days {
                    sink.add(&bitmap.user, SourceDay::checked(day)).await?;
                }
                bar.inc(1);
            }
        }
        Ok(())
    }

    /// One byte more than a bitmap may have, so that a longer value is noticed.
    fn bytes_to_read(&self) -> usize {
        longest_bitmap(self.pattern.layout) + 1
    }
}
