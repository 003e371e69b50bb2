//! Finds the sample's files.

use std::fs;

use serde::de::DeserializeOwned;

use crate::harness::Database;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/format_1/data");

/// A file that is the same for both databases.
pub(super) fn common(name: &str) -> String {
    let path = format!("{FOLDER}/{name}");
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
}

/// A file of the sample that was made on this kind of database.
pub(super) fn of(database: &Database, name: &str) -> String {
    let kind = match database {
        Database::Sqlite(_) => "sqlite",
        Database::Postgres(_) => "postgres",
    };
    common(&format!("{kind}/{name}"))
}

pub(super) fn json_lines<T: DeserializeOwned>(text: &str) -> Vec<T> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
