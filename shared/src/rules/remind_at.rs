//! A user's own choice of when to be reminded.

use std::{fmt, str::FromStr};

use crate::calendar::text_form;
use crate::{ParseError, TimeOfDay};

/// A user's own choice, for every track that has reminders.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RemindAt {
    Off,
    Time(TimeOfDay),
}

impl RemindAt {
    /// 0 is off, and the minutes of the day follow.
    pub fn from_index(index: u32) -> Option<Self> {
        match index.checked_sub(1) {
            Some(minutes) => TimeOfDay::from_index(minutes).map(Self::Time),
            None => Some(Self::Off),
        }
    }

    pub fn index(self) -> u32 {
        match self {
            Self::Off => 0,
            Self::Time(time) => time.index() + 1,
        }
    }
}

impl fmt::Display for RemindAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Off => f.write_str("off"),
            Self::Time(time) => time.fmt(f),
        }
    }
}

impl FromStr for RemindAt {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text == "off" {
            return Ok(Self::Off);
        }
        let time = text.parse().map(Self::Time);
        time.map_err(|_| ParseError::new(text, "`off` or a time from 00:00 to 23:59"))
    }
}

text_form!(
    RemindAt,
    "^(off|([01][0-9]|2[0-3]):[0-5][0-9])$",
    "07:30",
    "When to remind a user, on their own clock, or `off` for never."
);
