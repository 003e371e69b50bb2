//! Charts as plain SVG and tables, so the console needs no script.

use daybit_shared::wire::{Headcount, Retention};
use daybit_shared::{Day, Month};
use leptos::prelude::*;

use crate::language::{Language, say};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 150.0;
const LEFT: f64 = 44.0;

/// The least of 4, 8, 12, 20, 40, 80 and so on that holds every count, so that each quarter is a round number.
fn scale<'a>(days: impl Iterator<Item = &'a Headcount>) -> u64 {
    let most = days.map(|day| day.users).max().unwrap_or(0);
    (0..18)
        .flat_map(|power| [4, 8, 12, 20].map(|step| step * 10_u64.pow(power)))
        .find(|top| *top >= most)
        .unwrap_or(most)
}

fn bar(
    Headcount { day, users }: Headcount,
    top: u64,
    x: f64,
    width: f64,
    class: &'static str,
) -> impl IntoView {
    let height = HEIGHT * users as f64 / top as f64;
    let [x, y, width, height] =
        [x, HEIGHT - height, width, height].map(|length| format!("{length:.1}"));
    let hint = leptos::svg::title().child(format!("{day}: {users}"));
    view! { <rect class=class x=x y=y width=width height=height rx="1" data-day=day.to_string() data-users=users>{hint}</rect> }
}

/// `ticks` are labels with their places along the bottom.
fn chart(label: String, top: u64, bars: AnyView, ticks: Vec<(f64, String)>) -> AnyView {
    let rule = |quarter: u64| {
        let y = HEIGHT * (1.0 - quarter as f64 / 4.0);
        view! { <line x1=LEFT x2={LEFT + WIDTH} y1=y y2=y/><text x={LEFT - 6.0} y={y + 4.0} text-anchor="end">{top * quarter / 4}</text> }
    };
    let tick = |(x, text): (f64, String)| view! { <text x=format!("{x:.1}") y={HEIGHT + 16.0} text-anchor="middle">{text}</text> };
    view! {
        <svg class="chart" role="img" aria-label=label viewBox=format!("0 -10 {} {}", LEFT + WIDTH + 16.0, HEIGHT + 32.0)>
            {(0..=4).map(rule).collect_view()}{bars}{ticks.into_iter().map(tick).collect_view()}
        </svg>
    }
    .into_any()
}

pub(super) fn daily(language: Language, days: &[Headcount]) -> AnyView {
    let (top, step) = (scale(days.iter()), WIDTH / days.len().max(1) as f64);
    let placed = || {
        days.iter()
            .zip(0..)
            .map(|(day, index)| (*day, LEFT + f64::from(index) * step))
    };
    let bars = placed()
        .map(|(day, x)| bar(day, top, x, step * 0.8, "now"))
        .collect_view();
    let ticks = placed().filter(|(count, _)| matches!(count.day.number(), 1 | 15));
    let ticks = ticks
        .map(|(count, x)| (x, count.day.to_string().split_off(5)))
        .collect();
    chart(
        language
            .pick("Users checked in on each day", "每日签到人数")
            .into(),
        top,
        bars.into_any(),
        ticks,
    )
}

pub(super) fn month_against_month(language: Language, days: &[Headcount], month: Month) -> AnyView {
    let shown = || {
        days.iter()
            .filter(|count| count.day.month() >= month.plus(-1))
    };
    let (top, step) = (scale(shown()), WIDTH / 31.0);
    let pair = |count: &Headcount| {
        let (shift, class) = if count.day.month() == month {
            (0.42, "now")
        } else {
            (0.0, "before")
        };
        bar(
            *count,
            top,
            LEFT + (f64::from(count.day.offset()) + shift) * step,
            step * 0.4,
            class,
        )
    };
    let ticks = [1, 5, 10, 15, 20, 25, 30]
        .map(|number| (LEFT + (f64::from(number) - 0.6) * step, number.to_string()));
    let (now, before) = (language.month(month), language.month(month.plus(-1)));
    let label = say!(
        language,
        "Daily users in {now} against {before}",
        "{now}与{before}的每日签到人数"
    );
    view! {
        {chart(label, top, shown().map(pair).collect_view().into_any(), ticks.into())}
        <p class="scale"><i class="before"></i>{before}<i class="now"></i>{now}</p>
    }
    .into_any()
}

pub(super) fn retention(language: Language, cohorts: &[(Day, Retention)], today: Day) -> AnyView {
    let steps = cohorts
        .first()
        .into_iter()
        .flat_map(|(_, first)| first.retained.keys());
    let row = |(day, Retention { users, retained }): &(Day, Retention)| {
        let cell = |(later, kept): (&u32, &u64)| {
            let percent = (kept * 100 + users / 2)
                .checked_div(*users)
                .filter(|_| day.plus((*later).into()) <= today);
            view! { <td data-heat=percent.map(|percent| percent.div_ceil(25))>{percent.map(|percent| format!("{percent}%"))}</td> }
        };
        view! { <tr><th scope="row">{day.to_string()}</th><td>{*users}</td>{retained.iter().map(cell).collect_view()}</tr> }
    };
    view! {
        <div class="scrolls" tabindex="0" role="group" aria-label=language.pick("Retention", "留存")>
            <table class="retention">
                <thead>
                    <tr>
                        <th scope="col">{language.pick("Day", "日期")}</th>
                        <th scope="col">{language.pick("Users", "人数")}</th>
                        {steps.map(|later| view! { <th scope="col">{format!("+{later}")}</th> }).collect_view()}
                    </tr>
                </thead>
                <tbody>{cohorts.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
