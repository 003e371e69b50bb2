//! Applies the configuration file to the rules, which the database owns.
//!
//! The file applies a track, an item or an offer only when its text for that one has changed. So it
//! never undoes an edit by staff just by being read again.

use std::collections::BTreeSet;
use std::sync::MutexGuard;

use daybit_shared::Rules;
use serde_json::Value;

use super::RuleStore;
use super::book::Rulebook;
use super::default_clock::ClockKeys;
use super::file_history::TextAge;
use super::keys::{EXPIRY_KEY, Keys, to_keys};
use super::rule_set::{Part, RuleSet, with_entries};
use super::version::{Draft, Origin, Subject};
use crate::support::actor::Actor;
use crate::support::error::Result;

/// The rules in a configuration file. The default is that of a server that has no file.
#[derive(Clone, Default)]
pub(crate) struct FileRules {
    pub(crate) set: RuleSet,
    /// Those of `zone`, `day_start` and `user_zones` that the file has.
    pub(crate) clock: Keys,
}

/// Why the file is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// A server may start with a file that was not brought up to date, so an older text is skipped.
    Start,
    /// The operator has asked for it, so an older text is meant.
    Reload,
}

impl Trigger {
    fn applies(self, age: TextAge) -> bool {
        match age {
            TextAge::Latest => false,
            TextAge::Older => self == Self::Reload,
            TextAge::New => true,
        }
    }
}

impl RuleStore {
    pub(crate) async fn apply_file(&self, file: &FileRules, trigger: Trigger) -> Result<()> {
        self.store(|book| Ok(drafts_of_file(file, book, trigger)))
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
        let file = self.file();
        let mut parts = file.set.parts();
        parts.retain(|part, text| book.file_history.age_of(part, text) == TextAge::Older);
        let mut older = Vec::from_iter(parts.keys().map(Part::to_string));
        if clock_of(&file, &book).1 == TextAge::Older {
            older.extend(file.clock.keys().cloned());
        }
        older
    }

    pub(super) fn file(&self) -> MutexGuard<'_, FileRules> {
        self.file.lock().expect("no holder of the lock can panic")
    }
}

pub(super) fn drafts_of_file(file: &FileRules, book: &Rulebook, trigger: Trigger) -> Vec<Draft> {
    let draft = |subject, keys, file_keys| Draft {
        file_keys: Some(file_keys),
        ..Draft::new(subject, Origin::File.used_by(Actor::Server), keys)
    };
    let mut drafts = Vec::from_iter(clock_draft(file, book, trigger));
    let mut entries = Keys::new();
    for (part, text) in file.set.parts() {
        if !trigger.applies(book.file_history.age_of(&part, &text)) {
            continue;
        }
        match &part {
            Part::Track(track) => {
                let said_before = book.file_history.latest(&part).and_then(Value::as_object);
                let said_before = said_before.cloned().unwrap_or_default();
                let said_now = &file.set.tracks[track];
                let keys = overlaid(book.keys_of(part.subject()), &said_before, said_now);
                drafts.push(draft(part.subject(), keys, said_now.clone()));
            }
            Part::Entry { table, id } => entries.entry(table).or_insert(Value::Null)[id] = text,
            Part::Expiry => {
                entries.insert(EXPIRY_KEY.into(), text);
            }
        }
    }
    if !entries.is_empty() {
        let keys = with_entries(book.keys_of(Subject::Catalog), &entries);
        drafts.push(draft(Subject::Catalog, keys, entries));
    }
    drafts
}

/// A database always gets a first version, so that the next one is known to be a change.
fn clock_draft(file: &FileRules, book: &Rulebook, trigger: Trigger) -> Option<Draft> {
    let (keys, age) = clock_of(file, book);
    let is_due = book.current(Subject::Clock).is_none() || trigger.applies(age);
    is_due.then(|| Draft::new(Subject::Clock, Origin::File.used_by(Actor::Server), keys))
}

/// The default clock that the file asks for. The keys that it leaves out stay as they are.
fn clock_of(file: &FileRules, book: &Rulebook) -> (Keys, TextAge) {
    let in_force = ClockKeys::of(&book.base).to_keys();
    let mut keys = in_force.clone();
    keys.extend(file.clock.clone());
    let age = if keys == in_force {
        TextAge::Latest
    } else if ClockKeys::earlier(&book.base).any(|earlier| earlier.to_keys() == keys) {
        TextAge::Older
    } else {
        TextAge::New
    };
    (keys, age)
}
/// The keys of a track whose text in the file has changed. Only what has changed in that text is
/// applied, so mending a title does not undo a prize that staff have set.
fn overlaid(mut keys: Keys, said_before: &Keys, said_now: &Keys) -> Keys {
    for name in BTreeSet::from_iter(said_before.keys().chain(said_now.keys())) {
        if !is_table_of_keys(name) {
            apply_change(&mut keys, name, said_before, said_now);
            continue;
        }
        let table_in = |keys: &Keys| {
            keys.get(name)
                .and_then(Value::as_object)
                .cloned()
                .unwrap_or_default()
        };
        let (before, now) = (table_in(said_before), table_in(said_now));
        let mut table = table_in(&keys);
        for key in before.keys().chain(now.keys()) {
            apply_change(&mut table, key, &before, &now);
        }
        if table.is_empty() && !said_now.contains_key(name) {
            keys.remove(name);
        } else {
            keys.insert(name.clone(), table.into());
        }
    }
    keys
}

/// A key that the file has dropped goes back to its default, unless staff have set it since.
fn apply_change(keys: &mut Keys, name: &str, said_before: &Keys, said_now: &Keys) {
    let before = said_before.get(name);
    match said_now.get(name) {
        Some(now) if Some(now) != before => drop(keys.insert(name.into(), now.clone())),
        None if keys.get(name) == before => drop(keys.remove(name)),
        Some(_) | None => {}
    }
}
/// True of `rewards`, for example, but not of `title`, whose table is one value.
fn is_table_of_keys(name: &str) -> bool {
    to_keys(&Rules::default())
        .get(name)
        .is_some_and(Value::is_object)
}
