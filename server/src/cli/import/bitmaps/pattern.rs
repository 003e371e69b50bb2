//! How the other app names its keys, like `user:{user}:signin:{YYYY}-{MM}`.

use anyhow::ensure;
use regex::Regex;

/// A placeholder, and what stands for it in a glob and in a regular expression.
struct Field {
    name: &'static str,
    glob: &'static str,
    regex: &'static str,
}

const FIELDS: [Field; 3] = [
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
];

#[derive(Clone)]
pub(super) struct Pattern {
    /// For `SCAN`. It lets through more than the pattern does.
    pub(super) glob: String,
    regex: Regex,
}

/// What stands in one key for each placeholder.
pub(super) struct KeyParts<'k> {
    pub(super) user: &'k str,
    pub(super) year: &'k str,
    pub(super) month: Option<&'k str>,
}

impl Pattern {
    pub(super) fn parse(text: &str) -> anyhow::Result<Self> {
        let count = |placeholder: &str| text.matches(placeholder).count();
        ensure!(
            count("{user}") == 1 && count("{YYYY}") == 1 && count("{MM}") <= 1,
            "it needs {{user}} and {{YYYY}} once each, and may have {{MM}} once"
        );
        let mut glob = escape_glob(text);
        let mut regex = regex::escape(text);
        for field in FIELDS {
            let placeholder = format!("{{{}}}", field.name);
            let group = format!("(?<{}>{})", field.name, field.regex);
            glob = glob.replace(&placeholder, field.glob);
            regex = regex.replace(&regex::escape(&placeholder), &group);
        }
        let regex = Regex::new(&format!("(?s)^{regex}$"))?;
        Ok(Self { glob, regex })
    }

    pub(super) fn fits(&self, key: &[u8]) -> bool {
        self.regex.is_match(&String::from_utf8_lossy(key))
    }

    pub(super) fn split<'k>(&self, key: &'k str) -> Option<KeyParts<'k>> {
        let found = self.regex.captures(key)?;
        let part = |name: &str| found.name(name).map(|part| part.as_str());
        Some(KeyParts {
            user: part("user")?,
            year: part("YYYY")?,
            month: part("MM"),
        })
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
