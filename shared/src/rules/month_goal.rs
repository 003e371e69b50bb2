use std::{fmt, str::FromStr};

use crate::ParseError;
use crate::calendar::text_form;

/// How many of a month's days earn a prize.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MonthGoal {
    /// From 1 to 31. A shorter month cannot reach the last few.
    Days(u32),
    Full,
}

impl MonthGoal {
    fn index(self) -> u32 {
        match self {
            Self::Full => 0,
            Self::Days(days) => days,
        }
    }

    fn from_index(index: u32) -> Option<Self> {
        match index {
            0 => Some(Self::Full),
            1..=31 => Some(Self::Days(index)),
            _ => None,
        }
    }
}

impl fmt::Display for MonthGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Days(days) => days.fmt(f),
            Self::Full => f.write_str("full"),
        }
    }
}

impl FromStr for MonthGoal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse() {
            Ok(days @ 1..=31) => Ok(Self::Days(days)),
            _ if text == "full" => Ok(Self::Full),
            _ => Err(ParseError::new(text, "a number from 1 to 31, or `full`")),
        }
    }
}

text_form!(
    MonthGoal,
    "^([1-9]|[12][0-9]|3[01]|full)$",
    "7",
    "A number of checked days in a month, or `full` for every day of it that needs a check-in."
);
