//! How the other app names its keys, like `user:{user}:signin:{YYYY}-{MM}`.

use std::num::ParseIntError;

use anyhow::{Context, bail};
use daybit_shared::{Day, Month};
use regex::{Captures, Regex};

/// A placeholder, and what stands for it in a glob and in a regular expression.
struct Field {
    name: &'static str,
    glob: &'static str,
    regex: &'static str,
}

const FIELDS: [Field; 4] = [
    Field {
        name: "user",
        glob: "*",
        regex: ".+?",
    },
    Field {
        name: "YYYY",
        glob: "????",
        regex: "[0-9]{4}",
    },
    Field {
        name: "MM",
        glob: "*",
        regex: "[0-9]{1,2}",
    },
    Field {
        name: "DD",
        glob: "*",
        regex: "[0-9]{1,2}",
    },
];

impl Field {
    fn regex_in(&self, pattern: &str) -> &'static str {
        // Otherwise 2025111 could be a day of January or of November.
        let touch = pattern.contains("{MM}{DD}") || pattern.contains("{DD}{MM}");
        if touch && matches!(self.name, "MM" | "DD") {
            "[0-9]{2}"
        } else {
            self.regex
        }
    }
}

/// Spring's default serialiser writes this before a key, and then two bytes of length.
const JAVA_STRING: &[u8] = b"\xac\xed\x00\x05t";

/// What one key stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    UserAndMonth,
    UserAndYear,
    User,
    /// Its offsets are user ids.
    Day,
}

#[derive(Clone)]
pub(crate) struct Pattern {
    pub(super) layout: Layout,
    /// For `SCAN`. It lets through more than the pattern does.
    pub(super) glob: String,
    regex: Regex,
}

/// What stands in one key for each placeholder.
pub(super) struct KeyParts<'k>(Captures<'k>);

impl<'k> KeyParts<'k> {
    pub(super) fn user(&self) -> &'k str {
        self.0.name("user").map_or("", |part| part.as_str())
    }

    /// January if the key names only a year.
    pub(super) fn month(&self) -> anyhow::Result<Month> {
        let month = Month::new(self.0["YYYY"].parse()?, self.number("MM")?);
        month.context("it names no month from 1970 on")
    }

    pub(super) fn day(&self) -> anyhow::Result<Day> {
        let day = Day::new(
            self.0["YYYY"].parse()?,
            self.number("MM")?,
            self.number("DD")?,
        );
        day.context("it names no day from 1970 on")
    }

    fn number(&self, name: &str) -> Result<u32, ParseIntError> {
        self.0
            .name(name)
            .map_or(Ok(1), |part| part.as_str().parse())
    }
}

impl Pattern {
    pub(crate) fn parse(text: &str) -> anyhow::Result<Self> {
        let counts = FIELDS.map(|field| text.matches(&format!("{{{}}}", field.name)).count());
        let layout = match counts {
            [1, 1, 1, 0] => Layout::UserAndMonth,
            [1, 1, 0, 0] => Layout::UserAndYear,
            [1, 0, 0, 0] => Layout::User,
            [0, 1, 1, 1] => Layout::Day,
            _ => bail!(
                "it needs {{user}}, alone or with {{YYYY}} and perhaps {{MM}}; or else {{YYYY}}, \
                 {{MM}} and {{DD}}. Each comes once"
            ),
        };
        // A serialiser may have put something before the key.
        let mut glob = format!("*{}", escape_glob(text));
        let mut regex = regex::escape(text);
        for field in FIELDS {
            let placeholder = format!("{{{}}}", field.name);
            let group = format!("(?<{}>{})", field.name, field.regex_in(text));
            glob = glob.replace(&placeholder, field.glob);
            regex = regex.replace(&regex::escape(&placeholder), &group);
        }
        let regex = Regex::new(&format!("(?s)^{regex}$"))?;
        Ok(Self {
            layout,
            glob,
            regex,
        })
    }

    pub(super) fn fits(&self, key: &[u8]) -> bool {
        self.regex.is_match(&String::from_utf8_lossy(name_of(key)))
    }

    pub(super) fn split<'k>(&self, key: &'k [u8]) -> anyhow::Result<KeyParts<'k>> {
        let found = self.regex.captures(str::from_utf8(name_of(key))?);
        found.map(KeyParts).context("it does not fit the pattern")
    }
}

/// The key without the prefix that Java's serialiser adds.
pub(super) fn name_of(key: &[u8]) -> &[u8] {
    let serialised = key.strip_prefix(JAVA_STRING);
    match serialised.and_then(<[u8]>::split_first_chunk) {
        Some((length, name)) if usize::from(u16::from_be_bytes(*length)) == name.len() => name,
        _ => key,
    }
}

fn escape_glob(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if r"\*?[]".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}
