//! What a value cell says about its day.

use anyhow::bail;
use daybit_shared::Status;

use super::rows::excerpt;

const YES_WORDS: &str = "yes y true t ok done checked checked_in made_up complete completed \
    present success ✓ ✔ ✔️ √ ✅ 是 签到 已签 已签到 补签 已补签 已打卡 成功 完成 已完成";
const NO_WORDS: &str = "no n false f unknown not_done missed absent failed fail - ✗ ✘ × ❌ \
    否 未签 未签到 漏签 未打卡 失败 未完成";
const FROZEN_WORDS: &str = "frozen freeze 已保护 冻结";
const SKIPPED_WORDS: &str = "skip skipped excused paused 免签 跳过 请假";

// Loop Habit Tracker's numbers for the days that are not checked, though they are above 0.
const LOOP_YES_AUTO: f64 = 1.0;
const LOOP_SKIP: f64 = 3.0;

/// A cell that is a known word or a number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellValue {
    Yes,
    /// An `x`. It means yes, but may mean no in a column that has another sign for yes.
    Cross,
    No,
    Frozen,
    Skipped,
    /// Loop Habit Tracker's own word for a checked day.
    LoopYes,
    /// Loop's word for a rest day of a weekly habit, which it fills in by itself.
    LoopAuto,
    Number(f64),
}

/// What the numbers in a value column mean.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum NumberMeaning {
    /// Any number above 0 is a checked day
    Amounts,
    /// Loop Habit Tracker's: 2 is a checked day, 3 a skipped one, and 1 is filled in by the app
    Loop,
    /// `--where` has chosen the codes that mean a checked day.
    #[value(skip)]
    Chosen,
}

impl CellValue {
    pub(super) fn parse(cell: &str) -> Option<Self> {
        let word = cell.to_lowercase().replace(' ', "_");
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        match word.as_str() {
            "" => Some(Self::No),
            "x" => Some(Self::Cross),
            "yes_manual" => Some(Self::LoopYes),
            "yes_auto" => Some(Self::LoopAuto),
            _ if is_among(YES_WORDS) => Some(Self::Yes),
            _ if is_among(NO_WORDS) => Some(Self::No),
            _ if is_among(FROZEN_WORDS) => Some(Self::Frozen),
            _ if is_among(SKIPPED_WORDS) || word.starts_with("skipped_") => Some(Self::Skipped),
            _ => {
                let number: f64 = word.replace(',', ".").parse().ok()?;
                number.is_finite().then_some(Self::Number(number))
            }
        }
    }

    pub(super) fn is_frozen_or_skipped(self) -> bool {
        matches!(self, Self::Frozen | Self::Skipped)
    }

    /// `None` for a day that was missed.
    fn status(self, numbers: NumberMeaning) -> Option<Status> {
        match (self, numbers) {
            (Self::Yes | Self::Cross | Self::LoopYes, _) => Some(Status::Checked),
            (Self::Frozen, _) => Some(Status::Frozen),
            (Self::Skipped, _) | (Self::Number(LOOP_SKIP), NumberMeaning::Loop) => {
                Some(Status::Excused)
            }
            (Self::No | Self::LoopAuto, _) | (Self::Number(LOOP_YES_AUTO), NumberMeaning::Loop) => {
                None
            }
            (Self::Number(number), _) => (number > 0.0).then_some(Status::Checked),
        }
    }
}

impl NumberMeaning {
    /// `None` for a day that was missed, and an error for a cell that says nothing known.
    pub(super) fn status(self, cell: &str) -> anyhow::Result<Option<Status>> {
        match (CellValue::parse(cell), self) {
            (None | Some(CellValue::Number(_)), Self::Chosen) => Ok(Some(Status::Checked)),
            (Some(value), _) => Ok(value.status(self)),
            (None, _) => bail!(
                "`{}` does not say whether the day was checked",
                excerpt(cell)
            ),
        }
    }
}
