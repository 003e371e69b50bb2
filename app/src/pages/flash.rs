//! Flash messages: what a form has just done, shown once on the page that follows it.

use daybit_shared::wire::UserId;
use daybit_shared::{Amounts, Correction, Day};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::form::RefusedForm;
use super::page_error::PageError;
use super::parts::alert;
use super::{Frame, GroupNews};
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::reveal::{Reader, Reveal};

/// It travels in a cookie, across the redirect that follows every form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Flash {
    /// The page that has the form draws this, with what was typed.
    Refused(RefusedForm),
    /// A refusal that is shown at the top of any page.
    Failed(PageError),
    OwnDataErased,
    SignedOut,
    DaysBrought(u32),
    Bought {
        /// Without what a draw gave, which is in `reveal`.
        change: Amounts,
        reveal: Reveal,
        /// The same order came again, perhaps by a double click.
        is_repeat: bool,
    },
    /// After a check-in or a make-up that was sent without scripts.
    Revealed(Reveal),
    /// After an amount was entered without scripts, or the preferences for a track were saved. Either
    /// may have checked today.
    Progressed(Progress),
    Repaired {
        streak: u32,
        price: u32,
        earned: Amounts,
        reveal: Reveal,
    },
    /// The same form came again, perhaps by a double click.
    RepairedAlready,
    TodayUndone,
    Group(GroupNews),
    Corrected {
        day: Day,
        to: Correction,
        paid: Amounts,
    },
    Adjusted(Amounts),
    ZoneMoved,
    HiddenFromBoards,
    BackOnBoards,
    UserErased,
    LinksWithdrawn,
    GroupSaved,
    GroupDeleted,
    MemberAdded(UserId),
    MemberRemoved(UserId),
    Undone(Amounts),
    Merged {
        from: UserId,
        days: u32,
    },
    WebhooksResent,
    WebhooksHurried,
    WebhooksDiscarded,
    RulesSaved,
    RulesNotSaved,
    DaysOffDeclared,
    DaysOffDeleted,
    CodesAdded {
        added: u64,
        existing: u64,
        had_heading: bool,
    },
    CodesRemoved(u64),
    Imported {
        added: u64,
        existing: u64,
        rejected: u64,
    },
    ImportUndone {
        removed: u64,
        left: u64,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// `None` if the user saved their preferences, and entered no amount.
    pub added: Option<u32>,
    /// What today paid, if this has checked it.
    pub earned: Option<Amounts>,
    pub reveal: Reveal,
}

impl Progress {
    fn text(&self, frame: Frame<'_>) -> String {
        let language = frame.language();
        let mut text = match self.added.zip(frame.rules(frame.track)) {
            Some((added, rules)) => {
                let added = language.amount(added, rules);
                say!(language, "Added {added}.", "已添加 {added}。")
            }
            None => say!(language, "Saved.", "已保存。"),
        };
        if let Some(earned) = &self.earned {
            let earned = frame.formatter().change(earned);
            text += &say!(
                language,
                " Today's goal is met! {earned}",
                "今日目标已达成！{earned}"
            );
        }
        text
    }
}

impl Flash {
    pub(super) fn view(&self, frame: Frame<'_>) -> Option<Html> {
        match self {
            Self::Refused(_) => None,
            Self::Failed(page_error) => Some(alert(frame.language(), page_error)),
            Self::Bought { reveal, .. }
            | Self::Revealed(reveal)
            | Self::Repaired { reveal, .. }
            | Self::Progressed(Progress { reveal, .. })
                if !reveal.is_empty() =>
            {
                Some(reveal_card(frame, reveal, self.text(frame)))
            }
            _ => Some(
                view! { <p class="mine" role="status" data-news="">{self.text(frame)}</p> }
                    .into_html(),
            ),
        }
    }

