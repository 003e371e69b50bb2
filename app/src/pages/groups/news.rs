use serde::{Deserialize, Serialize};

use crate::Language;

/// What a group's form has just done.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum GroupNews {
    Made,
    Joined,
    AlreadyIn,
    Left,
    Renamed,
    LinkMade,
    LinkWithdrawn,
    MemberRemoved,
    Nudged,
    /// A guest who had no days has signed in.
    Brought,
}

impl GroupNews {
    pub(in crate::pages) fn text(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Made => (
                "Your group is ready. Share its link to invite people.",
                "小组已创建。分享链接即可邀请他人。",
            ),
            Self::Joined => ("You have joined the group.", "你已加入小组。"),
            Self::AlreadyIn => ("You are in this group already.", "你已经在这个小组里了。"),
            Self::Left => ("You have left the group.", "你已退出小组。"),
            Self::Renamed => ("The group's name is saved.", "小组名称已保存。"),
            Self::LinkMade => (
                "There is a new link. No earlier one works any more.",
                "已生成新链接，之前的链接均已失效。",
            ),
            Self::LinkWithdrawn => (
                "The link is withdrawn, so nobody can join.",
                "链接已撤回，其他人无法再加入。",
            ),
            Self::MemberRemoved => (
                "The member is removed, and the link is withdrawn.",
                "已移除该成员，邀请链接也已撤回。",
            ),
            Self::Brought => (
                "You are signed in, with your groups brought along.",
                "已登录，并带入了你的小组。",
            ),
            Self::Nudged => ("Your nudge is sent.", "提醒已发出。"),
        };
        language.pick(english, chinese)
    }
}
