//! A month's days as coloured squares.

use daybit_shared::{BlankReason, Day, History, HistoryStart, Month, Rules, Status};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

/// The streak at which each deeper colour starts.
const HEAT_STEPS: [u32; 4] = [1, 3, 7, 30];

/// The heat of a checked day, where streaks are not shown.
pub(crate) const PLAIN_HEAT: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Squares {
    /// The longer the streak was on a day, the deeper its colour.
    ShadedByStreak,
    /// Each shows its day of the month, and checked days have one colour.
    Numbered,
}

/// For a grid of seven columns. `history` has every month open that is not forgotten.
pub(crate) fn heat_map(
    frame: Frame<'_>,
    month: Month,
    history: &History,
    today: Day,
    squares: Squares,
) -> Html {
    let language = frame.language();
    let history_start = HistoryStart::of(history);
    let dates = frame.rules(frame.track).map_or(month.range(), Rules::dates);
    let square = |day: Day| {
        let status = history.status(day, today);
        let heat = status.is_checked().then(|| match squares {
            Squares::ShadedByStreak => heat_of(history.streak_as_of(day).max(1)),
            Squares::Numbered => PLAIN_HEAT,
        });
        let blank = history_start.blank_within(dates, day, history.marks(month), today);
        let excuse = history.marks(month).excuses.of(day);
        let label = match (blank, excuse) {
            (Some(blank), _) => language.blank(blank),
            (None, Some(excuse)) if status == Status::Excused => language.excuse(excuse),
            (None, _) => language.status(status),
        };
        let title = format!("{}: {label}", language.short_date(day));
        let is_unknown = blank == Some(BlankReason::Forgotten);
        let status_name = if is_unknown { "unknown" } else { status.name() };
        let number = (squares == Squares::Numbered).then(|| day.number());
        view! {
            <i
                data-day=day.to_string()
                data-status=status_name
                data-unmarked=blank.map(BlankReason::name)
                data-heat=heat
                title=title
            >
                {number}
            </i>
        }
    };
    let blanks = month
        .first_day()
        .weekday()
        .days_since(frame.preferences.week_start);
    view! {
        {(0..blanks).map(|_| view! { <span></span> }).collect_view()}
        {month.days().map(square).collect_view()}
    }
    .into_html()
}

fn heat_of(streak: u32) -> usize {
    HEAT_STEPS.iter().filter(|step| streak >= **step).count()
}
