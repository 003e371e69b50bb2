//! A table of how many of each day's users came back.

use std::cmp::Ordering;

use daybit_shared::Day;
use daybit_shared::wire::Retention;
use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};

/// The users who checked in on one day.
pub struct Cohort {
    pub day: Day,
    pub retention: Retention,
}

pub(super) fn retention(language: Language, cohorts: &[Cohort], today: Day) -> Html {
    let hint = language.pick(
        "Of one day's users, the share checked in so many days later. \
         A share marked * is today's, and may still rise.",
        "某天的签到用户中，若干天后仍签到的比例。带 * 的是今天的数据，仍可能上升。",
    );
    let label = language.pick("Retention", "留存");
    let rows = cohorts.iter().map(|cohort| row(cohort, today));
    view! {
        <p class="hint">{hint}</p>
        <div class="scrolls" tabindex="0" role="group" aria-label=label>
            <table class="retention">
                <thead>{headings(language, cohorts)}</thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
    .into_html()
}

fn headings(language: Language, cohorts: &[Cohort]) -> Html {
    let steps = match cohorts.first() {
        Some(cohort) => cohort.retention.retained.keys().collect(),
        None => Vec::new(),
    };
    let heading = |days_later| view! { <th scope="col">{format!("+{days_later}")}</th> };
    view! {
        <tr>
            <th scope="col">{language.pick("Day", "日期")}</th>
            <th scope="col">{language.pick("Users", "人数")}</th>
            {steps.into_iter().map(heading).collect_view()}
        </tr>
    }
    .into_html()
}

fn row(cohort: &Cohort, today: Day) -> Html {
    let Cohort { day, retention } = cohort;
    let mut cells = Vec::new();
    for (&days_later, &kept) in &retention.retained {
        let percent = rounded_percent(kept, retention.users);
        cells.push(match (percent, day.plus(days_later.into()).cmp(&today)) {
            (Some(percent), Ordering::Less) => finished_cell(percent),
            (Some(percent), Ordering::Equal) => unfinished_cell(percent),
            _ => view! { <td></td> }.into_html(),
        });
    }
    view! {
        <tr>
            <th scope="row">{day.to_string()}</th>
            <td>{retention.users}</td>
            {cells}
        </tr>
    }
    .into_html()
}

fn finished_cell(percent: u64) -> Html {
    view! { <td data-heat=percent.div_ceil(25)>{format!("{percent}%")}</td> }.into_html()
}

/// It has no colour, which would invite comparing it with whole days.
fn unfinished_cell(percent: u64) -> Html {
    view! { <td data-unfinished="">{format!("{percent}%*")}</td> }.into_html()
}

/// `None` if the whole is zero.
fn rounded_percent(part: u64, whole: u64) -> Option<u64> {
    (part * 100 + whole / 2).checked_div(whole)
}
