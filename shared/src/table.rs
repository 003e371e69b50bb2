use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Each entry is inserted in order as it is read, which would take too long for millions.
const MOST_ENTRIES: usize = 10_000;

/// A small map that is sorted by key. A `BTreeMap` would make the WebAssembly larger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<K, V>(Vec<(K, V)>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord, V> Table<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        let (_, value) = &self.0[self.position(key).ok()?];
        Some(value)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let position = self.position(key).ok()?;
        let (_, value) = &mut self.0[position];
        Some(value)
    }

    /// Replaces any value that the key had.
    pub fn set(&mut self, key: K, value: V) {
        match self.position(&key) {
            Ok(found) => self.0[found] = (key, value),
            Err(gap) => self.0.insert(gap, (key, value)),
        }
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let (_, value) = self.0.remove(self.position(key).ok()?);
        Some(value)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&K, &V) -> bool) {
        self.0.retain(|(key, value)| is_kept(key, value));
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.0.iter().map(|(_, value)| value)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The key's index or, as the error, the index at which to insert it.
    fn position(&self, key: &K) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.cmp(key))
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<Entries: IntoIterator<Item = (K, V)>>(entries: Entries) -> Self {
        let mut table = Self::default();
        for (key, value) in entries {
            table.set(key, value);
        }
        table
    }
}

impl<K: Ord + Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter())
    }
}

impl<'de, K, V> Deserialize<'de> for Table<K, V>
where
    K: Ord + fmt::Display + Deserialize<'de>,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<K, V>(PhantomData<(K, V)>);

impl<'de, K, V> Visitor<'de> for Entries<K, V>
where
    K: Ord + fmt::Display + Deserialize<'de>,
    V: Deserialize<'de>,
{
    type Value = Table<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut entries: M) -> Result<Self::Value, M::Error> {
        let mut table = Table::default();
        while let Some((key, value)) = entries.next_entry()? {
            if table.len() == MOST_ENTRIES {
                let message = format_args!("there are more than {MOST_ENTRIES} entries");
                return Err(Error::custom(message));
            }
            match table.position(&key) {
                Ok(_) => return Err(Error::custom(format_args!("{key} is named twice"))),
                Err(gap) => table.0.insert(gap, (key, value)),
            }
        }
        Ok(table)
    }
}
