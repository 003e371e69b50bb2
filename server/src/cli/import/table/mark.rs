//! What a value cell says about its day.

use daybit_shared::Status;

const YES_WORDS: &str = "yes y true t x ok done checked checked_in made_up complete completed \
    present success ✓ ✔ ✔️ √ ✅ 是 签到 已签 已签到 补签 已补签 已打卡 成功 完成 已完成";
const NO_WORDS: &str = "no n false f missed absent failed - ✗ ✘ × ❌ \
    否 未签 未签到 漏签 未打卡 失败 未完成";
const FROZEN_WORDS: &str = "frozen freeze 已保护 冻结";
const SKIPPED_WORDS: &str = "skipped excused paused 免签 跳过 请假";

// The numbers that Loop Habit Tracker writes for its words.
const LOOP_UNKNOWN: f64 = -1.0;
const LOOP_YES_AUTO: f64 = 1.0;
const LOOP_YES_MANUAL: f64 = 2.0;
const LOOP_SKIP: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Yes,
    No,
    Frozen,
    Skipped,
    /// Loop Habit Tracker's own word for a checked day.
    LoopYes,
    LoopSkip,
    /// One of its own words for any other day.
    LoopNo,
    Number(f64),
}

/// What the numbers in a value column mean.
#[derive(Clone, Copy)]
pub(super) enum Dialect {
    /// Any number above 0 is a checked day.
    Plain,
    /// Loop Habit Tracker's.
    Loop,
}

impl Mark {
    pub(super) fn of(cell: &str) -> Option<Self> {
        let word = cell.to_lowercase().replace(' ', "_");
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        match word.as_str() {
            "" => Some(Self::No),
            "yes_manual" => Some(Self::LoopYes),
            // Loop fills in YES_AUTO by itself, on the rest days of a weekly habit.
            "yes_auto" | "unknown" => Some(Self::LoopNo),
            "skip" => Some(Self::LoopSkip),
            _ if is_among(YES_WORDS) => Some(Self::Yes),
            _ if is_among(NO_WORDS) => Some(Self::No),
            _ if is_among(FROZEN_WORDS) => Some(Self::Frozen),
            _ if is_among(SKIPPED_WORDS) => Some(Self::Skipped),
            _ => {
                let number: f64 = word.replace(',', ".").parse().ok()?;
                number.is_finite().then_some(Self::Number(number))
            }
        }
    }

    /// `None` for a day that was missed.
    pub(super) fn status(self, dialect: Dialect) -> Option<Status> {
        match (self, dialect) {
            (Self::Yes | Self::LoopYes, _) => Some(Status::Checked),
            (Self::Frozen, _) => Some(Status::Frozen),
            (Self::Skipped | Self::LoopSkip, _) | (Self::Number(LOOP_SKIP), Dialect::Loop) => {
                Some(Status::Excused)
            }
            (Self::No | Self::LoopNo, _) | (Self::Number(LOOP_YES_AUTO), Dialect::Loop) => None,
            (Self::Number(number), _) => (number > 0.0).then_some(Status::Checked),
        }
    }

    pub(super) fn is_loop_word(self) -> bool {
        matches!(self, Self::LoopYes | Self::LoopSkip | Self::LoopNo)
    }

    /// Whether it is a number that Loop writes, and a column of ones and zeros would not hold.
    pub(super) fn is_loop_number(self) -> bool {
        matches!(self, Self::Number(LOOP_YES_MANUAL | LOOP_UNKNOWN))
    }
}
