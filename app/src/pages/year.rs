use daybit_shared::{Day, History, Month, Status};
use leptos::prelude::*;

use super::frame::{Frame, Place};
use super::parts::heat;
use crate::language::say;

/// A year as a heat map: the longer the streak was on a day, the deeper its colour. `history` must be open for it.
pub fn year(frame: Frame<'_>, january: Month, history: &History, today: Day) -> String {
    let (language, year, months) = (
        frame.language(),
        january.year(),
        january.through(january.plus(11)),
    );
    let total = language.days(
        months
            .clone()
            .map(|month| history.marks(month).checked.count())
            .sum::<u32>(),
    );
    let link = |rel: &'static str, to: Month, label: &'static str| {
        let href = frame.url(&format!("/calendar/{}", to.year()));
        view! { <a class=rel rel=rel href=href data-idle={to.year() == year}><span>{label}</span></a> }
    };
    let tile = |month: Month| {
        view! {
            <li>
                <a href=frame.url(&format!("/calendar/{month}"))>
                    <span class="name">{language.month_name(month)}</span>
                    <b data-month-total=month.to_string()>{language.days(history.marks(month).checked.count())}</b>
                    <span class="heat" aria-hidden="true">{heat(frame, month, history, today, false)}</span>
                </a>
            </li>
        }
    };
    let level = |level: u32| view! { <i data-heat=level.to_string()></i> };
    frame.render(&year.to_string(), Place::Tab("year", today), || {
        view! {
            <section class="card">
                <div class="month-bar">
                    <h1>{say!(language, "{year}", "{year}年")}<small>{say!(language, "{total} checked in", "共签到 {total}")}</small></h1>
                    {link("prev", january.plus(-12), language.pick("Previous year", "上一年"))}
                    {link("next", january.plus(12), language.pick("Next year", "下一年"))}
                </div>
                <ol class="year">{months.map(tile).collect_view()}</ol>
                <p class="scale">
                    {language.pick("Short streak", "连签较短")}{(1..=4).map(level).collect_view()}{language.pick("Long streak", "连签较长")}
                    <i data-status="frozen"></i>{language.status(Status::Frozen)}
                </p>
            </section>
        }
        .into_any()
    })
}
