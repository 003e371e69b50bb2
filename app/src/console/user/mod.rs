//! One user, as an operator sees them.

mod calendar;
mod fields;
mod tools;

use daybit_shared::History;
use daybit_shared::wire::State;
use leptos::prelude::*;

pub use self::tools::Tool;

use self::calendar::calendar;
use self::tools::tools;
use super::figures::{Figure, figures};
use super::toolbar::toolbar;
use super::track_choice::track_choice;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::parts::{Audience, event_list, held_items};
use crate::pages::{EventList, Frame, Place, Refused, ZoneChoice};

pub struct UserPage {
    /// Its month is the last of those shown.
    pub state: State,
    pub is_stored: bool,
    /// With every month open.
    pub history: History,
    pub events: EventList,
    /// Empty if the zone is the same for everyone.
    pub zones: Vec<ZoneChoice>,
    /// The user's id as a query, like `?id=42`.
    pub query: String,
    /// An unused idempotency key, for an adjustment that is repeated on purpose.
    pub repeat_key: Option<String>,
    pub refused: Option<(Tool, Refused)>,
}

impl UserPage {
    /// For links and forms that keep the track and the months in view.
    fn query_with_month(&self) -> String {
        self.state
            .track
            .added_to(&format!("{}&month={}", self.query, self.state.month.month))
    }
}

pub fn user(frame: Frame<'_>, page: UserPage) -> String {
    let content = view! {
        {toolbar(frame, "")}
        {profile(frame, &page)}
        <div class="columns">
            {tools(frame, &page)}
            {ledger(frame, &page)}
        </div>
    };
    frame.render(&page.state.user, Place::Console, content.into_html())
}

fn profile(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    view! {
        <section class="card">
            {heading(&page.state)}
            <p class="hint">{clock_text(language, page)}</p>
            {track_choice(frame, &format!("/admin/user{}", page.query))}
            {headline(language, &page.state)}
            {held_items(frame.goods(), &page.state.items)}
            <p class="mine" data-last-break="">{last_break_text(language, page)}</p>
            {calendar(frame, page)}
        </section>
    }
    .into_html()
}

fn heading(state: &State) -> Html {
    view! {
        <h1>
            <bdi>{state.user.to_string()}</bdi>
            <small>
                <bdi>{state.name.clone()}</bdi>
            </small>
        </h1>
    }
    .into_html()
}

fn clock_text(language: Language, page: &UserPage) -> String {
    if !page.is_stored {
        return say!(
            language,
            "Nothing is stored under this id. A change here starts a new user.",
            "此 ID 下没有任何数据。在此做出更改将新建一位用户。"
        );
    }
    let State {
        zone,
        day_start,
        today,
        ..
    } = &page.state;
    let zone = language.zone(zone);
    say!(
        language,
        "{zone}, days start at {day_start}. Today is {today}.",
        "{zone}，每天从 {day_start} 开始，今天是 {today}。"
    )
}

fn last_break_text(language: Language, page: &UserPage) -> String {
    let Some(last_break) = page.history.last_break(page.state.today) else {
        return say!(language, "No streak of theirs has ended.", "连签从未中断。");
    };
    let day = last_break.missed;
    let length = language.days(last_break.length);
    say!(
        language,
        "Their last streak, of {length}, ended when they missed {day}.",
        "上一段连签（{length}）因 {day} 漏签而中断。"
    )
}

fn headline(language: Language, state: &State) -> Html {
    figures(vec![
        Figure {
            name: "current",
            label: language.pick("Streak", "连签"),
            value: state.streak.current.to_string(),
        },
        Figure {
            name: "longest",
            label: language.pick("Longest", "最长"),
            value: state.streak.longest.to_string(),
        },
        Figure {
            name: "total",
            label: language.pick("Total", "累计"),
            value: state.streak.total.to_string(),
        },
        Figure {
            name: "points",
            label: language.pick("Points", "积分"),
            value: state.points.to_string(),
        },
        Figure {
            name: "freezes",
            label: language.pick("Freezes", "保护卡"),
            value: state.freezes.to_string(),
        },
        Figure {
            name: "cards",
            label: language.pick("Cards", "补签卡"),
            value: state.cards.to_string(),
        },
    ])
}

fn ledger(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    let link = frame.url(&format!("/admin/user{}&", page.query_with_month()));
    view! {
        <section class="card">
            <h2>{language.pick("Ledger", "流水")}</h2>
            {event_list(frame, &page.events, Audience::Operator, &link)}
        </section>
    }
    .into_html()
}
