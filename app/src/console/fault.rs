//! What is wrong with one field of an editor, in words for someone who has not seen the rules' keys.

use daybit_shared::{Day, DrawId, OfferId, TrackId};

use crate::language::{Language, say};
use crate::pages::Cause;
use crate::pages::parts::decimal;

#[derive(Clone, Debug, PartialEq)]
pub struct FieldFault {
    /// The field's name in its form.
    pub name: String,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Missing,
    NotADay,
    NotATime,
    NotAnId,
    NotAGroupId,
    UnknownGroup,
    GroupTooLarge {
        most: u64,
    },
    OrderNeedsDay,
    OrderHasNoMinimum,
    BoardNotKept,
    OutOfRange {
        min: u32,
        max: u32,
    },
    NotOneLine {
        most_characters: usize,
    },
    BeforeFirstDay,
    TooEarly {
        earliest: Day,
    },
    TooLate {
        latest: Day,
    },
    NeedsLaterFirstDay,
    EveryDayRests,
    RestDaysInWeeklyTrack,
    WeeksAreFixed,
    NeedsReminderTime,
    NeedsLostStreaks,
    NeedsGoal,
    NotGoals {
        most: usize,
    },
    RepairInWeeklyTrack,
    BelowPoints,
    BoostsOverlap,
    UnknownItem,
    UnknownDraw,
    SecondDraw,
    StillGiven(Giver),
    TooManyCodes {
        most: i64,
    },
    GivesTooManyForCodes {
        giver: Giver,
        most: i64,
    },
    IdTwice,
    OnlyInFirstRow,
    GivesNothing,
    FreeNeedsLimit,
    AboveMostHeld {
        most: u32,
    },
    BelowAnOffer {
        freezes: u32,
    },
    MonthsAndYears,
    WeightTwice,
    NumberOfRows {
        most: usize,
    },
    TooManyDraws {
        most: usize,
    },
    NoUnlimitedRow,
    LimitsLastRow(DrawId),
    PriceIsPaidBack {
        mean: f64,
    },
    PaysBackOffer {
        offer: OfferId,
        price: u32,
        mean: f64,
    },
}

/// Something that gives an item or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Giver {
    Track(TrackId),
    Draw(DrawId),
    Offer(OfferId),
}

