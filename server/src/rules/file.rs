//! Applies the configuration file to the rules, which the database owns.
//!
//! The file applies a track, an item or an offer only when its text for that one has changed. So it
//! never undoes an edit by staff just by being read again.

use std::sync::MutexGuard;

use daybit_shared::Rules;
use serde_json::Value;

use super::RuleStore;
use super::book::Rulebook;
use super::default_clock::ClockKeys;
use super::file_history::TextAge;
use super::keys::{Keys, to_keys};
use super::rule_set::{Part, RuleSet, with_entries};
use super::version::{Draft, Origin, Subject};
use crate::support::actor::Actor;
use crate::support::error::Result;

/// The rules in a configuration file. The default is that of a server that has no file.
#[derive(Clone, Default)]
pub(crate) struct FileRules {
    pub(crate) set: RuleSet,
    pub(crate) clock: Option<ClockKeys>,
}

/// Why the file is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// A server may start with a file that was not brought up to date, so an older text is skipped.
    Start,
    /// The operator has asked for it, so an older text is meant.
    Reload,
}

impl RuleStore {
    pub(crate) async fn apply_file(&self, file: &FileRules, occasion: Occasion) -> Result<()> {
        self.store(|book| Ok(drafts_of(file, book, occasion)))
            .await?;
        *self.file() = file.clone();
        for part in self.older_in_file() {
            tracing::warn!(
                part,
                "not applied, because a newer text has been. To go back to this one, send SIGHUP"
            );
        }
        Ok(())
    }

    /// The parts of this server's file whose text has been replaced by that of a later file.
    pub(crate) fn older_in_file(&self) -> Vec<String> {
        let book = self.book();
        let mut parts = self.file().set.parts();
        parts.retain(|part, text| book.file_history.age_of(part, text) == TextAge::Older);
        parts.keys().map(Part::to_string).collect()
    }

    pub(super) fn file(&self) -> MutexGuard<'_, FileRules> {
        self.file.lock().expect("no holder of the lock can panic")
    }
}

pub(super) fn drafts_of(file: &FileRules, book: &Rulebook, occasion: Occasion) -> Vec<Draft> {
    let draft = |subject, keys, file_keys| Draft {
        file_keys: Some(file_keys),
        ..Draft::new(subject, Origin::File.used_by(Actor::Server), keys)
    };
    let mut drafts = Vec::from_iter(clock_draft(file, book));
    let mut entries = Keys::new();
    for (part, text) in file.set.parts() {
        match book.file_history.age_of(&part, &text) {
            TextAge::Latest => continue,
            TextAge::Older if occasion == Occasion::Start => continue,
            TextAge::Older | TextAge::New => {}
        }
        match &part {
            Part::Track(track) => {
                let said_before = book.file_history.latest(&part).and_then(Value::as_object);
                let said_now = &file.set.tracks[track];
                let keys = overlaid(book.keys_of(part.subject()), said_before, said_now);
                drafts.push(draft(part.subject(), keys, said_now.clone()));
            }
            Part::Entry { table, id } => entries.entry(table).or_insert(Value::Null)[id] = text,
        }
    }
    if !entries.is_empty() {
        let keys = with_entries(book.keys_of(Subject::Catalog), &entries);
        drafts.push(draft(Subject::Catalog, keys, entries));
    }
    drafts
}

/// A database always gets a first version, so that the next one is known to be a change.
fn clock_draft(file: &FileRules, book: &Rulebook) -> Option<Draft> {
    let in_force = ClockKeys::of(&book.base);
    let keys = to_keys(file.clock.as_ref().unwrap_or(&in_force));
    let is_new = keys != book.keys_of(Subject::Clock);
    is_new.then(|| Draft::new(Subject::Clock, Origin::File.used_by(Actor::Server), keys))
}

/// The keys of a track whose text in the file has changed. The file sets the keys that it has, and
/// takes back those that it has dropped. A key that staff have set is otherwise left alone.
fn overlaid(mut keys: Keys, said_before: Option<&Keys>, said_now: &Keys) -> Keys {
    for (name, old) in said_before.into_iter().flatten() {
        match (keys.get_mut(name), old) {
            (Some(Value::Object(table)), Value::Object(old)) if is_table_of_keys(name) => {
                table.retain(|key, value| old.get(key) != Some(value));
                keys.retain(|other, value| other != name || *value != Value::from(Keys::new()));
            }
            (Some(value), _) if value == old => drop(keys.remove(name)),
            _ => {}
        }
    }
    for (name, new) in said_now {
        match (keys.get_mut(name), new) {
            (Some(Value::Object(table)), Value::Object(new)) if is_table_of_keys(name) => {
                table.extend(new.clone());
            }
            _ => drop(keys.insert(name.clone(), new.clone())),
        }
    }
    keys
}

/// True of `rewards`, for example, but not of `title`, whose table is one value.
fn is_table_of_keys(name: &str) -> bool {
    to_keys(&Rules::default())
        .get(name)
        .is_some_and(Value::is_object)
}
