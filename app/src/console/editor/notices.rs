//! The part of a track's form that turns notices on.

use super::inputs::{Input, Kind, fields};
use super::section;
use crate::Language;
use crate::html::Html;
use crate::pages::FormData;

pub(super) fn notices(language: Language, form: &FormData) -> Html {
    let inputs = [
        Input::new(
            "remind_at",
            language.pick("Remind at", "提醒时间"),
            Kind::Time,
        ),
        Input::new(
            "remind_for_days",
            language.pick(
                "Days to remind users with no streak",
                "断签后继续提醒的天数",
            ),
            Kind::Number,
        ),
        Input::new(
            "streak_lost",
            language.pick("Tell of lost streaks", "连签中断时通知"),
            Kind::Checkbox,
        ),
    ];
    let hint = language.pick(
        "These go to the feed and to webhooks, for your app to pass on. Leave the time blank for no reminders.",
        "通知会写入事件流并发送到 Webhook，由你的应用转发给用户。时间留空则不提醒。",
    );
    section(
        language.pick("Notices", "通知"),
        hint,
        fields(form, &inputs),
    )
}
