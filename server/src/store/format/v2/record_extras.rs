//! The parts of a record that most users do not have. Each takes room only where it is used.

use daybit_shared::{Account, Peaks, Timestamp, UserBoost};
use serde::{Deserialize, Serialize};

use crate::store::format::FormatError;
use crate::store::format::values::{Items, MonthIndex, MonthlyCount};

#[derive(Serialize, Deserialize)]
pub(super) enum Extra<'a> {
    HiddenFromBoards,
    Items(#[serde(borrow)] Items<'a>),
    Peaks {
        total: u32,
        months: Vec<(MonthIndex, u32)>,
    },
    Boost {
        percent: u32,
        /// Unix seconds.
        until: Option<i64>,
    },
    Purchases {
        offer: &'a str,
        count: MonthlyCount,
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
        extras.extend(account.settings.boost.map(|boost| Self::Boost {
            percent: boost.percent.get(),
            until: boost.until.map(Timestamp::seconds),
        }));
        for (offer, count) in account.purchases.iter() {
            let count = MonthlyCount::of(*count);
            extras.push(Self::Purchases { offer, count });
        }
        extras
    }

    pub(super) fn apply_to(self, account: &mut Account) -> Result<(), FormatError> {
        match self {
            Self::HiddenFromBoards => account.settings.hidden_from_boards = true,
            Self::Items(items) => account.balances.items = items.read()?,
            Self::Boost { percent, until } => {
                account.settings.boost = Some(UserBoost {
                    percent: percent.try_into().map_err(|_| FormatError::Damaged)?,
                    until: until.map(Timestamp::from_seconds),
                });
            }
            Self::Purchases { offer, count } => {
                account.purchases.set(offer.parse()?, count.read()?)
            }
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
