//! Three of a user's months, side by side.

use daybit_shared::{Month, Status};
use leptos::prelude::*;

use super::UserPage;
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;
use crate::pages::parts::{PLAIN_HEAT, Squares, heat_map};

const MONTHS_SHOWN: i32 = 3;

pub(super) fn calendar(frame: Frame<'_>, page: &UserPage) -> Html {
    let last = page.state.month.month;
    let first = last.plus(1 - MONTHS_SHOWN);
    let tiles = first.through(last).map(|month| tile(frame, page, month));
    view! {
        {month_bar(frame, page)}
        <ol class="year numbered">{tiles.collect_view()}</ol>
        {legend(frame.language())}
    }
    .into_html()
}

fn month_bar(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    let link = |rel: &'static str, months: i32, label: &'static str| {
        let to = page.state.month.month.plus(months);
        let href = frame.track_url(&format!("/admin/user{}&month={to}", page.query));
        view! {
            <a class=rel rel=rel href=href>
                <span>{label}</span>
            </a>
        }
        .into_html()
    };
    view! {
        <div class="month-bar">
            <h2>{language.pick("Calendar", "日历")}</h2>
            {link("prev", -MONTHS_SHOWN, language.pick("Earlier months", "更早的月份"))}
            {link("next", MONTHS_SHOWN, language.pick("Later months", "更晚的月份"))}
        </div>
    }
    .into_html()
}

fn tile(frame: Frame<'_>, page: &UserPage, month: Month) -> Html {
    let language = frame.language();
    let week_start = frame.preferences.week_start;
    let heading = |weekday| view! { <span>{language.short_weekday(weekday)}</span> };
    view! {
        <li>
            <h3>{language.month(month)}</h3>
            <div class="heat">
                {week_start.week().map(heading).collect_view()}
                {heat_map(frame, month, &page.history, page.state.today, Squares::Numbered)}
            </div>
        </li>
    }
    .into_html()
}

fn legend(language: Language) -> Html {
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
