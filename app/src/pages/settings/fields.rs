//! The fields of the settings form.
//!
//! Each is sent with the value that it first showed, so that only what was edited is saved.

use std::sync::Arc;

use daybit_shared::{DayStart, Rules, RulesEngine, Weekday};
use leptos::prelude::*;

use super::SettingsPage;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::parts::{Choice, reminder_choices, select, zone_choices};
use crate::pages::{Field, FilledField, Preferences, RefusedForm, Theme};

const WEEK_STARTS: [Weekday; 3] = [Weekday::MONDAY, Weekday::SUNDAY, Weekday::SATURDAY];

pub(super) struct Fields<'a> {
    pub(super) preferences: Preferences,
    pub(super) engine: &'a RulesEngine<'a>,
    pub(super) page: &'a SettingsPage<'a>,
    pub(super) tracks: &'a [Arc<Rules>],
    pub(super) has_groups: bool,
    pub(super) refused: Option<&'a RefusedForm>,
}

impl Fields<'_> {
    pub(super) fn all(&self) -> Vec<Html> {
        let mut fields = vec![self.name()];
        if self.engine.rules().user_zones {
            fields.extend([self.zone(), self.day_start(), self.limit_hint()]);
        }
        fields.extend(self.reminder());
        fields.extend([self.week_start(), self.language(), self.theme()]);
        fields
    }

    fn name(&self) -> Html {
        let language = self.preferences.language;
        let saved = self.engine.user().account.settings.name.as_deref();
        let saved = saved.unwrap_or_default();
        let filled = FilledField::new(Field::Name, saved, self.refused);
        let aria_invalid = filled.aria_invalid();
        let label = if self.has_groups {
            language.pick(
                "Name, shown on the leaderboard and in your groups",
                "昵称（显示在排行榜和小组中）",
            )
        } else {
            language.pick("Name, shown on the leaderboard", "昵称（显示在排行榜上）")
        };
        view! {
            <label class="field wide">
                {label}
                <input
                    name="name"
                    maxlength="64"
                    autocomplete="nickname"
                    aria-invalid=aria_invalid
                    value=filled.value
                />
            </label>
            {self.original(Field::Name, saved)}
        }
        .into_html()
    }

    /// A user with no zone keeps none until they choose one, or check in.
    fn zone(&self) -> Html {
        let language = self.preferences.language;
        let zone = self
            .engine
            .user()
            .account
            .settings
            .clock(self.engine.rules())
            .zone;
        let mut choices = zone_choices(language, &self.page.zones, zone);
        if self.page.has_own_zone {
            return self.list(Field::Zone, zone, choices);
        }
        let name = language.zone(zone);
        let not_chosen = Choice {
            value: String::new(),
            text: say!(language, "Not chosen: {name}", "未选择：{name}"),
        };
        choices.insert(0, not_chosen);
        self.list(Field::Zone, "", choices)
    }

    /// Every half hour, and the user's own start.
    fn day_start(&self) -> Html {
        let saved = self
            .engine
            .user()
            .account
            .settings
            .clock(self.engine.rules())
            .day_start;
        let choice = |start: DayStart| Choice {
            value: start.to_string(),
            text: start.to_string(),
        };
        let starts = (0..=DayStart::LATEST.index())
            .filter(|minutes| minutes % 30 == 0 || *minutes == saved.index())
            .filter_map(DayStart::from_index);
        self.list(
            Field::DayStart,
            &saved.to_string(),
            starts.map(choice).collect(),
        )
    }

    /// `None` unless a running track has reminders.
    fn reminder(&self) -> Option<Html> {
        let language = self.preferences.language;
        let running = self
            .tracks
            .iter()
            .filter(|rules| !rules.has_ended_by(self.engine.today()));
        let mut usual_times: Vec<_> = running
            .filter_map(|rules| rules.notices.remind_at)
            .collect();
        usual_times.dedup();
        let usual = match usual_times[..] {
            [] => return None,
            [time] => say!(language, "{time} (default)", "{time}（默认）"),
            _ => say!(language, "Track default", "各活动默认"),
        };
        let saved = self.engine.user().account.settings.remind_at;
        let choices = reminder_choices(language, usual, saved);
        let saved = saved.map(|saved| saved.to_string()).unwrap_or_default();
        Some(self.list(Field::RemindAt, &saved, choices))
    }

    fn limit_hint(&self) -> Html {
        let limit = self.engine.rules().zone_changes_per_month;
        let hint = say!(
            self.preferences.language,
            "These two can be changed {limit} times a month.",
            "这两项每月最多可修改 {limit} 次。"
        );
        view! { <p class="hint wide">{hint}</p> }.into_html()
    }

    fn week_start(&self) -> Html {
        let choice = |weekday: Weekday| Choice {
            value: weekday.index().to_string(),
            text: self.preferences.language.weekday(weekday).into(),
        };
        let choices = WEEK_STARTS.map(choice).into();
        self.list(
            Field::WeekStart,
            &self.preferences.week_start.index().to_string(),
            choices,
        )
    }

    fn language(&self) -> Html {
        let choice = |language: Language| Choice {
            value: language.tag().into(),
            text: language.pick("English", "简体中文").into(),
        };
        let choices = vec![choice(Language::English), choice(Language::Chinese)];
        self.list(Field::Language, self.preferences.language.tag(), choices)
    }

    fn theme(&self) -> Html {
        let language = self.preferences.language;
        let choice = |theme: Theme, text: &str| Choice {
            value: theme.name().into(),
            text: text.into(),
        };
        let choices = vec![
            choice(Theme::System, language.pick("As the device", "跟随系统")),
            choice(Theme::Light, language.pick("Light", "浅色")),
            choice(Theme::Dark, language.pick("Dark", "深色")),
        ];
        self.list(Field::Theme, self.preferences.theme.name(), choices)
    }

    fn list(&self, field: Field, saved: &str, choices: Vec<Choice>) -> Html {
        let filled = FilledField::new(field, saved, self.refused);
        view! {
            {select(self.preferences.language, &filled, choices)}
            {self.original(field, saved)}
        }
        .into_html()
    }

    fn original(&self, field: Field, saved: &str) -> Html {
        let sent = self
            .refused
            .and_then(|refused| refused.typed.original(field));
        let value = sent.unwrap_or(saved).to_string();
        view! { <input type="hidden" name=field.original_name() value=value/> }.into_html()
    }
}
