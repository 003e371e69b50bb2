//! The parts of a record that most users do not have. Each takes room only where it is used.

use daybit_shared::Account;
use serde::{Deserialize, Serialize};

use crate::store::format::FormatError;
use crate::store::format::values::Items;

#[derive(Serialize, Deserialize)]
pub(super) enum Extra<'a> {
    HiddenFromBoards,
    Items(#[serde(borrow)] Items<'a>),
}

impl<'a> Extra<'a> {
    pub(super) fn all_of(account: &'a Account) -> Vec<Self> {
        let mut extras = Vec::new();
        if account.settings.hidden_from_boards {
            extras.push(Self::HiddenFromBoards);
        }
        if !account.balances.items.is_empty() {
            extras.push(Self::Items(Items::of(&account.balances.items)));
        }
        extras
    }

    pub(super) fn apply_to(self, account: &mut Account) -> Result<(), FormatError> {
        match self {
            Self::HiddenFromBoards => account.settings.hidden_from_boards = true,
            Self::Items(items) => account.balances.items = items.read()?,
        }
        Ok(())
    }
}
