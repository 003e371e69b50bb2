//! What each column holds, in the rows that are to be imported.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use daybit_shared::wire::UserId;

use super::{columns::Columns, rows::Row, tally::Tally};

const MOST_USERS_WATCHED: usize = 10_000;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) rows: u64,
    /// `None` for a column whose values do not matter.
    tallies: Vec<Option<Tally>>,
    /// A digest of each cell of a user's first row.
    first_rows: HashMap<UserId, Vec<u64>>,
    hasher: RandomState,
}

impl Survey {
    pub(super) fn add(&mut self, user: &UserId, row: &Row, columns: &Columns) {
        self.rows += 1;
        for column in self.tallies.len()..row.cells.len().max(columns.header.cells.len()) {
            let mut tally = columns.is_surveyed(column).then(Tally::default);
            if let Some(tally) = &mut tally {
                // The rows before this one were too short to have it.
                (1..self.rows).for_each(|_| tally.add(""));
            }
            self.tallies.push(tally);
        }

        let mut digests = Vec::new();
        let first_row = self.first_rows.get(user);
        for (column, tally) in self.tallies.iter_mut().enumerate() {
            let Some(tally) = tally else {
                continue;
            };
            let value = row.value(column);
            tally.add(value);
            let digest = self.hasher.hash_one(value.to_lowercase());
            if let Some(first_row) = first_row {
                tally.varies_for_one_user |= first_row.get(digests.len()) != Some(&digest);
            }
            digests.push(digest);
        }
        if first_row.is_none() && self.first_rows.len() < MOST_USERS_WATCHED {
            self.first_rows.insert(user.clone(), digests);
        }
    }

    pub(super) fn column_count(&self) -> usize {
        self.tallies.len()
    }

    pub(super) fn tally(&self, column: usize) -> Option<&Tally> {
        self.tallies.get(column)?.as_ref()
    }
}
