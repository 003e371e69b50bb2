//! What went wrong, in a form that a page can put into either language.

use daybit_shared::{Amounts, Refusal};
use serde::{Deserialize, Serialize};

use super::Field;
use crate::language::{Language, say};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PageError {
    /// As in the API's problem documents.
    pub code: String,
    /// More detail than the code gives.
    pub cause: Option<Cause>,
    pub field: Option<Field>,
    /// What is wrong with an input for which there is no cause. It is only in English.
    pub detail: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    SignInEnded,
    /// A token that this server cannot verify.
    SignInUnknown,
    BadLink,
    WrongKey,
    /// A sign-in carries an unsaved form that its key may not send.
    KeyCannotGoOn,
    /// With the name of the scope.
    LacksScope(String),
    SessionEnded,
    KeyIsNoUser,
    OtherSite,
    SelfCheckInOff,
    GuestsOnly,
    /// With the name of the query's parameter, if one is at fault.
    BadAddress(Option<String>),
    Missing,
    TooLong(usize),
    ControlCharacter,
    Invisible,
    NotADay,
    NotADayStart,
    NotAWholeNumber,
    NotAChoice,
    NotTicked,
    TooManyDayStarts,
    NothingToAdjust,
    BalanceTooLarge,
    AlreadyAdjusted,
    Unconfirmed(Box<CorrectionQuestion>),
    UserGone,
    UnknownUser,
    SameUser,
    MergeIntoGuest,
    NotAGroupId,
    NoSuchGroup,
    GroupExists,
    NotAUserId,
    NotStoredYet,
    BoardsBehind,
    UnknownWrite,
    AlreadyUndone,
    UndoChanged,
    DaysOffBegun,
    DraftGone,
    FileTooLarge,
    CodesTooLarge,
    TooManyCodes {
        most: i64,
    },
    UnknownItem,
    UploadGone,
    UnknownImport,
    BadRange {
        most_days: u32,
    },
    Refused(Refusal),
    NotBought(Refusal),
    OfferGone,
    MayBeBought,
    NotAnAmount {
        most: u32,
    },
    NotRepaired(Refusal),
    RepairChanged,
    UndoOff,
    NothingToUndo,
    UndoTooLate,
    PrizeSpent,
    UnknownGroup,
    UnknownMember,
    UnknownInvite,
    SignInToJoin,
    UserGroupsOff,
    NotGroupOwner,
    CannotLeave,
    GroupFull {
        most: u64,
    },
    TooManyGroups {
        most: u64,
    },
    NudgeNotNeeded,
    BoardBeingBuilt,
    BoardNotKept,
    TooLargeToRank,
}

/// Why a correction has to be confirmed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CorrectionQuestion {
    /// Names the day and the status. The answer sends it back, so it confirms no other correction.
    pub subject: String,
    /// Given if the day lies so far back that its year may be mistyped.
    pub days_ago: Option<u32>,
    /// The prizes that the correction would use up.
    pub used_up: Amounts,
    /// The longest milestone among them.
    pub milestone: Option<u32>,
}

impl PageError {
    /// For an error that comes from an address, which anyone can write.
    pub fn without_free_text(self) -> Self {
        let has_text = |cause: &Cause| matches!(cause, Cause::LacksScope(_) | Cause::BadAddress(_));
        Self {
            cause: self.cause.filter(|cause| !has_text(cause)),
            detail: None,
            ..self
        }
    }

    /// It begins with the name of the field, if one is at fault.
    pub(crate) fn text(&self, language: Language) -> String {
        let reason = match (&self.cause, &self.detail) {
            (Some(cause), _) => cause.text(language),
            (None, Some(detail)) => say!(
                language,
                "That cannot be used: {detail}.",
                "输入有误：{detail}。"
            ),
            (None, None) => language.problem(&self.code).into(),
        };
        let Some(field) = self.field else {
            return reason;
        };
        let field = field.label(language);
        say!(language, "{field}: {reason}", "{field}：{reason}")
    }
}

