//! The flags that answer questions.

use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// The flags of `daybit import` that a question can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub(crate) enum FlagName {
    AtLeast,
    Column,
    DateColumn,
    DateOrder,
    DecimalMark,
    Encoding,
    FirstBit,
    Ids,
    IgnoreColumn,
    Month,
    Sheet,
    SkipBadRows,
    User,
    UserColumn,
    ValueColumn,
    Values,
    Where,
    ZoneColumn,
}

/// A flag with its value. It is displayed as a shell needs it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flag {
    pub(crate) name: FlagName,
    /// Empty for a flag that takes none.
    pub(crate) value: String,
}

impl FlagName {
    pub(crate) fn with(self, value: impl ToString) -> Flag {
        Flag {
            name: self,
            value: value.to_string(),
        }
    }
}

impl Flag {
    /// The flags as a part of a command line.
    pub fn join(flags: &[Self]) -> String {
        Vec::from_iter(flags.iter().map(Self::to_string)).join(" ")
    }
}

impl fmt::Display for FlagName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.to_possible_value().expect("no variant is skipped");
        write!(f, "--{}", name.get_name())
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value } = self;
        if value.is_empty() {
            return write!(f, "{name}");
        }
        // After a space, a value that starts with a dash would be taken for another flag.
        let gap = if value.starts_with('-') { '=' } else { ' ' };
        let is_plain = |letter: char| letter.is_alphanumeric() || "_-=.:/".contains(letter);
        if value.chars().all(is_plain) && !value.starts_with('=') {
            write!(f, "{name}{gap}{value}")
        } else {
            write!(f, "{name}{gap}'{}'", value.replace('\'', r"'\''"))
        }
    }
}
