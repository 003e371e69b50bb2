//! Named API keys, and what each may do.

use std::collections::{BTreeMap, HashSet};

use anyhow::ensure;
use daybit_shared::wire::KeyName;
use serde::Deserialize;

use crate::support::range::within;
use crate::support::secrets::require_strong;

const MOST_KEYS: usize = 200;

/// One `[api_keys.NAME]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NamedKey {
    key: String,
    /// Accepted too, while its users change over.
    previous_key: Option<String>,
    pub(crate) scopes: Vec<Scope>,
}

/// `http/access/scopes.rs` says which routes each one opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scope {
    Read,
    CheckIn,
    Tokens,
    Adjust,
    Erase,
    Rules,
    Operate,
    Metrics,
}

impl Scope {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::CheckIn => "check_in",
            Self::Tokens => "tokens",
            Self::Adjust => "adjust",
            Self::Erase => "erase",
            Self::Rules => "rules",
            Self::Operate => "operate",
            Self::Metrics => "metrics",
        }
    }
}

impl NamedKey {
    /// The current one first.
    pub(crate) fn secrets(&self) -> impl Iterator<Item = &String> {
        [&self.key].into_iter().chain(&self.previous_key)
    }
}

pub(super) fn check(keys: &BTreeMap<KeyName, NamedKey>) -> anyhow::Result<()> {
    within("the number of api_keys", keys.len(), 0..=MOST_KEYS)?;
    let mut seen = HashSet::new();
    for (name, key) in keys {
        ensure!(
            !name.trim().is_empty(),
            "api_keys: a name must not be empty"
        );
        let table = format!("api_keys.{}", &**name);
        ensure!(!key.scopes.is_empty(), "{table}.scopes is empty");
        for (field, secret) in ["key", "previous_key"].iter().zip(key.secrets()) {
            require_strong(&format!("{table}.{field}"), secret)?;
            ensure!(
                secret.bytes().all(|byte| byte.is_ascii_graphic()),
                "{table}.{field} has to fit in a header: use ASCII, with no spaces"
            );
            ensure!(
                seen.insert(secret),
                "{table}.{field} is the same as another key"
            );
        }
    }
    Ok(())
}
