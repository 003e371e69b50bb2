//! Some tracks, items and offers, as a file or a request gives them.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, ensure};
use daybit_shared::{Rules, TrackId};
use serde_json::Value;

use super::keys::{self, EXPIRY_KEY, Keys, is_catalog_key, is_track_key};
use super::version::Subject;

#[derive(Clone, Default)]
pub(crate) struct RuleSet {
    pub(crate) tracks: BTreeMap<TrackId, Keys>,
    /// The tables `items`, `shop` and `draws`, each with some entries, and `points_expire`.
    pub(crate) catalog: Keys,
}

/// The smallest piece of the rules that a file applies by itself.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Track(TrackId),
    /// An item, an offer or a draw.
    Entry {
        table: String,
        id: String,
    },
    Expiry,
}

impl RuleSet {
    /// Whether a key at the top level of the configuration belongs to the rules.
    pub(crate) fn has_key(key: &str) -> bool {
        key == "tracks" || is_track_key(key) || is_catalog_key(key)
    }

    /// `file` is the whole configuration. Keys that are not rules are ignored.
    pub(crate) fn of_toml(mut file: toml::Table) -> Result<Self> {
        let select = |is_wanted: fn(&str) -> bool| -> Keys {
            let entries = file.iter().filter(|(name, _)| is_wanted(name));
            entries
                .map(|(name, value)| (name.clone(), to_json(value.clone())))
                .collect()
        };
        let mut set = Self {
            tracks: BTreeMap::new(),
            catalog: select(is_catalog_key),
        };
        let default = select(is_track_key);
        if !default.is_empty() {
            set.tracks.insert(TrackId::DEFAULT, default);
        }
        if let Some(tracks) = file.remove("tracks") {
            for (id, table) in keys::table_in(to_json(tracks), "tracks")? {
                let track: TrackId = id.parse().context("tracks")?;
                ensure!(
                    !track.is_default(),
                    "tracks.default: its keys go at the top level"
                );
                set.tracks
                    .insert(track, keys::table_in(table, &format!("tracks.{id}"))?);
            }
        }
        Ok(set)
    }

    /// The text that [`RuleSet::of_toml`] reads.
    pub(crate) fn to_toml(&self) -> Result<String> {
        let mut others = self.tracks.clone();
        let mut file = others.remove(&TrackId::DEFAULT).unwrap_or_default();
        // With no key at all, the file would leave the default track out.
        file.retain(|_, value| !value.is_null());
        if file.is_empty() {
            file.insert(
                "self_check_in".into(),
                Rules::default().self_check_in.into(),
            );
        }
        file.extend(self.catalog.clone());
        if !others.is_empty() {
            file.insert("tracks".into(), serde_json::to_value(others)?);
        }
        let mut file = Value::Object(file);
        remove_nulls(&mut file);
        Ok(toml::to_string(&file)?)
    }

    /// Checks each track and the catalog by itself. What they name may be in the database.
    pub(crate) fn check_parts(&self, base: &Rules) -> Result<()> {
        for (track, keys) in &self.tracks {
            keys::checked_track(*track, keys, base)?;
        }
        keys::checked_catalog(&self.catalog).map(drop)
    }

    pub(super) fn parts(&self) -> BTreeMap<Part, Value> {
        let mut parts = parts_of(Subject::Catalog, &self.catalog);
        for (track, keys) in &self.tracks {
            parts.extend(parts_of(Subject::Track(*track), keys));
        }
        parts
    }
}

pub(super) fn parts_of(subject: Subject, keys: &Keys) -> BTreeMap<Part, Value> {
    let mut parts = BTreeMap::new();
    if let Subject::Track(track) = subject {
        parts.insert(Part::Track(track), keys.clone().into());
    } else if subject == Subject::Catalog {
        for (table, entries) in keys {
            if table == EXPIRY_KEY {
                parts.insert(Part::Expiry, entries.clone());
                continue;
            }
            for (id, entry) in entries.as_object().into_iter().flatten() {
                let (table, id) = (table.clone(), id.clone());
                parts.insert(Part::Entry { table, id }, entry.clone());
            }
        }
    }
    parts
}

/// Puts each part of `entries` into the catalog, in place of any with the same id.
pub(super) fn with_entries(mut catalog: Keys, entries: &Keys) -> Keys {
    for (table, entries) in entries {
        if table == EXPIRY_KEY {
            catalog.insert(table.clone(), entries.clone());
            continue;
        }
        for (id, entry) in entries.as_object().into_iter().flatten() {
            catalog.entry(table).or_insert(Value::Null)[id] = entry.clone();
        }
    }
    catalog
}

impl Part {
    pub(super) fn subject(&self) -> Subject {
        match self {
            Self::Track(track) => Subject::Track(*track),
            Self::Entry { .. } | Self::Expiry => Subject::Catalog,
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Track(track) => write!(f, "tracks.{track}"),
            Self::Entry { table, id } => write!(f, "{table}.{id}"),
            Self::Expiry => f.write_str(EXPIRY_KEY),
        }
    }
}

/// TOML has no null, and a key that is null means the same as one that is left out.
fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(table) => {
            table.retain(|_, value| !value.is_null());
            table.values_mut().for_each(remove_nulls);
        }
        Value::Array(list) => list.iter_mut().for_each(remove_nulls),
        _ => {}
    }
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
