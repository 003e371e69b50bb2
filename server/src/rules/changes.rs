//! What differs between two versions.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::Keys;

/// One rule key whose value differs between a version and the one before it.
#[derive(Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct KeyChange {
    /// The path of the key, such as `rewards.daily[2]`.
    pub(crate) key: String,
    /// The earlier value. It is null if the earlier version left the key out.
    pub(crate) from: Value,
    /// The new value. It is null if the new version leaves the key out.
    pub(crate) to: Value,
}

pub(crate) fn changes(old: &Keys, new: &Keys) -> Vec<KeyChange> {
    let old = leaves(old);
    let new = leaves(new);
    let value = |leaves: &Leaves<'_>, key| {
        leaves
            .get(key)
            .map_or(Value::Null, |value| (*value).clone())
    };
    let keys: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    let all = keys.into_iter().map(|key| KeyChange {
        key: key.clone(),
        from: value(&old, key),
        to: value(&new, key),
    });
    all.filter(|change| change.from != change.to).collect()
}

type Leaves<'a> = BTreeMap<String, &'a Value>;

fn leaves(keys: &Keys) -> Leaves<'_> {
    let mut leaves = Leaves::new();
    for (key, value) in keys {
        add_leaves(&mut leaves, key.clone(), value);
    }
    leaves
}

fn add_leaves<'a>(leaves: &mut Leaves<'a>, path: String, value: &'a Value) {
    match value {
        Value::Object(table) if !table.is_empty() => {
            for (key, value) in table {
                add_leaves(leaves, format!("{path}.{key}"), value);
            }
        }
        Value::Array(list) if !list.is_empty() => {
            for (index, value) in list.iter().enumerate() {
                add_leaves(leaves, format!("{path}[{index}]"), value);
            }
        }
        leaf => drop(leaves.insert(path, leaf)),
    }
}
