//! The stored form of what an undo has taken back from one day.

use daybit_shared::{self as shared, ItemCode, PrizeTakenBack};
use serde::{Deserialize, Serialize};

use super::values::{Amounts, DayIndex, MonthIndex, Rule};
use super::{FormatError, decode_items, encode_items};

#[derive(Serialize, Deserialize)]
pub(crate) struct UndoneDay {
    day: DayIndex,
    was_checked: bool,
    prizes: Vec<Prize>,
    codes: Vec<Code>,
    earned_in: Option<MonthIndex>,
}

#[derive(Serialize, Deserialize)]
struct Prize {
    rule: Rule,
    days: Option<u32>,
    draw: Option<String>,
    row: Option<u32>,
    amounts: Amounts,
    items: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Code {
    item: String,
    code: String,
}

impl UndoneDay {
    pub(super) fn of(undone: &shared::UndoneDay) -> Self {
        Self {
            day: DayIndex::of(undone.day),
            was_checked: undone.was_checked,
            prizes: undone.prizes.iter().map(Prize::of).collect(),
            codes: undone.codes.iter().map(Code::of).collect(),
            earned_in: undone.earned_in.map(MonthIndex::of),
        }
    }

    pub(super) fn read(self) -> Result<shared::UndoneDay, FormatError> {
        let prizes = self.prizes.into_iter().map(Prize::read);
        let codes = self.codes.into_iter().map(Code::read);
        Ok(shared::UndoneDay {
            day: self.day.read()?,
            was_checked: self.was_checked,
            prizes: prizes.collect::<Result<_, _>>()?,
            codes: codes.collect::<Result<_, _>>()?,
            earned_in: self.earned_in.map(MonthIndex::read).transpose()?,
        })
    }
}

impl Prize {
    fn of(prize: &PrizeTakenBack) -> Self {
        Self {
            rule: Rule::of(prize.rule),
            days: prize.days,
            draw: prize.draw.as_deref().map(String::from),
            row: prize.row,
            amounts: Amounts::of(&prize.amounts),
            items: encode_items(&prize.amounts.items),
        }
    }

    fn read(self) -> Result<PrizeTakenBack, FormatError> {
        Ok(PrizeTakenBack {
            rule: self.rule.read(),
            days: self.days,
            draw: self.draw.as_deref().map(str::parse).transpose()?,
            row: self.row,
            amounts: shared::Amounts {
                items: decode_items(&self.items)?,
                ..self.amounts.read()
            },
        })
    }
}

impl Code {
    fn of(given: &ItemCode) -> Self {
        Self {
            item: given.item.to_string(),
            code: given.code.expose().into(),
        }
    }

    fn read(self) -> Result<ItemCode, FormatError> {
        Ok(ItemCode {
            item: self.item.parse()?,
            code: self.code.try_into().map_err(|_| FormatError::Damaged)?,
        })
    }
}
