//! The fields of forms, and what is shown again when a form is refused.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::PageError;
use crate::Language;

/// A field that an error can point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Field {
    Name,
    Zone,
    DayStart,
    RemindAt,
    WeekStart,
    Language,
    Theme,
    Day,
    Status,
    Reason,
    Points,
    Freezes,
    Cards,
    Item,
    ItemCount,
    OtherUser,
    GroupId,
    Member,
    Amount,
    Goal,
    GroupName,
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Zone => "zone",
            Self::DayStart => "day_start",
            Self::RemindAt => "remind_at",
            Self::WeekStart => "week_start",
            Self::Language => "lang",
            Self::Theme => "theme",
            Self::Day => "day",
            Self::Status => "status",
            Self::Reason => "reason",
            Self::Points => "points",
            Self::Freezes => "freezes",
            Self::Cards => "cards",
            Self::Item => "item",
            Self::ItemCount => "item_count",
            Self::OtherUser => "from",
            Self::GroupId => "group",
            Self::Member => "user",
            Self::Amount => "amount",
            Self::Goal => "goal",
            Self::GroupName => "group_name",
        }
    }

    /// The name of the hidden field that holds what this one showed when the page was opened.
    pub(crate) fn original_name(self) -> String {
        format!("was_{}", self.name())
    }

    pub(crate) fn label(self, language: Language) -> &'static str {
        match self {
            Self::Name => language.pick("Name", "昵称"),
            Self::Zone => language.pick("Time zone", "时区"),
            Self::DayStart => language.pick("A new day starts at", "每天开始于"),
            Self::RemindAt => language.pick("Reminder", "签到提醒"),
            Self::WeekStart => language.pick("First day of the week", "每周第一天"),
            Self::Language => language.pick("Language", "语言"),
            Self::Theme => language.pick("Theme", "外观"),
            Self::Day => language.pick("Day", "日期"),
            Self::Status => language.pick("Status", "状态"),
            Self::Reason => language.pick("Reason", "原因"),
            Self::Points => language.pick("Points", "积分"),
            Self::Freezes => language.pick("Freezes", "保护卡"),
            Self::Cards => language.pick("Cards", "补签卡"),
            Self::Item => language.pick("Item", "物品"),
            Self::ItemCount => language.pick("How many", "数量"),
            Self::OtherUser => language.pick("The other user's id", "另一位用户的 ID"),
            Self::GroupId => language.pick("Group id", "小组 ID"),
            Self::Member => language.pick("User id", "用户 ID"),
            Self::Amount => language.pick("Amount", "数量"),
            Self::Goal => language.pick("Daily goal", "每日目标"),
            Self::GroupName => language.pick("Group name", "小组名称"),
        }
    }
}

/// A form as it was sent, before any of it is checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FormData(BTreeMap<String, String>);

impl FormData {
    pub fn named(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: impl Into<String>, value: impl ToString) {
        self.0.insert(name.into(), value.to_string());
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    /// Drops the values that are longer than this.
    pub fn limit_values(&mut self, most_bytes: usize) {
        self.0.retain(|_, value| value.len() <= most_bytes);
    }

    /// How many rows a table has, whose fields are named like `prize.0.points`.
    pub fn row_count(&self, table: &str) -> usize {
        let has_row = |row: &usize| {
            let prefix = format!("{table}.{row}.");
            let mut from_prefix = self.0.range(prefix.clone()..);
            from_prefix
                .next()
                .is_some_and(|(name, _)| name.starts_with(&prefix))
        };
        (0..).take_while(has_row).count()
    }

    pub fn get(&self, field: Field) -> Option<&str> {
        self.named(field.name())
    }

    /// `None` if the field was left as the page showed it.
    pub fn edited(&self, field: Field) -> Option<&str> {
        self.get(field)
            .filter(|value| Some(*value) != self.original(field))
    }

    pub fn original(&self, field: Field) -> Option<&str> {
        self.named(&field.original_name())
    }
}

/// The forms that their page shows again after a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FormName {
    Calendar,
    Settings,
    /// The form of a repair, of an undo, or of the preferences for a track.
    Dialog,
    /// The form that makes, renames or joins a group.
    Group,
    Tool(Tool),
    Undo,
    Merge,
    Invitation,
    /// The console's form that makes or changes a group.
    GroupSettings,
    NewMember,
}

/// The forms with which an operator changes a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    Correct,
    Adjust,
    Zone,
    Boards,
    Join,
    Leave,
    Erase,
}

/// A form that changed nothing, and why.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RefusedForm {
    pub form: FormName,
    pub typed: FormData,
    pub page_error: PageError,
}

/// A field, ready to be drawn.
pub(crate) struct FilledField {
    pub(crate) field: Field,
    pub(crate) value: String,
    pub(crate) is_at_fault: bool,
}

impl FilledField {
    /// Holds what was typed if the form was refused, and otherwise `fresh`.
    pub(crate) fn new(field: Field, fresh: &str, refused: Option<&RefusedForm>) -> Self {
        let typed = refused.and_then(|refused| refused.typed.get(field));
        Self {
            field,
            value: typed.unwrap_or(fresh).into(),
            is_at_fault: refused.is_some_and(|refused| refused.page_error.field == Some(field)),
        }
    }

    pub(crate) fn aria_invalid(&self) -> Option<&'static str> {
        self.is_at_fault.then_some("true")
    }
}
