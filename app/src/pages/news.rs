//! What a form has just done, for the page that comes after it.

use serde::{Deserialize, Serialize};

use crate::language::{Language, say};

/// It travels in a cookie, and holds no free text, so that no page can be made to say just
/// anything.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum News {
    OwnDataErased,
    SignedOut,
    DaysBrought(u32),
}

impl News {
    pub(super) fn text(self, language: Language) -> String {
        match self {
            Self::OwnDataErased => say!(
                language,
                "Your data has been deleted. You are now a new guest.",
                "你的数据已删除。你现在是一位新访客。"
            ),
            Self::SignedOut => say!(language, "You have signed out.", "你已退出登录。"),
            Self::DaysBrought(days) => {
                let days = language.days(days);
                say!(
                    language,
                    "You are signed in, with {days} brought along.",
                    "已登录，并带入了 {days}的签到记录。"
                )
            }
        }
    }
}
