//! The page that lists days off, and the form that previews and declares new ones.

use daybit_shared::wire::{Operations, OutageEffect};
use daybit_shared::{DayRange, DaysOff};
use leptos::prelude::*;

use super::fault::FieldFault;
use super::figures::{Figure, figures};
use super::inputs::{Filled, Input, Kind, choice, not_saved};
use super::operations::catch_up_progress;
use super::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{FormData, Frame, KEPT_FORM, Layout};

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
    AtFault(Vec<FieldFault>),
    /// With the reason, which is only in English.
    Invalid(String),
}

pub struct ListedDaysOff<'a> {
    pub days_off: &'a DaysOff,
    /// Whether they have begun in some zone, after which they cannot be deleted.
    pub has_begun: bool,
}

const PATH: &str = "/admin/days-off";

pub fn days_off(frame: Frame<'_>, page: &DaysOffPage<'_>) -> String {
    let title = frame.language().pick("Days off", "全员免签");
    let may_declare = frame.may_post_to(PATH);
    let content = view! {
        {toolbar(frame)}
        {may_declare.then(|| form(frame, title, page))}
        {(!may_declare).then(|| view! { <h1>{title}</h1> })}
        {declared(frame, page)}
    };
    let layout = if may_declare {
        Layout::ConsoleForm
    } else {
        Layout::Console
    };
    frame.render(title, layout, content.into_html())
}

fn form(frame: Frame<'_>, title: &'static str, page: &DaysOffPage<'_>) -> Html {
    let language = frame.language();
    let faults = match &page.stage {
        DaysOffStage::AtFault(faults) => &faults[..],
        _ => &[],
    };
    let filled = Filled {
        language,
        form: &page.typed,
        faults,
        is_read_only: false,
    };
    let was_previewed = !matches!(page.stage, DaysOffStage::Editing);
    let hint = language.pick(
        "These days need no check-in from anyone: a holiday ahead, or an outage up to 28 days back. \
         Users see the reason. Days off that have begun cannot be taken back.",
        "这些日子所有人都无需签到：可以是即将到来的假期，也可以是 28 天内的故障。\
         用户会看到原因。已开始的免签日无法撤销。",
    );
    view! {
        <form id=KEPT_FORM class="card editor" method="post" action=frame.url(PATH)>
            <h1>{title}</h1>
            <p class="hint">{hint}</p>
            {was_previewed.then(|| view! { <input type="hidden" name="was_previewed"/> })}
            {filled.summary_of_faults()}
            {filled.fields(&inputs(frame))}
            <button class="button quiet">{language.pick("Preview", "预览")}</button>
            {stage(frame, &page.stage)}
        </form>
    }
    .into_html()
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

fn stage(frame: Frame<'_>, stage: &DaysOffStage) -> Option<Html> {
    let language = frame.language();
    Some(match stage {
        DaysOffStage::Editing | DaysOffStage::AtFault(_) => return None,
        DaysOffStage::Invalid(reason) => not_saved(language, reason),
        DaysOffStage::Previewed { effect, scope } => view! {
            <h2>{language.pick("What would happen at once", "立即产生的影响")}</h2>
            {effect_figures(frame, effect)}
            <button class="button" name="previewed" value=scope.clone()>
                {language.pick("Declare these days off", "确认免签")}
            </button>
        }
        .into_html(),
    })
}

fn effect_figures(frame: Frame<'_>, effect: &OutageEffect) -> Html {
    let language = frame.language();
    let OutageEffect {
        users_seen, users, ..
    } = *effect;
    let is_estimate = users_seen < users;
    let shown = |count: u64| {
        if is_estimate {
            format!(
                "≈ {}",
                u128::from(count) * u128::from(users) / u128::from(users_seen.max(1))
            )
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
    let figure = |name, label, count: u64| Figure {
        name,
        label,
        value: shown(count),
    };
    let paid = &effect.paid;
    let counts = figures(vec![
        figure(
            "streaks-saved",
            language.pick("Streaks saved", "挽回的连签"),
            effect.streaks_saved,
        ),
        figure(
            "freezes-returned",
            language.pick("Freezes returned", "退还的保护卡"),
            effect.freezes_returned,
        ),
        figure(
            "points-paid",
            language.pick("Points paid", "发放的积分"),
            paid.points.unsigned_abs(),
        ),
        figure(
            "freezes-paid",
            language.pick("Freezes earned", "发放的保护卡"),
            paid.freezes.unsigned_abs(),
        ),
        figure(
            "cards-paid",
            language.pick("Cards paid", "发放的补签卡"),
            paid.cards.unsigned_abs(),
        ),
    ]);
    let formatter = frame.formatter();
    let items = paid
        .items
        .iter()
        .map(|(id, count)| format!("{} × {}", shown(count.unsigned_abs()), formatter.item(id)));
    let items = Vec::from_iter(items).join(language.pick(", ", "，"));
    let items = (!items.is_empty()).then(|| view! { <p data-stat="items-paid">{say!(language, "Items paid: {items}", "发放的物品：{items}")}</p> });
    let why = language.pick(
        "Prizes are paid where a saved streak reaches a milestone or a repeating prize, or a month becomes full.",
        "挽回的连签达成里程碑或周期奖励，或当月因此全勤时，会发放奖励。",
    );
    view! { {counts}{items}<p class="hint">{why}</p>{note} }.into_html()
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
    let delete = (!listed.has_begun && frame.may_post_to("/admin/days-off/delete")).then(|| {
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
