//! Bar charts as plain SVG, so the console needs no script.

use daybit_shared::Month;
use daybit_shared::wire::Headcount;
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 150.0;
/// The room for the numbers of the scale.
const LEFT: f64 = 44.0;

struct Bar {
    headcount: Headcount,
    x: f64,
    width: f64,
    period: Period,
}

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
            headcount,
            x,
            width: step * 0.8,
            period: Period::Now,
        });
        let day = headcount.day;
        if matches!(day.number(), 1 | 15) {
            let text = format!("{:02}-{:02}", day.month().number(), day.number());
            ticks.push(Tick { x, text });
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
            headcount,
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
    view! {
        {chart(label, bars, ticks.into())}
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
    let most = bars.iter().map(|bar| bar.headcount.users).max();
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

fn grid_line(quarter: u64, top: u64) -> Html {
    let y = HEIGHT * (1.0 - quarter as f64 / 4.0);
    view! {
        <line x1=LEFT x2={LEFT + WIDTH} y1=y y2=y/>
        <text x={LEFT - 6.0} y={y + 4.0} text-anchor="end">{top * quarter / 4}</text>
    }
    .into_html()
}

impl Bar {
    fn view(self, top: u64) -> Html {
        let Headcount { day, users } = self.headcount;
        let height = HEIGHT * users as f64 / top as f64;
        let class = match self.period {
            Period::Now => "now",
            Period::Before => "before",
        };
        let tooltip = leptos::svg::title().child(format!("{day}: {users}"));
        view! {
            <rect
                class=class
                x=length(self.x)
                y=length(HEIGHT - height)
                width=length(self.width)
                height=length(height)
                rx="1"
                data-day=day.to_string()
                data-users=users
            >
                {tooltip}
            </rect>
        }
        .into_html()
    }
}

impl Tick {
    fn view(self) -> Html {
        view! { <text x=length(self.x) y={HEIGHT + 16.0} text-anchor="middle">{self.text}</text> }
            .into_html()
    }
}

fn length(length: f64) -> String {
    format!("{length:.1}")
}
