//! A user's months, with links to earlier and later ones.

use leptos::prelude::*;

use super::UserPage;
use crate::console::months::{MONTHS_SHOWN, legend, three_months};
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

pub(super) fn calendar(frame: Frame<'_>, page: &UserPage) -> Html {
    view! {
        {month_bar(frame, page)}
        {three_months(frame, page.state.month.month, &page.history, page.state.today)}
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
