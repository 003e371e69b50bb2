//! What a cell of the value column says about its day.

use daybit_shared::Status;

use crate::amount::{Amount, DecimalMark};
use crate::sink::Mark;

/// The words that need no question. Any other is asked about.
const WORDS: [(Word, &str); 7] = [
    (
        Word::Yes,
        "yes y true t ok done checked checked_in made_up complete completed present success \
         ✓ ✔ ✔️ √ ✅ ☑ 是 签到 已签 已签到 补签 已补签 已打卡 成功 完成 已完成",
    ),
    (Word::No, "no n false f unknown - n/a #n/a ✗ ✘ × ❌ ☐ 否"),
    (
        Word::Missed,
        "not_done missed absent failed fail 未签 未签到 漏签 未打卡 缺勤 旷工 失败 未完成",
    ),
    (Word::Frozen, "frozen freeze 已保护 冻结"),
    (Word::Skipped, "skip skipped excused paused 免签 跳过 请假"),
    (Word::LoopYes, "yes_manual"),
    (Word::LoopAuto, "yes_auto"),
];

// Loop Habit Tracker's codes. It writes a larger number for an amount, in thousandths.
const LOOP_YES: i64 = 2;
const LOOP_SKIP: i64 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Yes,
    /// A plain no, which may also stand in a column such as `deleted`.
    No,
    /// A word that can only be about a missed day.
    Missed,
    Frozen,
    Skipped,
    /// Loop Habit Tracker's own word for a checked day.
    LoopYes,
    /// Loop's word for a rest day of a weekly habit, which it fills in by itself.
    LoopAuto,
}

/// What the numbers in a value column mean.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum NumberMeaning {
    /// They say how much was done
    Amounts,
    /// Loop Habit Tracker's: 2 is a checked day, 3 a skipped one, and an amount is in thousandths
    Loop,
    /// There are only 1 for a checked day, and 0 for a missed one.
    #[value(skip)]
    YesOrNo,
    /// `--where` has chosen the values that mean a checked day.
    #[value(skip)]
    Chosen,
}

/// All that is needed to read a cell of the value column.
#[derive(Clone, Copy)]
pub(super) struct ValueFormat {
    pub(super) numbers: NumberMeaning,
    pub(super) decimal_mark: DecimalMark,
}

impl Word {
    pub(super) fn parse(cell: &str) -> Option<Self> {
        let word = cell.to_lowercase().replace(' ', "_");
        if word.starts_with("skipped_") {
            return Some(Self::Skipped);
        }
        let mut lists = WORDS.iter();
        let found = lists.find(|(_, list)| list.split(' ').any(|known| known == word));
        found.map(|(meaning, _)| *meaning)
    }

    /// `None` for a day that was missed.
    pub(super) fn status(self) -> Option<Status> {
        match self {
            Self::Yes | Self::LoopYes => Some(Status::Checked),
            Self::Frozen => Some(Status::Frozen),
            Self::Skipped => Some(Status::Excused),
            Self::No | Self::Missed | Self::LoopAuto => None,
        }
    }

    pub(super) fn is_about_an_unchecked_day(self) -> bool {
        self == Self::Missed || self.is_frozen_or_skipped()
    }

    pub(super) fn is_frozen_or_skipped(self) -> bool {
        matches!(self, Self::Frozen | Self::Skipped)
    }
}

impl ValueFormat {
    /// `None` for a day that was missed.
    pub(super) fn mark(self, cell: &str) -> Option<Mark> {
        let checked = Mark::Status(Status::Checked);
        if let Some(word) = Word::parse(cell) {
            return word.status().map(Mark::Status);
        }
        if self.numbers == NumberMeaning::Chosen {
            return Some(checked);
        }
        let number = self.decimal_mark.read_either(cell)?;
        match (self.numbers, number.as_whole()) {
            _ if number <= Amount::ZERO => None,
            (NumberMeaning::Loop, Some(..LOOP_YES)) => None,
            (NumberMeaning::Loop, Some(LOOP_YES)) => Some(checked),
            (NumberMeaning::Loop, Some(LOOP_SKIP)) => Some(Mark::Status(Status::Excused)),
            (NumberMeaning::Loop, _) => Some(Mark::Amount(number.in_thousands())),
            (NumberMeaning::Amounts, _) => Some(Mark::Amount(number)),
            (NumberMeaning::YesOrNo | NumberMeaning::Chosen, _) => Some(checked),
        }
    }
}
