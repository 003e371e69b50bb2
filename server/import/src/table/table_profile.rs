//! What each column holds, in the rows that are to be imported.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use daybit_shared::wire::UserId;

use super::{column_profile::ColumnProfile, columns::Columns, rows::Row};

const MOST_USERS_COMPARED: usize = 10_000;

#[derive(Default)]
pub(super) struct TableProfile {
    pub(super) rows: u64,
    /// `None` for a column whose values do not matter.
    profiles: Vec<Option<ColumnProfile>>,
    /// A hash of each profiled cell in a user's first row, to compare their later rows with.
    first_rows: HashMap<UserId, Vec<u64>>,
    hasher: RandomState,
}

impl TableProfile {
    pub(super) fn add(&mut self, user: &UserId, row: &Row, columns: &Columns) {
        self.rows += 1;
        for column in self.profiles.len()..row.cells.len().max(columns.header.cells.len()) {
            let mut profile = columns.is_profiled(column).then(ColumnProfile::default);
            if let Some(profile) = &mut profile {
                // The rows before this one were too short to have it.
                (1..self.rows).for_each(|_| profile.add(""));
            }
            self.profiles.push(profile);
        }

        let mut digests = Vec::new();
        let first_row = self.first_rows.get(user);
        for (column, profile) in self.profiles.iter_mut().enumerate() {
            let Some(profile) = profile else {
                continue;
            };
            let value = row.value(column);
            profile.add(value);
            let digest = self.hasher.hash_one(value.to_lowercase());
            if let Some(first_row) = first_row {
                profile.varies_for_one_user |= first_row.get(digests.len()) != Some(&digest);
            }
            digests.push(digest);
        }
        if first_row.is_none() && self.first_rows.len() < MOST_USERS_COMPARED {
            self.first_rows.insert(user.clone(), digests);
        }
    }

    pub(super) fn column_count(&self) -> usize {
        self.profiles.len()
    }

    pub(super) fn column(&self, column: usize) -> Option<&ColumnProfile> {
        self.profiles.get(column)?.as_ref()
    }
}
