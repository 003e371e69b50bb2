use daybit_shared::wire::DaysSummary;
use daybit_shared::{BlankReason, Day, History, Month, RulesEngine, Status};
use leptos::prelude::*;

use super::parts::{Squares, heat_map};
use super::{Frame, Layout, Tab};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};

pub struct YearPage {
    pub january: Month,
    /// It must be open for the year.
    pub history: History,
    /// `None` for a year that is to come or is no longer kept, or if the ledger could not be read.
    pub summary: Option<DaysSummary>,
}

/// A year as a heat map, under its summary.
pub fn year(frame: Frame<'_>, engine: &RulesEngine<'_>, page: &YearPage) -> String {
    let YearPage {
        january,
        ref history,
        ref summary,
    } = *page;
    let today = engine.today();
    let summary = summary
        .as_ref()
        .map(|summary| figures(frame.language(), engine, summary));
    let months = january.through(january.plus(11));
    let total = total(frame.language(), january, history);
    let tiles = months.map(|month| tile(frame, month, history, today));
    let content = view! {
        <section class="card">
            {year_bar(frame, january, total)}
            {summary}
            <ol class="year">{tiles.collect_view()}</ol>
            {scale(frame.language())}
        </section>
    };
    let title = january.year().to_string();
    let layout = Layout::tab(Tab::Year, january.first_day());
    frame.render(&title, layout, content.into_html())
}

fn figures(language: Language, engine: &RulesEngine<'_>, summary: &DaysSummary) -> Html {
    let figure = |name: &'static str, label: &'static str, value: String| {
        view! {
            <div data-summary=name>
                <dt>{label}</dt>
                <dd>{value}</dd>
            </div>
        }
    };
    let rules = engine.rules();
    let longest = language.length(summary.longest, engine.streak().unit);
    let amount = rules.goal.map(|_| {
        let amount = language.amount(summary.amount.cast_signed(), rules);
        figure("amount", language.pick("In all", "累计完成"), amount)
    });
    view! {
        <dl class="year-summary">
            {figure("checked", language.pick("Checked in", "签到天数"), language.days(summary.checked))}
            {figure("longest", language.pick("Longest streak", "最长连签"), longest)}
            {amount}
            {figure("points", language.pick("Points earned", "获得积分"), summary.points.to_string())}
        </dl>
    }
    .into_html()
}

fn total(language: Language, january: Month, history: &History) -> String {
    let december = january.plus(11);
    if !history.is_open(december) {
        return language.blank(BlankReason::Forgotten).into();
    }
    let counts = january
        .through(december)
        .map(|month| history.marks(month).checked.count());
    let days = language.days(counts.sum::<u32>());
    if history.is_open(january) {
        return say!(language, "{days} checked in", "共签到 {days}");
    }
    let since = language.month_name(history.summary().until);
    say!(
        language,
        "{days} checked in since {since}",
        "自{since}起共签到 {days}"
    )
}

fn year_bar(frame: Frame<'_>, january: Month, total: String) -> Html {
    let language = frame.language();
    let year = january.year();
    let link = |rel: &'static str, to: Month, label: &'static str| {
        let href = frame.track_url(&format!("/calendar/{}", to.year()));
        view! {
            <a class=rel rel=rel href=href data-idle={to.year() == year}>
                <span>{label}</span>
            </a>
        }
        .into_html()
    };
    view! {
        <div class="month-bar">
            <h1>
                {say!(language, "{year}", "{year}年")}
                <small>{frame.subtitle().map(|track| format!("{track} · "))}{total}</small>
            </h1>
            {link("prev", january.plus(-12), language.pick("Previous year", "上一年"))}
            {link("next", january.plus(12), language.pick("Next year", "下一年"))}
        </div>
    }
    .into_html()
}

fn tile(frame: Frame<'_>, month: Month, history: &History, today: Day) -> Html {
    let language = frame.language();
    let total = if history.is_open(month) {
        language.days(history.marks(month).checked.count())
    } else {
        language.blank(BlankReason::Forgotten).into()
    };
    view! {
        <li>
            <a href=frame.track_url(&format!("/calendar/{month}"))>
                <span class="name">{language.month_name(month)}</span>
                <b data-month-total=month.to_string()>{total}</b>
                <span class="heat" aria-hidden="true">
                    {heat_map(frame, month, history, today, Squares::ShadedByStreak)}
                </span>
            </a>
        </li>
    }
    .into_html()
}

fn scale(language: Language) -> Html {
    let swatch = |heat: u32| view! { <i data-heat=heat.to_string()></i> };
    view! {
        <p class="scale">
            {language.pick("Short streak", "连签较短")}
            {(1..=4).map(swatch).collect_view()}
            {language.pick("Long streak", "连签较长")}
            <i data-status="frozen"></i>
            {language.status(Status::Frozen)}
            <i data-status="excused"></i>
            {language.status(Status::Excused)}
        </p>
    }
    .into_html()
}
