use daybit_shared::Day;
use daybit_shared::wire::{EndpointState, Headcount, Operations, Problem, Retention};
use leptos::prelude::*;

use super::{charts, figures, toolbar};
use crate::language::say;
use crate::pages::frame::{Frame, Place};

pub struct Overview {
    pub today: Day,
    /// Up to today.
    pub days: Vec<Headcount>,
    /// Users checked in during the last 7 days, and the last 30.
    pub active: [u64; 2],
    pub cohorts: Vec<(Day, Retention)>,
    /// The figures need only Redis, so they are shown even when SQL is down.
    pub operations: Result<Operations, Problem>,
}

pub fn overview(
    frame: Frame<'_>,
    Overview {
        today,
        days,
        active,
        cohorts,
        operations,
    }: Overview,
) -> String {
    let language = frame.language();
    let title = language.pick("Overview", "概览");
    let users_on = |day| {
        days.iter()
            .find(|count| count.day == day)
            .map_or(0, |count| count.users)
            .to_string()
    };
    let headline = figures([
        ("today", language.pick("Today", "今天"), users_on(today)),
        (
            "yesterday",
            language.pick("Yesterday", "昨天"),
            users_on(today.plus(-1)),
        ),
        (
            "week",
            language.pick("Last 7 days", "近 7 天"),
            active[0].to_string(),
        ),
        (
            "month",
            language.pick("Last 30 days", "近 30 天"),
            active[1].to_string(),
        ),
    ]);
    let work = match operations {
        Ok(operations) => background_work(frame, operations),
        Err(problem) => {
            view! { <p class="problem" role="alert" lang="en">{problem.detail}</p> }.into_any()
        }
    };
    frame.render(title, Place::Console, || {
        view! {
            {toolbar(frame)}
            <section class="card"><h1>{language.pick("Users who checked in", "签到人数")}</h1>{headline}</section>
            <div class="columns">
                <section class="card"><h2>{language.pick("Daily users", "每日人数")}</h2>{charts::daily(language, &days)}</section>
                <section class="card">
                    <h2>{language.pick("Month against month", "本月与上月")}</h2>
                    {charts::month_against_month(language, &days, today.month())}
                </section>
                <section class="card">
                    <h2>{language.pick("Retention", "留存")}</h2>
                    <p class="hint">{language.pick("Of one day's users, the share checked in so many days later.", "某天的签到用户中，若干天后仍签到的比例。")}</p>
                    {charts::retention(language, &cohorts, today)}
                </section>
                <section class="card"><h2>{language.pick("Background work", "后台任务")}</h2>{work}</section>
            </div>
        }
        .into_any()
    })
}

fn background_work(
    frame: Frame<'_>,
    Operations {
        outbox,
        users,
        archive_due,
        last_archive,
        webhooks,
    }: Operations,
) -> AnyView {
    let language = frame.language();
    let last_pass = last_archive.map_or_else(
        || {
            language
                .pick("none since it started", "启动后尚未运行")
                .into()
        },
        |at| at.to_string(),
    );
    let none = webhooks.is_empty().then(
        || view! { <p class="hint">{language.pick("None are configured.", "尚未配置。")}</p> },
    );
    view! {
        {figures([
            ("users", language.pick("Stored users", "用户总数"), users.to_string()),
            ("outbox", language.pick("In the outbox", "待入账"), outbox.to_string()),
            ("archive", language.pick("Due for archive", "待归档"), archive_due.to_string()),
        ])}
        <p class="hint">{say!(language, "This server's last archive pass: {last_pass}", "本服务器上次归档：{last_pass}")}</p>
        <h2>"Webhooks"</h2>
        {none}
        <ul class="rows">{webhooks.into_iter().map(|state| endpoint(frame, state)).collect_view()}</ul>
    }
    .into_any()
}

fn endpoint(
    frame: Frame<'_>,
    EndpointState {
        endpoint,
        waiting,
        set_aside,
        last_error,
    }: EndpointState,
) -> AnyView {
    let language = frame.language();
    let resend = (set_aside > 0).then(|| {
        view! {
            <form method="post" action=frame.url("/admin/resend")>
                <button class="button quiet" name="endpoint" value=endpoint.clone()>{language.pick("Send again", "重新发送")}</button>
            </form>
        }
    });
    let counts = say!(
        language,
        "{waiting} waiting, {set_aside} set aside",
        "{waiting} 条待发送，{set_aside} 条已搁置"
    );
    view! { <li><span>{endpoint}<small>{counts}</small><small lang="en">{last_error}</small></span>{resend}</li> }
        .into_any()
}
