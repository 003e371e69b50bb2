//! Bar charts as plain SVG, so the console needs no script.

use daybit_shared::wire::{FinanceDay, Headcount};
use daybit_shared::{Day, Month};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 150.0;
/// The room for the numbers of the scale.
const LEFT: f64 = 44.0;

struct Bar {
    day: Day,
    measure: Measure,
    x: f64,
    width: f64,
    period: Period,
}

#[derive(Clone, Copy)]
enum Measure {
    Users(u64),
    Points(u64),
}

impl Measure {
    fn get(self) -> u64 {
        let (Self::Users(number) | Self::Points(number)) = self;
        number
    }
}

/// Which of two colours a bar has.
#[derive(Clone, Copy)]
enum Period {
    Now,
    Before,
}

/// A label along the bottom.
struct Tick {
    x: f64,
    text: String,
}

pub(super) fn daily(language: Language, days: &[Headcount]) -> Html {
    let step = WIDTH / days.len().max(1) as f64;
    let mut bars = Vec::new();
    let mut ticks = Vec::new();
    for (index, &headcount) in days.iter().enumerate() {
        let x = LEFT + index as f64 * step;
        bars.push(Bar {
            day: headcount.day,
            measure: Measure::Users(headcount.users),
            x,
            width: step * 0.8,
            period: Period::Now,
        });
        let day = headcount.day;
        if matches!(day.number(), 1 | 15) {
            ticks.push(Tick::of_day(x, day));
        }
    }
    let label = language.pick("Users checked in on each day", "每日签到人数");
    chart(label.into(), bars, ticks)
}

pub(super) fn month_against_month(language: Language, days: &[Headcount], month: Month) -> Html {
    let previous = month.plus(-1);
    let step = WIDTH / 31.0;
    let mut bars = Vec::new();
    for &headcount in days {
        let day = headcount.day;
        if day.month() < previous {
            continue;
        }
        let period = if day.month() == month {
            Period::Now
        } else {
            Period::Before
        };
        // The two months' bars stand side by side.
        let shift = match period {
            Period::Now => 0.42,
            Period::Before => 0.0,
        };
        let x = LEFT + (f64::from(day.offset()) + shift) * step;
        bars.push(Bar {
            day: headcount.day,
            measure: Measure::Users(headcount.users),
            x,
            width: step * 0.4,
            period,
        });
    }
    let ticks = [1, 5, 10, 15, 20, 25, 30].map(|number| Tick {
        x: LEFT + (f64::from(number) - 0.6) * step,
        text: number.to_string(),
    });
    let now = language.month(month);
    let before = language.month(previous);
    let label = say!(
        language,
        "Daily users in {now} against {before}",
        "{now}与{before}的每日签到人数"
    );
    with_key(chart(label, bars, ticks.into()), before, now)
}

pub(super) fn points(language: Language, days: &[FinanceDay]) -> Html {
    let step = WIDTH / days.len().max(1) as f64;
    let days_between_ticks = days.len().div_ceil(6);
    let mut bars = Vec::new();
    let mut ticks = Vec::new();
    for (index, figures) in days.iter().enumerate() {
        let day = figures.day;
        let x = LEFT + index as f64 * step;
        let bar = |x, points: i64, period| Bar {
            day,
            measure: Measure::Points(points.unsigned_abs()),
            x,
            width: step * 0.4,
            period,
        };
        bars.push(bar(x, figures.spent.points, Period::Before));
        bars.push(bar(x + step * 0.42, figures.issued.points, Period::Now));
        if index % days_between_ticks == 0 {
            ticks.push(Tick::of_day(x + step * 0.4, day));
        }
    }
    let label = language.pick(
        "Points spent and issued on each day",
        "每日消耗与发放的积分",
    );
    let spent = language.pick("Spent", "消耗");
    let issued = language.pick("Issued", "发放");
    with_key(
        chart(label.into(), bars, ticks),
        spent.into(),
        issued.into(),
    )
}

fn with_key(chart: Html, before: String, now: String) -> Html {
    view! {
        {chart}
        <p class="scale">
            <i class="before"></i>
            {before}
            <i class="now"></i>
            {now}
        </p>
    }
    .into_html()
}

fn chart(label: String, bars: Vec<Bar>, ticks: Vec<Tick>) -> Html {
    let most = bars.iter().map(|bar| bar.measure.get()).max();
    let top = top_of_scale(most.unwrap_or(0));
    let view_box = format!("0 -10 {} {}", LEFT + WIDTH + 16.0, HEIGHT + 32.0);
    view! {
        <svg class="chart" role="img" aria-label=label viewBox=view_box>
            {(0..=4).map(|quarter| grid_line(quarter, top)).collect_view()}
            {bars.into_iter().map(|bar| bar.view(top)).collect_view()}
            {ticks.into_iter().map(Tick::view).collect_view()}
        </svg>
    }
    .into_html()
}

/// The least of 4, 8, 12, 20, 40, 80 and so on that holds `most`, so that each quarter is a round
/// number.
fn top_of_scale(most: u64) -> u64 {
    for power in 0..18 {
        for step in [4, 8, 12, 20] {
            let top = step * 10_u64.pow(power);
            if top >= most {
                return top;
            }
        }
    }
    most
}

/// The scale has room for four digits. Its numbers are round, so this loses nothing.
fn short_number(mut number: u64) -> String {
    let mut units = ["", "k", "M", "G", "T", "P"].as_slice();
    while number >= 10_000 && units.len() > 1 {
        number /= 1000;
        units = &units[1..];
    }
    format!("{number}{}", units[0])
}

fn grid_line(quarter: u64, top: u64) -> Html {
    let y = HEIGHT * (1.0 - quarter as f64 / 4.0);
    view! {
        <line x1=LEFT x2={LEFT + WIDTH} y1=y y2=y/>
        <text x={LEFT - 6.0} y={y + 4.0} text-anchor="end">{short_number(top / 4 * quarter)}</text>
    }
    .into_html()
}

impl Bar {
    fn view(self, top: u64) -> Html {
        let day = self.day;
        let number = self.measure.get();
        let height = HEIGHT * number as f64 / top as f64;
        let class = match self.period {
            Period::Now => "now",
            Period::Before => "before",
        };
        let tooltip = leptos::svg::title().child(format!("{day}: {number}"));
        view! {
            <rect
                class=class
                x=length(self.x)
                y=length(HEIGHT - height)
                width=length(self.width)
                height=length(height)
                rx="1"
                data-day=day.to_string()
                data-users=matches!(self.measure, Measure::Users(_)).then_some(number)
                data-points=matches!(self.measure, Measure::Points(_)).then_some(number)
            >
                {tooltip}
            </rect>
        }
        .into_html()
    }
}

impl Tick {
    fn of_day(x: f64, day: Day) -> Self {
        let text = format!("{:02}-{:02}", day.month().number(), day.number());
        Self { x, text }
    }

    fn view(self) -> Html {
        view! { <text x=length(self.x) y={HEIGHT + 16.0} text-anchor="middle">{self.text}</text> }
            .into_html()
    }
}

fn length(length: f64) -> String {
    format!("{length:.1}")
}