impl Giver {
    fn text(&self, language: Language) -> String {
        match self {
            Self::Track(id) => say!(language, "The track “{id}”", "活动“{id}”"),
            Self::Draw(id) => say!(language, "The draw “{id}”", "抽奖“{id}”"),
            Self::Offer(id) => say!(language, "The offer “{id}”", "商品“{id}”"),
        }
    }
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
            Self::NotAGroupId => Cause::NotAGroupId.text(language),
            Self::UnknownGroup => Cause::NoSuchGroup.text(language),
            Self::GroupTooLarge { most } => say!(
                language,
                "A group has boards for up to {most} members.",
                "只有不超过 {most} 位成员的小组才有榜单。"
            ),
            Self::OrderNeedsDay => say!(
                language,
                "Only a day has an order of check-ins.",
                "签到顺序只能按天查看。"
            ),
            Self::OrderHasNoMinimum => say!(
                language,
                "Leave this empty for the order of check-ins.",
                "按签到顺序排名时，此项请留空。"
            ),
            Self::BoardNotKept => say!(
                language,
                "The board of that period is no longer kept.",
                "该时段的榜单已不再保留。"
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
            Self::NeedsLostStreaks => say!(
                language,
                "This needs “Tell of lost streaks” to be ticked.",
                "需要先勾选“连签中断时通知”。"
            ),
            Self::NeedsGoal => say!(
                language,
                "This needs a goal for a day's activities.",
                "需要先填写每日目标数量。"
            ),
            Self::NotGoals { most } => say!(
                language,
                "Give up to {most} different whole numbers from 1 to 1000000000, like 10, 20, 50. Put a space after each comma, and no comma inside a number.",
                "请输入最多 {most} 个 1 至 1000000000 之间互不相同的整数，例如 10, 20, 50。逗号后请加空格，数字内不要加逗号。"
            ),
            Self::RepairInWeeklyTrack => say!(
                language,
                "A track that counts weeks has no repairs.",
                "按周计连签时不能修复连签。"
            ),
            Self::BelowPoints => say!(language, "This is less than the points.", "不能小于积分。"),
            Self::BoostsOverlap => say!(
                language,
                "Another boost has some of these days.",
                "与另一项积分加成的日期重叠。"
            ),
            Self::UnknownItem => say!(language, "There is no such item.", "没有这个物品。"),
            Self::UnknownDraw => say!(language, "There is no such draw.", "没有这个抽奖。"),
            Self::SecondDraw => say!(
                language,
                "An earlier row gives this prize a draw, and it can have only one.",
                "前面已有一行为此奖励设置了抽奖，每份奖励只能有一个。"
            ),
            Self::StillGiven(giver) => {
                let giver = giver.text(language);
                say!(
                    language,
                    "{giver} still gives this.",
                    "{giver}仍在发放此项。"
                )
            }
            Self::TooManyCodes { most } => say!(
                language,
                "This item has codes, so at most {most} can be given at once.",
                "此物品带兑换码，一次最多发放 {most} 个。"
            ),
            Self::GivesTooManyForCodes { giver, most } => {
                let giver = giver.text(language);
                say!(
                    language,
                    "{giver} gives over {most} at once, which is too many codes.",
                    "{giver}一次发放超过 {most} 个，不能使用兑换码。"
                )
            }
            Self::IdTwice => say!(language, "Another row has this id.", "此 ID 与另一行重复。"),
            Self::OnlyInFirstRow => say!(
                language,
                "An earlier row has this id, so this row can only add to what it gives.",
                "前面已有相同 ID 的商品，此行只能增加它的内容。"
            ),
            Self::GivesNothing => say!(
                language,
                "Give freezes, cards, an item or a draw.",
                "请填写保护卡、补签卡、物品或抽奖。"
            ),
            Self::FreeNeedsLimit => say!(
                language,
                "A free offer needs a limit, for a month or in all.",
                "免费商品必须设置每月限购或累计限购。"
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
            Self::MonthsAndYears => say!(
                language,
                "Give months or years, but not both.",
                "月数和年数只能填写一项。"
            ),
            Self::WeightTwice => say!(
                language,
                "An earlier row has this number, so this one adds to it and takes no weight.",
                "前面已有相同序号，此行只增加它的内容，不能再填权重。"
            ),
            Self::NumberOfRows { most } => say!(
                language,
                "A draw has from 1 to {most} prizes.",
                "每个抽奖须有 1 至 {most} 个奖项。"
            ),
            Self::TooManyDraws { most } => say!(
                language,
                "There can be at most {most} draws. Delete another one first.",
                "最多只能有 {most} 个抽奖，请先删除一个。"
            ),
            Self::NoUnlimitedRow => say!(
                language,
                "Every prize here can run out. Add one with no item that has a stock or codes.",
                "这里的每个奖项都可能发完。请添加一个不含限量或带兑换码物品的奖项。"
            ),
            Self::LimitsLastRow(draw) => say!(
                language,
                "Every prize of the draw “{draw}” could then run out. First give it one that cannot.",
                "这样抽奖“{draw}”的每个奖项都可能发完。请先为它添加一个不限量的奖项。"
            ),
            Self::PriceIsPaidBack { mean } => {
                let mean = decimal(*mean);
                say!(
                    language,
                    "Without its limited prizes, the draw pays back {mean} on average. The price must be above that.",
                    "限量奖项发完后，该抽奖平均返还 {mean} 积分，价格必须高于此数。"
                )
            }
            Self::PaysBackOffer { offer, price, mean } => {
                let price = language.points(*price);
                let mean = decimal(*mean);
                say!(
                    language,
                    "The offer “{offer}” sells this draw for {price}. Without its limited prizes, it would pay back {mean} on average. Lower that, or raise the price first.",
                    "商品“{offer}”以 {price}出售此抽奖，而限量奖项发完后它平均返还 {mean} 积分。请降低返还，或先提高价格。"
                )
            }
        }
    }
}
