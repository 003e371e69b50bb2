//! The parts of a record that most users do not have. Each takes room only where it is used.

use daybit_shared::{Account, Peaks};
use serde::{Deserialize, Serialize};

use crate::store::format::FormatError;
use crate::store::format::values::{Items, MonthIndex};

#[derive(Serialize, Deserialize)]
pub(super) enum Extra<'a> {
    HiddenFromBoards,
    Items(#[serde(borrow)] Items<'a>),
    Peaks {
        total: u32,
        months: Vec<(MonthIndex, u32)>,
    },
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
        if account.peaks != Peaks::default() {
            let months = account.peaks.months.iter();
            extras.push(Self::Peaks {
                total: account.peaks.total,
                months: months
                    .map(|(month, peak)| (MonthIndex::of(*month), *peak))
                    .collect(),
            });
        }
        extras
    }

    pub(super) fn apply_to(self, account: &mut Account) -> Result<(), FormatError> {
        match self {
            Self::HiddenFromBoards => account.settings.hidden_from_boards = true,
            Self::Items(items) => account.balances.items = items.read()?,
            Self::Peaks { total, months } => {
                account.peaks.total = total;
                for (month, peak) in months {
                    account.peaks.months.set(month.read()?, peak);
                }
            }
        }
        Ok(())
    }
}
