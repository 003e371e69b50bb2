use daybit_shared::wire::{EndpointState, FailedDelivery, Headcount, Operations, Problem};
use daybit_shared::{Day, Stock};
use leptos::prelude::*;

use super::charts;
use super::figures::{Figure, figures};
use super::operations::background_work;
use super::retention::{Cohort, retention};
use super::stock::stock_alerts;
use super::toolbar::toolbar;
use super::track_choice::track_choice;
use super::webhooks::{webhook_alerts, webhooks_in_brief};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::{Frame, Layout};

pub struct Overview {
    pub today: Day,
    /// Up to today.
    pub days: Vec<Headcount>,
    pub users_in_last_7_days: u64,
    pub users_in_last_30_days: u64,
    pub cohorts: Vec<Cohort>,
    /// The figures need only Redis, so they are shown even when SQL is down.
    pub operations: Result<Operations, Problem>,
    /// Only the first few are listed.
    pub failing_webhooks: Vec<FailedDelivery>,
    /// `None` while SQL is down.
    pub stock: Option<Stock>,
}

pub fn overview(frame: Frame<'_>, page: Overview) -> String {
    let language = frame.language();
    let headline = headline(language, &page);
    let daily = charts::daily(language, &page.days);
    let months = charts::month_against_month(language, &page.days, page.today.month());
    let retention = retention(language, &page.cohorts, page.today);
    let endpoints = page
        .operations
        .as_ref()
        .map(|operations| &*operations.webhooks);
    let alerts = webhook_alerts(frame, endpoints.unwrap_or_default());
    let work = match page.operations {
        Ok(operations) => view! {
            {background_work(language, &operations)}
            {webhooks_in_brief(frame, &operations.webhooks, &page.failing_webhooks)}
        }
        .into_html(),
        Err(problem) => {
            view! { <p class="problem" role="alert" lang="en">{problem.detail}</p> }.into_html()
        }
    };
    let content = view! {
        {toolbar(frame)}
        {alerts}
        {page.stock.map(|stock| stock_alerts(frame, &stock))}
        <section class="card">
            <h1>{language.pick("Users who checked in", "签到人数")}</h1>
            {track_choice(frame, "/admin")}
            {headline}
        </section>
        <div class="columns">
            {card(language.pick("Daily users", "每日人数"), daily)}
            {card(language.pick("Month against month", "本月与上月"), months)}
            {card(language.pick("Retention", "留存"), retention)}
            {card(language.pick("Background work", "后台任务"), work)}
        </div>
    };
    let title = language.pick("Overview", "概览");
    frame.render(title, Layout::Console, content.into_html())
}

/// The first page, for a key that may not read the figures.
pub fn overview_without_figures(
    frame: Frame<'_>,
    endpoints: &[EndpointState],
    stock: Option<&Stock>,
) -> String {
    let language = frame.language();
    let title = language.pick("Overview", "概览");
    let text = language.pick(
        "Your key lacks the scope “read”, so no figures are shown. All that it can do here is above.",
        "你的密钥没有“read”权限，因此不显示统计数据。上方列出了它可以进行的全部操作。",
    );
    let content = view! {
        {toolbar(frame)}
        {webhook_alerts(frame, endpoints)}
        {stock.map(|stock| stock_alerts(frame, stock))}
        <section class="card">
            <h1>{title}</h1>
            <p>{text}</p>
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn card(heading: &'static str, content: Html) -> Html {
    view! {
        <section class="card">
            <h2>{heading}</h2>
            {content}
        </section>
    }
    .into_html()
}

fn headline(language: Language, page: &Overview) -> Html {
    let users_on = |day: Day| {
        let headcount = page.days.iter().find(|headcount| headcount.day == day);
        headcount.map_or(0, |headcount| headcount.users)
    };
    figures(vec![
        Figure {
            name: "today",
            label: language.pick("Today", "今天"),
            value: users_on(page.today).to_string(),
        },
        Figure {
            name: "yesterday",
            label: language.pick("Yesterday", "昨天"),
            value: users_on(page.today.plus(-1)).to_string(),
        },
        Figure {
            name: "week",
            label: language.pick("Last 7 days", "近 7 天"),
            value: page.users_in_last_7_days.to_string(),
        },
        Figure {
            name: "month",
            label: language.pick("Last 30 days", "近 30 天"),
            value: page.users_in_last_30_days.to_string(),
        },
    ])
}
