//! Three of a user's months, side by side.

use daybit_shared::{Day, History, Month, Status};
use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;
use crate::pages::parts::{PLAIN_HEAT, Squares, heat_map};

pub(super) const MONTHS_SHOWN: i32 = 3;

pub(super) fn three_months(frame: Frame<'_>, last: Month, history: &History, today: Day) -> Html {
    let first = last.plus(1 - MONTHS_SHOWN);
    let tiles = first
        .through(last)
        .map(|month| tile(frame, month, history, today));
    view! { <ol class="year numbered">{tiles.collect_view()}</ol> }.into_html()
}

fn tile(frame: Frame<'_>, month: Month, history: &History, today: Day) -> Html {
    let language = frame.language();
    let week_start = frame.preferences.week_start;
    let heading = |weekday| view! { <span>{language.short_weekday(weekday)}</span> };
    view! {
        <li>
            <h3>{language.month(month)}</h3>
            <div class="heat">
                {week_start.week().map(heading).collect_view()}
                {heat_map(frame, month, history, today, Squares::Numbered)}
            </div>
        </li>
    }
    .into_html()
}

pub(super) fn legend(language: Language) -> Html {
    let statuses = [
        Status::Checked,
        Status::MadeUp,
        Status::Frozen,
        Status::Excused,
        Status::Missed,
    ];
    let key = |status: Status| {
        let heat = status.is_checked().then_some(PLAIN_HEAT);
        view! {
            <i data-status=status.name() data-heat=heat></i>
            {language.status(status)}
        }
    };
    view! { <p class="scale">{statuses.into_iter().map(key).collect_view()}</p> }.into_html()
}
