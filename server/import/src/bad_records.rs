//! The rows or keys of a source that cannot be imported.

use std::fmt::Display;

use anyhow::bail;

/// Enough to see the pattern, without burying the summary.
const MOST_SHOWN: u64 = 20;

/// What to do when a row or a key cannot be imported.
#[derive(Clone, Copy)]
pub enum OnBadRecord {
    /// Stop after the first pass.
    ImportNothing,
    /// Leave it out.
    ImportTheRest,
}

/// Counts them, and keeps the first few messages.
pub(crate) struct BadRecords {
    on_bad_record: OnBadRecord,
    count: u64,
    /// Printed only at the end, so that the summary of how the source was read comes first.
    first_few: Vec<String>,
}

impl BadRecords {
    pub(crate) fn new(on_bad_record: OnBadRecord) -> Self {
        Self {
            on_bad_record,
            count: 0,
            first_few: Vec::new(),
        }
    }

    pub(crate) fn are_skipped(&self) -> bool {
        matches!(self.on_bad_record, OnBadRecord::ImportTheRest)
    }

    pub(crate) fn add(&mut self, place: impl Display, problem: impl Display) {
        self.count += 1;
        if self.count <= MOST_SHOWN {
            // The message quotes the source, whose control characters could drive the terminal.
            let message = format!("{place}: {problem}").replace(char::is_control, "?");
            self.first_few.push(message);
        }
    }

    /// Prints the messages, and fails if the import must stop. `things` is "rows" or "keys".
    pub(crate) fn allow_import(self, things: &str) -> anyhow::Result<()> {
        for message in &self.first_few {
            eprintln!("{message}");
        }
        let count = self.count;
        if count == 0 {
            return Ok(());
        }
        match self.on_bad_record {
            OnBadRecord::ImportNothing => bail!(
                "bad {things}: {count}. Nothing was imported. Mend them, or pass --skip-bad-rows"
            ),
            OnBadRecord::ImportTheRest => eprintln!("skipped bad {things}: {count}"),
        }
        Ok(())
    }
}
