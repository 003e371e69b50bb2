//! The page that lists days off, and the form that previews and declares new ones.

use daybit_shared::wire::{Operations, OutageEffect};
use daybit_shared::{DayRange, DaysOff};
use leptos::prelude::*;

use super::editor::inputs::{Input, Kind, choice, fields};
use super::figures::{Figure, figures};
use super::operations::catch_up_progress;
use super::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{FormData, Frame, Layout};

pub struct DaysOffPage<'a> {
    pub typed: FormData,
    pub stage: DaysOffStage,
    /// Oldest first.
    pub declared: Vec<ListedDaysOff<'a>>,
    pub operations: Operations,
}

pub enum DaysOffStage {
    Editing,
    Previewed {
        effect: OutageEffect,
        /// Identifies the days and the track that were previewed.
        scope: String,
    },
    /// With the reason, which is only in English.
    Invalid(String),
}

pub struct ListedDaysOff<'a> {
    pub days_off: &'a DaysOff,
    /// Whether they have begun in some zone, after which they cannot be deleted.
    pub has_begun: bool,
}

pub fn days_off(frame: Frame<'_>, page: &DaysOffPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Days off", "全员免签");
    let hint = language.pick(
        "These days need no check-in from anyone: a holiday ahead, or an outage up to 28 days back. \
         Users see the reason. Days off that have begun cannot be taken back.",
        "这些日子所有人都无需签到：可以是即将到来的假期，也可以是 28 天内的故障。\
         用户会看到原因。已开始的免签日无法撤销。",
    );
    let content = view! {
        {toolbar(frame)}
        <form class="card editor" method="post" action=frame.url("/admin/days-off")>
            <h1>{title}</h1>
            <p class="hint">{hint}</p>
            {fields(&page.typed, &inputs(frame))}
            <button class="button quiet">{language.pick("Preview", "预览")}</button>
            {stage(language, &page.stage)}
        </form>
        {declared(frame, page)}
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn inputs(frame: Frame<'_>) -> [Input; 4] {
    let language = frame.language();
    let mut tracks = vec![choice("", language.pick("Every track", "所有活动"))];
    let each = frame.tracks.iter();
    tracks.extend(each.map(|rules| choice(&rules.track, &language.track(rules))));
    [
        Input::new("from", language.pick("First day", "开始日期"), Kind::Date),
        Input::new("to", language.pick("Last day", "结束日期"), Kind::Date),
        Input::new(
            "track",
            language.pick("Track", "活动"),
            Kind::Select(tracks),
        ),
        Input::new("reason", language.pick("Reason", "原因"), Kind::Text),
    ]
}

fn stage(language: Language, stage: &DaysOffStage) -> Option<Html> {
    Some(match stage {
        DaysOffStage::Editing => return None,
        DaysOffStage::Invalid(reason) => view! {
            <p class="problem" role="alert">
                <span>
                    {language.pick("Nothing was saved.", "未保存任何内容。")}
                    <small lang="en">{reason.clone()}</small>
                </span>
            </p>
        }
        .into_html(),
        DaysOffStage::Previewed { effect, scope } => view! {
            <h2>{language.pick("What would happen at once", "立即产生的影响")}</h2>
            {effect_figures(language, effect)}
            <button class="button" name="previewed" value=scope.clone()>
                {language.pick("Declare these days off", "确认免签")}
            </button>
        }
        .into_html(),
    })
}

fn effect_figures(language: Language, effect: &OutageEffect) -> Html {
    let OutageEffect {
        users_seen, users, ..
    } = *effect;
    let is_estimate = users_seen < users;
    let shown = |count: u64| {
        if is_estimate {
            format!("≈ {}", count * users / users_seen.max(1))
        } else {
            count.to_string()
        }
    };
    let note = is_estimate.then(|| {
        let text = say!(
            language,
            "Estimated from the first {users_seen} of {users} users.",
            "根据 {users} 位用户中的前 {users_seen} 位估算。"
        );
        view! { <p class="hint">{text}</p> }
    });
    let counts = figures(vec![
        Figure {
            name: "streaks-saved",
            label: language.pick("Streaks saved", "挽回的连签"),
            value: shown(effect.streaks_saved),
        },
        Figure {
            name: "freezes-returned",
            label: language.pick("Freezes returned", "退还的保护卡"),
            value: shown(effect.freezes_returned),
        },
    ]);
    view! { {counts}{note} }.into_html()
}

fn declared(frame: Frame<'_>, page: &DaysOffPage<'_>) -> Html {
    let language = frame.language();
    let none = page.declared.is_empty().then(|| {
        view! { <p class="hint">{language.pick("None so far.", "暂无。")}</p> }
    });
    let rows = page.declared.iter().rev().map(|listed| row(frame, listed));
    view! {
        <section class="card">
            <h2>{language.pick("Declared", "已设置")}</h2>
            {catch_up_progress(language, &page.operations)}
            {none}
            <ul class="rows">{rows.collect_view()}</ul>
        </section>
    }
    .into_html()
}

fn row(frame: Frame<'_>, listed: &ListedDaysOff<'_>) -> Html {
    let language = frame.language();
    let days_off = listed.days_off;
    let DayRange { from, to } = days_off.days;
    let track = match days_off.track {
        Some(track) => frame.track_title(track),
        None => say!(language, "Every track", "所有活动"),
    };
    let delete = (!listed.has_begun).then(|| {
        view! {
            <form method="post" action=frame.url("/admin/days-off/delete")>
                <button class="button quiet" name="id" value=days_off.id.to_string()>
                    {language.pick("Delete", "删除")}
                </button>
            </form>
        }
    });
    view! {
        <li data-days-off=from.to_string()>
            <span>
                <bdi>{days_off.reason.clone()}</bdi>
                <small>{say!(language, "{from} to {to} · {track}", "{from} 至 {to} · {track}")}</small>
            </span>
            {delete}
        </li>
    }
    .into_html()
}
