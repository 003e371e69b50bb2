use std::fmt::Display;

use anyhow::bail;

/// Enough to see the pattern, without burying the summary.
const MOST_SHOWN: u64 = 20;

/// What to do about a source that has faults.
#[derive(Clone, Copy)]
pub enum OnFault {
    ImportNothing,
    ImportTheRest,
}

/// The rows or keys of a source that cannot be imported.
pub(crate) struct Faults {
    on_fault: OnFault,
    count: u64,
    /// Held back, so that the account of how the source was read comes first.
    first_few: Vec<String>,
}

impl Faults {
    pub(crate) fn new(on_fault: OnFault) -> Self {
        Self {
            on_fault,
            count: 0,
            first_few: Vec::new(),
        }
    }

    pub(crate) fn are_skipped(&self) -> bool {
        matches!(self.on_fault, OnFault::ImportTheRest)
    }

    pub(crate) fn add(&mut self, place: impl Display, fault: impl Display) {
        self.count += 1;
        if self.count <= MOST_SHOWN {
            // It quotes the source, which must not reach the terminal as commands.
            let message = format!("{place}: {fault}").replace(char::is_control, "?");
            self.first_few.push(message);
        }
    }

    /// Whether the import may go on. `things` names what was counted.
    pub(crate) fn allow_import(self, things: &str) -> anyhow::Result<()> {
        for message in &self.first_few {
            eprintln!("{message}");
        }
        let count = self.count;
        if count == 0 {
            return Ok(());
        }
        match self.on_fault {
            OnFault::ImportNothing => bail!(
                "bad {things}: {count}. Nothing was imported. Mend them, or pass --skip-bad-rows"
            ),
            OnFault::ImportTheRest => eprintln!("skipped bad {things}: {count}"),
        }
        Ok(())
    }
}
