//! What the configuration file has said so far of each track, item and offer.

use std::collections::BTreeMap;

use serde_json::Value;

use super::rule_set::{Part, parts_of};
use super::version::{Origin, RuleVersion};

/// Each part's texts, oldest first.
#[derive(Default)]
pub(super) struct FileHistory(BTreeMap<Part, Vec<Value>>);

/// How a file's text for one part compares with those that have been applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextAge {
    Latest,
    /// It was applied once, and another has been applied since.
    Older,
    New,
}

impl FileHistory {
    /// Takes the versions in their order.
    pub(super) fn add(&mut self, version: &RuleVersion) {
        let keys = match (&version.file_keys, version.by) {
            (Some(applied), _) => applied,
            // In release 0.2 the file replaced the whole subject, and so did its absence.
            (None, Origin::File | Origin::LeftFile) => {
                let stays = parts_of(version.subject, &version.keys);
                let is_in_file =
                    |part: &Part| version.by == Origin::File && stays.contains_key(part);
                self.0
                    .retain(|part, _| part.subject() != version.subject || is_in_file(part));
                if version.by == Origin::LeftFile {
                    return;
                }
                &version.keys
            }
            _ => return,
        };
        for (part, text) in parts_of(version.subject, keys) {
            self.0.entry(part).or_default().push(text);
        }
    }

    pub(super) fn latest(&self, part: &Part) -> Option<&Value> {
        self.0.get(part)?.last()
    }

    pub(super) fn age_of(&self, part: &Part, text: &Value) -> TextAge {
        match self.0.get(part) {
            Some(texts) if texts.last() == Some(text) => TextAge::Latest,
            Some(texts) if texts.contains(text) => TextAge::Older,
            _ => TextAge::New,
        }
    }
}
