use std::fmt::Display;

/// Enough to see the pattern, without burying the summary.
pub(super) const MOST_SHOWN: u64 = 20;

/// The rows or keys of a source that cannot be imported.
pub(super) struct Faults {
    are_skipped: bool,
    count: u64,
}

impl Faults {
    pub(super) fn new(are_skipped: bool) -> Self {
        Self {
            are_skipped,
            count: 0,
        }
    }

    pub(super) fn add(&mut self, place: impl Display, fault: impl Display) {
        self.count += 1;
        if self.count <= MOST_SHOWN {
            // It quotes the source, which must not reach the terminal as commands.
            eprintln!(
                "{}",
                format!("{place}: {fault}").replace(char::is_control, "?")
            );
        }
    }

    /// Whether the import may go on. `things` names what was counted.
    pub(super) fn allow_import(self, things: &str) -> anyhow::Result<()> {
        match self.count {
            0 => {}
            count if self.are_skipped => eprintln!("skipped bad {things}: {count}"),
            count => anyhow::bail!(
                "bad {things}: {count}. Nothing was imported. Mend them, or pass --skip-bad-rows"
            ),
        }
        Ok(())
    }
}
