//! Finds a sample's files.

use std::fs;

use crate::harness::Database;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    One = 1,
    Two = 2,
}

impl Format {
    pub(crate) const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// A file that is the same for both databases.
    pub(super) fn file(self, name: &str) -> String {
        let root = env!("CARGO_MANIFEST_DIR");
        let path = format!("{root}/tests/server/format_{}/data/{name}", self as u8);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
    }

    /// A file of the sample that was made on this kind of database.
    pub(super) fn file_for(self, database: &Database, name: &str) -> String {
        let kind = match database {
            Database::Sqlite(_) => "sqlite",
            Database::Postgres(_) => "postgres",
        };
        self.file(&format!("{kind}/{name}"))
    }
}
