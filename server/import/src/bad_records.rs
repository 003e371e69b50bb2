//! The rows or keys of a source that cannot be imported.

use std::fmt::Display;

use anyhow::bail;

use crate::flag::FlagName;
use crate::phrase::{Phrase, say};
use crate::question::{Answer, MOST_LISTED, Question};

/// Counts them, and keeps the first few messages.
#[derive(Default)]
pub(crate) struct BadRecords {
    count: u64,
    first_few: Vec<String>,
}

/// What a source consists of.
#[derive(Clone, Copy)]
pub(crate) enum Records {
    Rows,
    Keys,
}

impl BadRecords {
    pub(crate) fn add(&mut self, place: impl Display, problem: impl Display) {
        self.count += 1;
        if self.first_few.len() < MOST_LISTED {
            // The message quotes the source, whose control characters could drive the terminal.
            let message = format!("{place}: {problem}").replace(char::is_control, "?");
            self.first_few.push(message);
        }
    }

    /// Fails if there are bad records, for a source that has no good one.
    pub(crate) fn require_none(&self) -> anyhow::Result<()> {
        if self.count > 0 {
            bail!("every row is bad:\n    {}", self.first_few.join("\n    "));
        }
        Ok(())
    }

    /// Asks whether to leave them out, unless that is settled. Returns lines for the summary.
    pub(crate) fn leave_out(
        self,
        records: Records,
        is_allowed: bool,
    ) -> Result<Vec<Phrase>, Question> {
        let Self { count, first_few } = self;
        let (things, chinese_things) = match records {
            Records::Rows => ("rows", "行"),
            Records::Keys => ("keys", "键"),
        };
        if count == 0 {
            return Ok(Vec::new());
        }
        if is_allowed {
            let mut lines = Vec::from_iter(first_few.into_iter().map(Phrase::verbatim));
            lines.push(say!(
                "skipped bad {things}: {count}",
                "已跳过有问题的{chinese_things}：{count}"
            ));
            return Ok(lines);
        }
        let text = say!(
            "Bad {things}: {count}. You can mend them, or leave them out.",
            "有问题的{chinese_things}：{count}。可以先修正，也可以跳过它们。"
        );
        let skip = Answer::new(
            FlagName::SkipBadRows.with(""),
            say!("Import the rest", "导入其余部分"),
        );
        Err(Question {
            evidence: first_few,
            ..Question::new(text, [skip])
        })
    }
}
