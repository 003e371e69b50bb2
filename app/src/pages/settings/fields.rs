//! The fields of the settings form.

use daybit_shared::{DayStart, Turn};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::parts::{Choice, Select};
use crate::pages::{Preferences, Theme};

const MONDAY: u32 = 0;
const SATURDAY: u32 = 5;
const SUNDAY: u32 = 6;

pub(super) fn name(language: Language, name: Option<String>) -> Html {
    view! {
        <label class="field wide">
            {language.pick("Name, shown on the leaderboard", "昵称（显示在排行榜上）")}
            <input name="name" maxlength="64" autocomplete="nickname" value=name/>
        </label>
    }
    .into_html()
}

pub(super) fn clock(language: Language, turn: &Turn<'_>, zones: &[&str]) -> Html {
    let clock = turn.user().account.settings.clock(turn.rules());
    let limit = turn.rules().zone_changes_per_month;
    let hint = say!(
        language,
        "These two can be changed {limit} times a month.",
        "这两项每月最多可修改 {limit} 次。"
    );
    view! {
        {zone(language, clock.zone, zones)}
        {day_start(language, clock.day_start)}
        <p class="hint wide">{hint}</p>
    }
    .into_html()
}

/// The user's own zone is offered even if it is not among `zones`.
fn zone(language: Language, chosen: &str, zones: &[&str]) -> Html {
    let choice = |zone: &str| Choice {
        value: zone.into(),
        text: zone.replace('_', " "),
    };
    let mut choices: Vec<_> = zones.iter().copied().map(choice).collect();
    if !zones.contains(&chosen) {
        choices.push(choice(chosen));
    }
    let select = Select {
        label: language.pick("Time zone", "时区"),
        name: "zone",
        chosen,
        choices,
    };
    select.view()
}

/// Every half hour, and the user's own start.
fn day_start(language: Language, chosen: DayStart) -> Html {
    let choice = |start: DayStart| Choice {
        value: start.to_string(),
        text: start.to_string(),
    };
    let starts = (0..=DayStart::LATEST.index())
        .filter(|minutes| minutes % 30 == 0 || *minutes == chosen.index())
        .filter_map(DayStart::from_index);
    let select = Select {
        label: language.pick("A new day starts at", "每天开始于"),
        name: "day_start",
        chosen: &chosen.to_string(),
        choices: starts.map(choice).collect(),
    };
    select.view()
}

pub(super) fn week_start(preferences: Preferences) -> Html {
    let language = preferences.language;
    let choice = |weekday: u32| Choice {
        value: weekday.to_string(),
        text: language.weekday(weekday).into(),
    };
    let select = Select {
        label: language.pick("First day of the week", "每周第一天"),
        name: "week_start",
        chosen: &preferences.week_start.to_string(),
        choices: vec![choice(MONDAY), choice(SUNDAY), choice(SATURDAY)],
    };
    select.view()
}

pub(super) fn language(preferences: Preferences) -> Html {
    let choice = |language: Language| Choice {
        value: language.tag().into(),
        text: language.pick("English", "简体中文").into(),
    };
    let select = Select {
        label: preferences.language.pick("Language", "语言"),
        name: "lang",
        chosen: preferences.language.tag(),
        choices: vec![choice(Language::English), choice(Language::Chinese)],
    };
    select.view()
}

pub(super) fn theme(preferences: Preferences) -> Html {
    let language = preferences.language;
    let choice = |theme: Theme, text: &str| Choice {
        value: theme.name().into(),
        text: text.into(),
    };
    let select = Select {
        label: language.pick("Theme", "外观"),
        name: "theme",
        chosen: preferences.theme.name(),
        choices: vec![
            choice(Theme::System, language.pick("As the device", "跟随系统")),
            choice(Theme::Light, language.pick("Light", "浅色")),
            choice(Theme::Dark, language.pick("Dark", "深色")),
        ],
    };
    select.view()
}
