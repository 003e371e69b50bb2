use daybit_shared::{RemindAt, TimeOfDay};

use super::Choice;
use crate::Language;

/// Every half hour, and the time that is saved. `fallback` words the choice of no time of one's own.
pub(crate) fn reminder_choices(
    language: Language,
    fallback: String,
    saved: Option<RemindAt>,
) -> Vec<Choice> {
    let times = (0..)
        .map_while(TimeOfDay::from_index)
        .filter(|time| time.index() % 30 == 0 || saved == Some(RemindAt::Time(*time)));
    let mut choices = vec![Choice {
        value: String::new(),
        text: fallback,
    }];
    for remind_at in [RemindAt::Off].into_iter().chain(times.map(RemindAt::Time)) {
        choices.push(Choice {
            value: remind_at.to_string(),
            text: reminder_text(language, remind_at),
        });
    }
    choices
}

pub(crate) fn reminder_text(language: Language, remind_at: RemindAt) -> String {
    match remind_at {
        RemindAt::Time(time) => time.to_string(),
        RemindAt::Off => language.pick("Off", "不提醒").into(),
    }
}
