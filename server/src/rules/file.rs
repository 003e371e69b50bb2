//! The tracks and the catalog that the configuration file defines.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use daybit_shared::{Day, Rules, TrackId};
use serde_json::Value;

use super::keys::{self, Keys, in_track, is_catalog_key, is_track_key};
use super::version::{Draft, Origin, Subject};
use super::{Rulebook, check_catalog, check_counts};
use crate::support::actor::Actor;

#[derive(Default)]
pub(crate) struct FileRules(BTreeMap<Subject, Keys>);

impl FileRules {
    pub(crate) fn has_key(key: &str) -> bool {
        key == "tracks" || is_track_key(key) || is_catalog_key(key)
    }

    /// `file` is the whole configuration. Keys that are not rules are ignored.
    pub(crate) fn of(mut file: toml::Table) -> Result<Self> {
        let mut defined = BTreeMap::new();
        let select = |is_wanted: fn(&str) -> bool| -> Keys {
            let entries = file.iter().filter(|(name, _)| is_wanted(name));
            entries
                .map(|(name, value)| (name.clone(), to_json(value.clone())))
                .collect()
        };
        let default = select(is_track_key);
        if !default.is_empty() {
            defined.insert(Subject::Track(TrackId::DEFAULT), default);
        }
        let catalog = select(is_catalog_key);
        if !catalog.is_empty() {
            defined.insert(Subject::Catalog, catalog);
        }
        if let Some(tracks) = file.remove("tracks") {
            for (id, table) in keys::table_in(to_json(tracks), "tracks")? {
                let track: TrackId = id.parse().context("tracks")?;
                ensure!(
                    !track.is_default(),
                    "tracks.default: its keys go at the top level"
                );
                defined.insert(
                    Subject::Track(track),
                    keys::table_in(table, &format!("tracks.{id}"))?,
                );
            }
        }
        Ok(Self(defined))
    }

    /// The file has to make sense by itself, whatever has been set through the API.
    pub(crate) fn check(&self, base: &Rules, today: Day) -> Result<()> {
        let none = Keys::new();
        let catalog = keys::read_catalog(self.0.get(&Subject::Catalog).unwrap_or(&none))?;
        let mut tracks = BTreeMap::from([(TrackId::DEFAULT, base.clone())]);
        for (subject, keys) in &self.0 {
            if let Subject::Track(track) = *subject {
                let rules = in_track(track, keys::read_track(track, keys, base))?;
                in_track(track, keys::check_track(&rules, &catalog))?;
                tracks.insert(track, rules);
            }
        }
        let tracks = Vec::from_iter(tracks.values());
        check_counts(&tracks, today)?;
        check_catalog::catalog(&catalog, &tracks)
    }

    #[cfg(test)]
    pub(crate) fn default_track(&self, base: &Rules) -> Rules {
        let keys = &self.0[&Subject::Track(TrackId::DEFAULT)];
        keys::read_track(TrackId::DEFAULT, keys, base).unwrap()
    }

    /// The versions that make the rulebook agree with the file.
    pub(super) fn changes_to(&self, book: &Rulebook, today: Day) -> Vec<Draft> {
        let mut drafts = Vec::new();
        for (&subject, keys) in &self.0 {
            let is_same = book
                .current(subject)
                .is_some_and(|old| old.is_in_file() && old.keys == *keys);
            if !is_same {
                drafts.push(Draft {
                    subject,
                    by: Origin::File.used_by(Actor::Server),
                    keys: keys.clone(),
                });
            }
        }
        for (subject, current) in book.current_versions() {
            if current.is_in_file() && !self.0.contains_key(&subject) {
                let keys = match subject {
                    Subject::Track(track) if !track.is_default() => {
                        ended(&current.keys, &book.rules_or_defaults(track), today)
                    }
                    _ => Keys::new(),
                };
                drafts.push(Draft {
                    subject,
                    by: Origin::LeftFile.used_by(Actor::Server),
                    keys,
                });
            }
        }
        drafts
    }
}

/// The same keys, with an end that is before today.
fn ended(keys: &Keys, rules: &Rules, today: Day) -> Keys {
    let mut keys = keys.clone();
    if !rules.has_ended_by(today) {
        let yesterday = today.plus(-1);
        keys.insert("ends".into(), yesterday.to_string().into());
        if rules.starts.is_some_and(|starts| starts > yesterday) {
            keys.remove("starts");
        }
    }
    keys
}

/// A TOML date becomes a string, so it can be written with or without quotes.
fn to_json(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(list) => list.into_iter().map(to_json).collect(),
        toml::Value::Table(table) => table
            .into_iter()
            .map(|(key, value)| (key, to_json(value)))
            .collect(),
    }
}
