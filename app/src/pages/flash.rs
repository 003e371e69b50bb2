//! Flash messages: what a form has just done, shown once on the page that follows it.

use daybit_shared::{Amounts, Correction, Day};
use serde::{Deserialize, Serialize};

use crate::language::say;
use crate::prize_formatter::PrizeFormatter;

/// It travels in a cookie. It holds no free text, so a forged cookie cannot make a page say
/// whatever it likes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Flash {
    OwnDataErased,
    SignedOut,
    DaysBrought(u32),
    Bought(Amounts),
    BoughtAlready,
    Corrected { day: Day, to: Correction },
    Adjusted(Amounts),
    ZoneMoved,
    HiddenFromBoards,
    BackOnBoards,
    UserErased,
    WebhooksResent,
    WebhooksHurried,
    WebhooksDiscarded,
    RulesSaved,
    DaysOffDeclared,
    DaysOffDeleted,
}

impl Flash {
    pub(super) fn text(&self, formatter: PrizeFormatter<'_>) -> String {
        let language = formatter.language;
        match self {
            Self::OwnDataErased => say!(
                language,
                "Your data has been deleted. You are now a new guest.",
                "你的数据已删除。你现在是一位新访客。"
            ),
            Self::SignedOut => say!(language, "You have signed out.", "你已退出登录。"),
            Self::DaysBrought(days) => {
                let days = language.days(*days);
                say!(
                    language,
                    "You are signed in, with {days} brought along.",
                    "已登录，并带入了 {days}的签到记录。"
                )
            }
            Self::Bought(change) => {
                let change = formatter.change(change);
                say!(language, "Bought: {change}.", "兑换成功：{change}。")
            }
            Self::BoughtAlready => say!(
                language,
                "That purchase had already been made, and was not charged again.",
                "这笔兑换此前已完成，未重复扣费。"
            ),
            Self::Corrected { day, to } => {
                let status = language.status(to.status());
                say!(
                    language,
                    "{day} is now: {status}.",
                    "{day} 已更正为：{status}。"
                )
            }
            Self::Adjusted(change) => {
                let change = formatter.change(change);
                say!(language, "Adjusted: {change}.", "已调整：{change}。")
            }
            Self::ZoneMoved => say!(language, "The time zone is saved.", "时区已保存。"),
            Self::HiddenFromBoards => say!(
                language,
                "The user is off the leaderboards.",
                "已禁止该用户上榜。"
            ),
            Self::BackOnBoards => say!(
                language,
                "The user can be listed again.",
                "该用户已可以重新上榜。"
            ),
            Self::UserErased => say!(language, "The user has been erased.", "该用户已删除。"),
            Self::RulesSaved => say!(
                language,
                "Saved. Every server follows within five seconds.",
                "已保存。所有服务器将在五秒内生效。"
            ),
            Self::DaysOffDeclared => say!(
                language,
                "The days are off. Every server follows within five seconds.",
                "已设置免签。所有服务器将在五秒内生效。"
            ),
            Self::DaysOffDeleted => say!(language, "The days off are deleted.", "已删除免签日。"),
            Self::WebhooksDiscarded => {
                say!(language, "The events are discarded.", "已丢弃这些事件。")
            }
            Self::WebhooksHurried => say!(
                language,
                "The waiting events are being sent now.",
                "待发送的事件正在发送。"
            ),
            Self::WebhooksResent => say!(
                language,
                "The events that were set aside are being sent again.",
                "已搁置的事件正在重新发送。"
            ),
        }
    }
}
