use daybit_shared::wire::{Event, Problem, State};
use daybit_shared::{History, Month, Status};
use leptos::prelude::*;

use super::{figures, toolbar};
use crate::language::{Language, say};
use crate::pages::frame::{Frame, Place};
use crate::pages::parts::{alert, event_list, heat, select};

pub struct UserPage {
    /// Its month is the last of those shown.
    pub state: State,
    pub is_stored: bool,
    /// With every month open.
    pub history: History,
    /// Newest first.
    pub events: Vec<Event>,
    /// The cursor of the events before these.
    pub older: Option<i64>,
    /// The user's id as a query, like `?id=42`.
    pub query: String,
    /// Makes a form that is sent twice adjust once.
    pub idempotency_key: String,
    pub problem: Option<Problem>,
}

pub fn user(frame: Frame<'_>, page: UserPage) -> String {
    let (language, state, query) = (frame.language(), &page.state, &page.query);
    let (id, zone, day_start, today) = (&state.user, &state.zone, state.day_start, state.today);
    let about = match page.is_stored {
        true => say!(
            language,
            "{zone}, days start at {day_start}. Today is {today}.",
            "{zone}，每天从 {day_start} 开始，今天是 {today}。"
        ),
        false => language
            .pick(
                "Nothing is stored about this user.",
                "没有该用户的任何数据。",
            )
            .into(),
    };
    let ended = match page
        .history
        .last_break(today)
        .map(|ended| (ended.missed, language.days(ended.length)))
    {
        Some((day, length)) => say!(
            language,
            "Their last streak, of {length}, ended when they missed {day}.",
            "上一段连签（{length}）因 {day} 漏签而中断。"
        ),
        None => language
            .pick("No streak of theirs has ended.", "连签从未中断。")
            .into(),
    };
    let headline = figures([
        (
            "current",
            language.pick("Streak", "连签"),
            state.streak.current.to_string(),
        ),
        (
            "longest",
            language.pick("Longest", "最长"),
            state.streak.longest.to_string(),
        ),
        (
            "total",
            language.pick("Total", "累计"),
            state.streak.total.to_string(),
        ),
        (
            "points",
            language.pick("Points", "积分"),
            state.points.to_string(),
        ),
        (
            "freezes",
            language.pick("Freezes", "保护卡"),
            state.freezes.to_string(),
        ),
        (
            "cards",
            language.pick("Cards", "补签卡"),
            state.cards.to_string(),
        ),
    ]);
    let older = page.older.map(|before| {
        view! { <a class="button quiet" href=frame.url(&format!("/admin/user{query}&before={before}"))>{language.pick("Older", "更早")}</a> }
    });
    frame.render(id, Place::Console, || {
        view! {
            {toolbar(frame)}
            {page.problem.as_ref().map(|problem| alert(language, problem))}
            <section class="card">
                <h1><bdi>{id.to_string()}</bdi><small><bdi>{state.name.clone()}</bdi></small></h1>
                <p class="hint">{about}</p>
                {headline}
                <p class="mine" data-last-break="">{ended}</p>
                {calendar(frame, &page)}
            </section>
            <div class="columns">
                <section class="card">{tools(frame, &page)}</section>
                <section class="card"><h2>{language.pick("Ledger", "流水")}</h2>{event_list(language, &page.events, true)}{older}</section>
            </div>
        }
        .into_any()
    })
}

fn calendar(
    frame: Frame<'_>,
    UserPage {
        state,
        history,
        query,
        ..
    }: &UserPage,
) -> AnyView {
    let (language, last, week_start) = (
        frame.language(),
        state.month.month,
        frame.preferences.week_start,
    );
    let link = |rel: &'static str, to: Month, label: &'static str| {
        view! { <a class=rel rel=rel href=frame.url(&format!("/admin/user{query}&month={to}"))><span>{label}</span></a> }
    };
    let tile = |month: Month| {
        let weekdays = (week_start..week_start + 7)
            .map(|index| view! { <span>{language.short_weekday(index)}</span> });
        view! {
            <li>
                <h3>{language.month(month)}</h3>
                <div class="heat">{weekdays.collect_view()}{heat(frame, month, history, state.today, true)}</div>
            </li>
        }
    };
    let key = |(status, heat): (Status, Option<u32>)| view! { <i data-status=status.name() data-heat=heat></i>{language.status(status)} };
    let keys = [
        (Status::Checked, Some(3)),
        (Status::MadeUp, Some(3)),
        (Status::Frozen, None),
        (Status::Missed, None),
    ];
    view! {
        <div class="month-bar">
            <h2>{language.pick("Calendar", "日历")}</h2>
            {link("prev", last.plus(-3), language.pick("Earlier months", "更早的月份"))}
            {link("next", last.plus(3), language.pick("Later months", "更晚的月份"))}
        </div>
        <ol class="year numbered">{last.plus(-2).through(last).map(tile).collect_view()}</ol>
        <p class="scale">{keys.into_iter().map(key).collect_view()}</p>
    }
    .into_any()
}

fn reason_field(language: Language) -> impl IntoView {
    view! { <label class="field wide">{language.pick("Reason, which the user can see", "原因（用户可见）")}<input name="reason" required maxlength="500"/></label> }
}

fn tools(
    frame: Frame<'_>,
    UserPage {
        state,
        query,
        idempotency_key,
        ..
    }: &UserPage,
) -> AnyView {
    let (language, action) = (frame.language(), |tool: &str| {
        frame.url(&format!("/admin/user/{tool}{query}"))
    });
    let statuses = [Status::Checked, Status::Frozen, Status::Missed]
        .map(|status| (status.name().into(), language.status(status).into()));
    let amount = |name: &'static str, label: &'static str| view! { <label class="field">{label}<input type="number" name=name value="0" required/></label> };
    view! {
        <h2 id="correct">{language.pick("Correct a day", "更正某一天")}</h2>
        <form class="fields" method="post" action=action("correct") aria-labelledby="correct">
            <label class="field">{language.pick("Day", "日期")}<input type="date" name="day" required max=state.today.to_string()/></label>
            {select(language.pick("Status", "状态"), "status", "checked", statuses)}
            {reason_field(language)}
            <button class="button">{language.pick("Correct", "更正")}</button>
        </form>
        <h2 id="adjust">{language.pick("Adjust balances", "调整余额")}</h2>
        <form class="fields thirds" method="post" action=action("adjust") aria-labelledby="adjust">
            <input type="hidden" name="key" value=idempotency_key.clone()/>
            {amount("points", language.pick("Points", "积分"))}
            {amount("freezes", language.pick("Freezes", "保护卡"))}
            {amount("cards", language.pick("Cards", "补签卡"))}
            {reason_field(language)}
            <button class="button wide">{language.pick("Adjust", "调整")}</button>
        </form>
        <h2>{language.pick("Their data", "用户数据")}</h2>
        <form class="fields" method="post" action=action("erase")>
            <label class="wide"><input type="checkbox" name="sure" required/>{language.pick("Erasing cannot be undone", "删除后无法恢复")}</label>
            <a class="button quiet" href=action("export") download="user.json">{language.pick("Export", "导出")}</a>
            <button class="button danger">{language.pick("Erase", "删除")}</button>
        </form>
    }
    .into_any()
}
