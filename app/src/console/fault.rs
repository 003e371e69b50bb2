//! What is wrong with one field of an editor, in words for someone who has not seen the rules' keys.

use daybit_shared::Day;

use crate::language::{Language, say};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldFault {
    /// The field's name in its form.
    pub name: String,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Missing,
    NotADay,
    NotATime,
    NotAnId,
    OutOfRange { min: u32, max: u32 },
    NotOneLine { most_characters: usize },
    BeforeFirstDay,
    TooEarly { earliest: Day },
    TooLate { latest: Day },
    NeedsLaterFirstDay,
    EveryDayRests,
    RestDaysInWeeklyTrack,
    WeeksAreFixed,
    NeedsReminderTime,
    BelowPoints,
    BoostsOverlap,
    UnknownItem,
    ItemIsGiven { track: String },
    IdTwice,
    OnlyInFirstRow,
    GivesNothing,
    FreeNeedsLimit,
    AboveMostHeld { most: u32 },
    BelowAnOffer { freezes: u32 },
}

impl Fault {
    pub(super) fn text(&self, language: Language) -> String {
        match self {
            Self::Missing => say!(language, "Fill this in.", "请填写此项。"),
            Self::NotADay => say!(
                language,
                "Give a date like 2026-08-07.",
                "请输入形如 2026-08-07 的日期。"
            ),
            Self::NotATime => say!(
                language,
                "Give a time like 20:00.",
                "请输入形如 20:00 的时间。"
            ),
            Self::NotAnId => say!(
                language,
                "Use 1 to 32 of a-z, 0-9, - and _.",
                "请使用 1 至 32 个 a-z、0-9、- 或 _。"
            ),
            Self::OutOfRange { min, max: u32::MAX } => say!(
                language,
                "Give a whole number from {min} up.",
                "请输入不小于 {min} 的整数。"
            ),
            Self::OutOfRange { min, max } => say!(
                language,
                "Give a whole number from {min} to {max}.",
                "请输入 {min} 至 {max} 之间的整数。"
            ),
            Self::NotOneLine { most_characters } => say!(
                language,
                "Give one line of up to {most_characters} characters.",
                "请输入不超过 {most_characters} 个字符的一行文字。"
            ),
            Self::BeforeFirstDay => say!(
                language,
                "This is before the first day.",
                "不能早于开始日期。"
            ),
            Self::TooEarly { earliest } => say!(
                language,
                "This cannot be before {earliest}.",
                "不能早于 {earliest}。"
            ),
            Self::TooLate { latest } => say!(
                language,
                "This cannot be after {latest}.",
                "不能晚于 {latest}。"
            ),
            Self::NeedsLaterFirstDay => say!(
                language,
                "This needs a first day that is not before it.",
                "需要填写开始日期，且开始日期不能早于此日期。"
            ),
            Self::EveryDayRests => say!(
                language,
                "At least one day of the week has to count.",
                "每周至少要有一天需要签到。"
            ),
            Self::RestDaysInWeeklyTrack => say!(
                language,
                "A track that counts weeks has no rest days.",
                "按周计连签时不能设休息日。"
            ),
            Self::WeeksAreFixed => say!(
                language,
                "Users have days here, so the weeks cannot change. Begin a new track.",
                "已有用户签到，不能再修改按周设置。请新建活动。"
            ),
            Self::NeedsReminderTime => say!(
                language,
                "This needs a time to remind at.",
                "需要先填写提醒时间。"
            ),
            Self::BelowPoints => say!(language, "This is less than the points.", "不能小于积分。"),
            Self::BoostsOverlap => say!(
                language,
                "Another boost has some of these days.",
                "与另一项积分加成的日期重叠。"
            ),
            Self::UnknownItem => say!(language, "There is no such item.", "没有这个物品。"),
            Self::ItemIsGiven { track } => say!(
                language,
                "The track “{track}” still gives this item.",
                "活动“{track}”仍在发放此物品。"
            ),
            Self::IdTwice => say!(language, "Another row has this id.", "此 ID 与另一行重复。"),
            Self::OnlyInFirstRow => say!(
                language,
                "An earlier row has this id, so this row can only add to what it gives.",
                "前面已有相同 ID 的商品，此行只能增加它的内容。"
            ),
            Self::GivesNothing => say!(
                language,
                "Give freezes, cards or an item.",
                "请填写保护卡、补签卡或物品。"
            ),
            Self::FreeNeedsLimit => say!(
                language,
                "A free offer needs a limit.",
                "免费商品必须设置每月限购。"
            ),
            Self::AboveMostHeld { most } => say!(
                language,
                "Users of that track can hold only {most}.",
                "该活动的用户最多只能持有 {most} 张。"
            ),
            Self::BelowAnOffer { freezes } => say!(
                language,
                "An offer in the shop gives {freezes} at once.",
                "商城中有商品一次发放 {freezes} 张。"
            ),
        }
    }
}
