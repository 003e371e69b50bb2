//! Keys that each hold one user's days.

use super::bitmap::{Bitmap, longest_bitmap};
use super::pattern::{Layout, Pattern};
use super::{require_keys, scan::Scanner};
use crate::bad_records::{BadRecords, Records};
use crate::flag::FlagName;
use crate::options::BitmapOptions;
use crate::phrase::{Phrase, say};
use crate::progress;
use crate::question::{Answer, Question};
use crate::sink::{DaySink, SourceDay};

pub(super) struct KeysByUser<'o> {
    pub(super) scanner: Scanner<'o>,
    pub(super) pattern: &'o Pattern,
    pub(super) options: &'o BitmapOptions,
}

#[derive(Default)]
struct FirstPass {
    key_count: u64,
    has_days: bool,
    has_bit_0: bool,
    has_bit_after_last: bool,
    bad_keys: BadRecords,
}

impl KeysByUser<'_> {
    /// Returns the summary.
    pub(super) async fn import(
        mut self,
        skips_bad_keys: bool,
        sink: &mut impl DaySink,
    ) -> anyhow::Result<Vec<Phrase>> {
        let found = self.check().await?;
        let key_count = found.key_count;
        require_keys(key_count)?;
        if self.options.first_bit.is_none() && found.has_days && !found.has_bit_0 {
            return Err(self.which_first_bit(&found).into());
        }
        let first_bit = self.options.first_bit.unwrap_or_default();
        let Phrase { english, chinese } = self.first_day();
        let mut summary = vec![say!(
            "keys read: {key_count}. Each is one user's, and bit {first_bit} is {english}",
            "已读取 {key_count} 个键。每个键属于一位用户，第 {first_bit} 位是{chinese}"
        )];
        summary.extend(found.bad_keys.leave_out(Records::Keys, skips_bad_keys)?);
        self.send(key_count, sink).await?;
        Ok(summary)
    }

    async fn check(&mut self) -> anyhow::Result<FirstPass> {
        let bar = progress::counter("keys checked");
        let mut found = FirstPass::default();
        while let Some(entries) = self.scanner.next_page(self.bytes_to_read()).await? {
            for entry in entries {
                let key = entry.name();
                match Bitmap::read(entry, self.pattern, self.options) {
                    Ok(bitmap) => {
                        found.has_days |= !bitmap.days.is_empty() || bitmap.has_bit_after_last;
                        found.has_bit_0 |= bitmap.has_bit_0;
                        found.has_bit_after_last |= bitmap.has_bit_after_last;
                        if let Some(problem) = bitmap.impossible_bit {
                            found.bad_keys.add(key, problem);
                        }
                    }
                    Err(problem) => found.bad_keys.add(key, problem),
                }
                found.key_count += 1;
                bar.inc(1);
            }
        }
        Ok(found)
    }

    fn first_day(&self) -> Phrase {
        match (self.options.first_day, self.pattern.layout) {
            (Some(day), _) => Phrase::verbatim(day),
            (None, Layout::UserAndYear) => say!("1 January", "1 月 1 日"),
            (None, _) => say!("the first of the month", "每月 1 日"),
        }
    }

    fn which_first_bit(&self, found: &FirstPass) -> Question {
        let Phrase { english, chinese } = self.first_day();
        let text = say!(
            "No key has bit 0 set, so the app may count from 1. Which bit is {english}?",
            "没有任何键的第 0 位被置位，原应用可能从 1 开始计数。哪一位是{chinese}？"
        );
        let from_0 = say!("It wrote SETBIT key day-1", "写入方式为 SETBIT key day-1");
        let from_1 = say!("It wrote SETBIT key day", "写入方式为 SETBIT key day");
        let mut answers = vec![Answer::new(FlagName::FirstBit.with(1), from_1)];
        // Counted from 0, that bit would be a day such as 32 January.
        if !found.has_bit_after_last {
            answers.insert(0, Answer::new(FlagName::FirstBit.with(0), from_0));
        }
        Question::new(text, answers)
    }

    async fn send(&mut self, key_count: u64, sink: &mut impl DaySink) -> anyhow::Result<()> {
        let bar = progress::bar("reading", key_count);
        self.scanner.rewind();
        while let Some(entries) = self.scanner.next_page(self.bytes_to_read()).await? {
            for entry in entries {
                let Ok(bitmap) = Bitmap::read(entry, self.pattern, self.options) else {
                    continue;
                };
                for day in bitmap.days {
                    sink.add(&bitmap.user, &SourceDay::checked(day))?;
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