impl Cause {
    pub(crate) fn text(&self, language: Language) -> String {
        let (english, chinese) = match self {
            Self::SignInEnded => (
                "Your sign-in has ended. Your days are safe: sign in again to check in.",
                "登录已过期。你的记录仍在，重新登录即可签到。",
            ),
            Self::SignInUnknown => (
                "This site no longer recognises this browser's sign-in.",
                "本站已无法识别此浏览器的登录状态。",
            ),
            Self::BadLink => (
                "This link has expired or is not valid. Nothing in this browser has changed.",
                "此链接已过期或无效。此浏览器的登录状态没有改变。",
            ),
            Self::WrongKey => ("That is not the API key.", "API 密钥不正确。"),
            Self::KeyCannotGoOn => (
                "That key lacks the scope “rules”, so it cannot go on with what you typed. Use another, or open the console afresh.",
                "该密钥没有“rules”权限，无法继续你输入的内容。请换一个密钥，或重新打开控制台。",
            ),
            Self::LacksScope(scope) => {
                return say!(
                    language,
                    "You are signed in with a key that lacks the scope “{scope}”, which this needs.",
                    "此操作需要“{scope}”权限，而你登录所用的密钥没有该权限。"
                );
            }
            Self::SessionEnded => (
                "You are signed out, so nothing was changed.",
                "你已退出登录，未做任何更改。",
            ),
            Self::KeyIsNoUser => (
                "The API key is no user. Open a user's login link instead.",
                "API 密钥不代表任何用户，请改用用户的登录链接。",
            ),
            Self::OtherSite => (
                "That came from another site, so nothing was changed.",
                "该请求来自其他网站，未做任何更改。",
            ),
            Self::SelfCheckInOff => (
                "Days are not checked in from this page.",
                "本站不能在此页面签到。",
            ),
            Self::GuestsOnly => (
                "Only a guest can do that here.",
                "只有访客可以在此进行该操作。",
            ),
            Self::BadAddress(Some(parameter)) => {
                return say!(
                    language,
                    "The address has a value for “{parameter}” that cannot be used.",
                    "网址中“{parameter}”的值有误。"
                );
            }
            Self::BadAddress(None) => ("The address is incomplete or wrong.", "网址不完整或有误。"),
            Self::Missing => ("This cannot be empty.", "不能为空。"),
            Self::TooLong(most) => {
                return say!(
                    language,
                    "This takes at most {most} characters.",
                    "最多 {most} 个字符。"
                );
            }
            Self::ControlCharacter => (
                "Tabs and other control characters are not allowed.",
                "不能包含制表符等控制字符。",
            ),
            Self::Invisible => (
                "This needs a character that can be seen.",
                "至少需要一个可见字符。",
            ),
            Self::NotADay => (
                "Give a date like 2026-08-07.",
                "请输入形如 2026-08-07 的日期。",
            ),
            Self::NotADayStart => (
                "Give a time from 00:00 to 12:00.",
                "请输入 00:00 至 12:00 之间的时间。",
            ),
            Self::NotAWholeNumber => (
                "Give a whole number of at most 16 digits.",
                "请输入不超过 16 位的整数。",
            ),
            Self::NotAChoice => ("That is not one of the choices.", "没有这个选项。"),
            Self::NotTicked => ("Tick the box to confirm.", "请先勾选确认。"),
            Self::TooManyDayStarts => (
                "You cannot change when your day starts again this month.",
                "本月修改每天开始时间的次数已用完。",
            ),
            Self::NothingToAdjust => (
                "Give at least one amount other than 0.",
                "至少要有一项数量不为 0。",
            ),
            Self::AlreadyAdjusted => (
                "This same adjustment was already made, so it was not made again.",
                "此前已执行过完全相同的调整，本次未重复执行。",
            ),
            Self::Unconfirmed(_) => ("That correction has to be confirmed.", "此更正需要确认。"),
            Self::UserGone => (
                "That user has been erased since the page was opened, so nothing was changed.",
                "页面打开后，该用户已被删除，未做任何更改。",
            ),
            Self::UnknownUser => (
                "No user has exactly this id. If they have been merged already, the ledger says so.",
                "没有 ID 与此完全相同的用户。如果已经合并过，流水中会有记录。",
            ),
            Self::SameUser => ("That is this user's own id.", "这是当前用户自己的 ID。"),
            Self::MergeIntoGuest => (
                "Nobody can be merged into a guest. Open the account, and merge the guest into it.",
                "不能合并到访客。请打开正式账号，再把访客合并进去。",
            ),
            Self::NotAGroupId => (
                "A group's id is 1 to 64 of A-Z, a-z, 0-9, “-”, “_” and “:”.",
                "小组 ID 由 1 至 64 个字母、数字、“-”、“_”或“:”组成。",
            ),
            Self::NoSuchGroup => (
                "No group has exactly this id.",
                "没有 ID 与此完全相同的小组。",
            ),
            Self::GroupExists => ("A group has this id already.", "已有小组使用此 ID。"),
            Self::NotAUserId => (
                "A user's id is 1 to 128 bytes long, has no control characters, and is not “.” or “..”.",
                "用户 ID 的长度为 1 至 128 字节，不能包含控制字符，也不能是“.”或“..”。",
            ),
            Self::NotStoredYet => (
                "Nothing is stored under this id. Check it for a typing mistake.",
                "此 ID 下没有任何数据，请检查是否输入有误。",
            ),
            Self::BoardsBehind => (
                "The boards are still catching up, so someone could be missing. Try again in a minute.",
                "榜单仍在更新，名单可能不全。请稍后再试。",
            ),
            Self::UnknownWrite => (
                "This user's ledger has no such write.",
                "该用户的流水中没有这笔记录。",
            ),
            Self::AlreadyUndone => (
                "That write is undone already, so nothing more was changed.",
                "这笔记录此前已撤销，本次未做任何更改。",
            ),
            Self::UndoChanged => (
                "Nothing is undone yet, because something has changed since your preview. Check this one, and undo again.",
                "尚未撤销：预览之后数据有变动。请检查新的预览，然后再次撤销。",
            ),
            Self::DaysOffBegun => (
                "Those days off have begun in some time zone, so they can no longer be deleted.",
                "这些免签日已在某个时区开始，无法再删除。",
            ),
            Self::DraftGone => (
                "That draft is no longer kept. This is what is saved now.",
                "该草稿已不再保留。以下为当前已保存的内容。",
            ),
            Self::FileTooLarge => (
                "That file is over 8 MB. The command “daybit import” takes larger ones.",
                "该文件超过 8 MB。更大的文件请用“daybit import”命令导入。",
            ),
            Self::CodesTooLarge => (
                "That is over 8 MB, so no code was added. Add them in several parts.",
                "内容超过 8 MB，未添加任何兑换码。请分批添加。",
            ),
            Self::TooManyCodes { most } => {
                return say!(
                    language,
                    "This item has codes, so at most {most} can be given at once.",
                    "此物品带兑换码，一次最多发放 {most} 个。"
                );
            }
            Self::UnknownItem => ("There is no such item.", "没有这个物品。"),
            Self::UploadGone => (
                "That file is no longer kept. It has been imported or discarded, or it has expired.",
                "该文件已不再保留：它已被导入或放弃，或者已经过期。",
            ),
            Self::UnknownImport => (
                "No import with that id has added a day.",
                "没有以该编号新增过记录的导入。",
            ),
            Self::BadRange { most_days } => {
                return say!(
                    language,
                    "Give a first day that is not after the last, for at most {most_days} days.",
                    "开始日期不能晚于结束日期，且范围最多 {most_days} 天。"
                );
            }
            Self::Refused(refusal) => return language.refusal(*refusal),
            Self::NotBought(refusal) => {
                let why = language.refusal(*refusal);
                return say!(language, "Nothing was bought. {why}", "未兑换。{why}");
            }
            Self::OfferGone => (
                "Nothing was bought. That offer has left the shop.",
                "未兑换。该商品已下架。",
            ),
            Self::MayBeBought => (
                "It is not known whether the purchase was made. \
                 Reload this page to finish it: it is charged only once.",
                "无法确认是否已兑换。请刷新本页以完成兑换，不会重复扣费。",
            ),
            Self::NotAnAmount { most } => {
                return say!(
                    language,
                    "Give a whole number from 1 to {most}.",
                    "请输入 1 至 {most} 之间的整数。"
                );
            }
            Self::NotRepaired(refusal) => {
                let why = language.refusal(*refusal);
                return say!(language, "Nothing was charged. {why}", "未扣费。{why}");
            }
            Self::RepairChanged => (
                "Nothing was charged, because the offer has changed since your preview. Check this one.",
                "未扣费：预览之后修复内容有变动。请检查新的预览。",
            ),
            Self::UndoOff => ("A check-in cannot be undone here.", "此活动不能撤销签到。"),
            Self::NothingToUndo => ("Today has nothing to undo.", "今天没有可撤销的记录。"),
            Self::UndoTooLate => (
                "That day has ended, so it can no longer be undone.",
                "那一天已经结束，无法再撤销。",
            ),
            Self::PrizeSpent => (
                "You no longer hold all that this check-in paid, so it cannot be undone.",
                "本次签到的奖励已被使用，无法撤销。",
            ),
            Self::UnknownGroup => (
                "There is no such group, or you are not in it.",
                "没有这个小组，或者你不是它的成员。",
            ),
            Self::UnknownMember => ("They are no longer in the group.", "对方已不在小组中。"),
            Self::UnknownInvite => (
                "This invitation has been withdrawn, or its link is incomplete. Ask for a new one.",
                "此邀请已被撤回，或链接不完整。请向对方索取新链接。",
            ),
            Self::SignInToJoin => (
                "Sign in to see this invitation.",
                "请先登录，再查看此邀请。",
            ),
            Self::UserGroupsOff => (
                "Groups cannot be made or joined on this site.",
                "本站不能自行创建或加入小组。",
            ),
            Self::NotGroupOwner => (
                "Only the group's owner can do that.",
                "只有组长可以进行该操作。",
            ),
            Self::CannotLeave => (
                "This site decides who is in that group.",
                "该小组的成员由本站管理。",
            ),
            Self::GroupFull { most } => {
                return say!(
                    language,
                    "This group is full. It holds {most} members.",
                    "小组已满，最多 {most} 位成员。"
                );
            }
            Self::TooManyGroups { most } => {
                return say!(
                    language,
                    "You can be in at most {most} groups. Leave one first.",
                    "每人最多加入 {most} 个小组，请先退出一个。"
                );
            }
            Self::NudgeNotNeeded => (
                "They have checked in already, or need not today.",
                "对方今天已经签到，或无需签到。",
            ),
            Self::BoardBeingBuilt => (
                "This board is still being worked out. Please come back in a few minutes.",
                "此排行榜正在统计中，请过几分钟再来。",
            ),
            Self::BoardNotKept => ("This board is no longer kept.", "此排行榜已不再保留。"),
            Self::TooLargeToRank => (
                "This group is too large to have boards.",
                "小组人数过多，没有排行榜。",
            ),
            Self::BalanceTooLarge => (
                "That would leave more than 10^15 points, 10,000 freezes or 1,000,000 cards.",
                "调整后将超过上限：积分 10^15，保护卡 1 万张，补签卡 100 万张。",
            ),
        };
        language.pick(english, chinese).into()
    }
}