    fn text(&self, frame: Frame<'_>) -> String {
        let formatter = frame.formatter();
        let language = formatter.language;
        match self {
            Self::Refused(RefusedForm { page_error, .. }) | Self::Failed(page_error) => {
                page_error.text(language)
            }
            Self::OwnDataErased => say!(
                language,
                "Your data has been deleted. You are now a new guest.",
                "你的数据已删除。你现在是一位新访客。"
            ),
            Self::SignedOut => say!(language, "You have signed out.", "你已退出登录。"),
            Self::DaysBrought(0) => say!(
                language,
                "You are signed in. The guest had no day to add to this account.",
                "已登录。访客没有可新增到此账号的签到记录。"
            ),
            Self::DaysBrought(days) => {
                let days = language.days(*days);
                say!(
                    language,
                    "You are signed in, with {days} brought along.",
                    "已登录，并带入了 {days}的签到记录。"
                )
            }
            Self::Revealed(_) => say!(language, "The day is checked.", "签到成功。"),
            Self::Progressed(progress) => progress.text(frame),
            Self::Repaired {
                streak,
                price,
                earned,
                ..
            } => {
                let streak = language.days(*streak);
                let price = language.points(*price);
                let earned = formatter.change(earned);
                say!(
                    language,
                    "Repaired for {price}! Streak: {streak}. {earned}",
                    "已用 {price}修复！连续 {streak} {earned}"
                )
            }
            Self::RepairedAlready => say!(
                language,
                "Repaired! The order came twice, and was charged once.",
                "已修复！订单提交了两次，只扣费一次。"
            ),
            Self::Group(news) => news.text(language).into(),
            Self::TodayUndone => say!(language, "Today is undone.", "已撤销今日记录。"),
            Self::Bought {
                change,
                is_repeat: false,
                ..
            } => {
                let change = formatter.change(change);
                say!(language, "Bought: {change}.", "兑换成功：{change}。")
            }
            Self::Bought { change, .. } => {
                let change = formatter.change(change);
                say!(
                    language,
                    "Bought: {change}. The order came twice, and was charged once.",
                    "兑换成功：{change}。订单提交了两次，只扣费一次。"
                )
            }
            Self::Corrected { day, to, paid } if !paid.is_zero() => {
                let status = language.status(to.status());
                let paid = formatter.change(paid);
                say!(
                    language,
                    "{day} is now: {status}. Paid: {paid}.",
                    "{day} 已更正为：{status}。已补发：{paid}。"
                )
            }
            Self::Corrected { day, to, .. } => {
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
            Self::LinksWithdrawn => say!(
                language,
                "The links are withdrawn, and the user is signed out everywhere.",
                "链接已撤回，该用户已在所有设备上退出登录。"
            ),
            Self::GroupSaved => say!(language, "The group is saved.", "小组已保存。"),
            Self::GroupDeleted => say!(language, "The group is deleted.", "小组已删除。"),
            Self::MemberAdded(user) => say!(
                language,
                "“{user}” is in the group.",
                "已将“{user}”加入小组。"
            ),
            Self::MemberRemoved(user) => say!(
                language,
                "“{user}” is out of the group, and keeps their days.",
                "已将“{user}”移出小组，其签到记录保留。"
            ),
            Self::Undone(change) if change.is_zero() => say!(language, "Undone.", "已撤销。"),
            Self::Undone(change) => {
                let change = formatter.change(change);
                say!(language, "Undone: {change}.", "已撤销：{change}。")
            }
            Self::Merged { from, days } => {
                let days = language.days(*days);
                say!(
                    language,
                    "“{from}” has been merged into this user, which added {days}.",
                    "已将“{from}”合并到此用户，新增 {days}。"
                )
            }
            Self::RulesNotSaved => say!(
                language,
                "Nothing is saved yet, because something has changed since your preview. Check this one, and save again.",
                "尚未保存：预览之后内容有变动。请检查新的预览，然后再次保存。"
            ),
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
            Self::CodesAdded {
                added,
                existing,
                had_heading,
            } => {
                let mut text = say!(
                    language,
                    "Codes added: {added}. There already: {existing}.",
                    "新增兑换码 {added} 个，已存在 {existing} 个。"
                );
                if *had_heading {
                    text.push_str(language.pick(" The heading was left out.", "已跳过标题行。"));
                }
                text
            }
            Self::CodesRemoved(count) => say!(
                language,
                "Unused codes removed: {count}.",
                "已移除 {count} 个未发放的兑换码。"
            ),
            Self::Imported {
                added,
                existing,
                rejected,
            } => say!(
                language,
                "Imported. Days added: {added}. There already: {existing}. Rejected: {rejected}.",
                "已导入。新增 {added} 天，已存在 {existing} 天，被拒绝 {rejected} 天。"
            ),
            Self::ImportUndone { removed, left } => say!(
                language,
                "Taken back. Days removed: {removed}. Changed or removed since the import: {left}.",
                "已撤销。移除 {removed} 天，另有 {left} 天在导入后已被修改或移除。"
            ),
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

fn reveal_card(frame: Frame<'_>, reveal: &Reveal, text: String) -> Html {
    let reader = Reader {
        is_guest: frame.viewer.is_some_and(|viewer| viewer.id.is_guest()),
        codes_url: frame.track_url("/wallet") + "#codes",
    };
    view! {
        <div class="reveal narrow" role="status" data-news="">
            {reveal.view(frame.formatter(), reader)}
            <p class="hint">{text}</p>
        </div>
    }
    .into_html()
}
