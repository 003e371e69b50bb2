//! Puts the rows of a board in order, and gives them their ranks.

use daybit_shared::wire::Entry;

pub(super) struct BoardRow {
    pub(super) user: String,
    pub(super) name: Option<String>,
    pub(super) value: i64,
}

#[derive(Clone, Copy)]
pub(super) enum Best {
    Highest,
    Lowest,
}

/// Ties share a rank, and are listed in the order of their ids.
pub(super) fn ranked(mut rows: Vec<BoardRow>, best: Best) -> Vec<Entry> {
    rows.sort_by(|one, other| {
        let by_value = match best {
            Best::Highest => other.value.cmp(&one.value),
            Best::Lowest => one.value.cmp(&other.value),
        };
        by_value.then_with(|| one.user.cmp(&other.user))
    });
    let mut entries = Vec::<Entry>::with_capacity(rows.len());
    for (place, BoardRow { user, name, value }) in (1..).zip(rows) {
        let rank = match entries.last() {
            Some(above) if above.value == value => above.rank,
            _ => place,
        };
        entries.push(Entry {
            rank,
            user,
            name,
            value,
        });
    }
    entries
}
