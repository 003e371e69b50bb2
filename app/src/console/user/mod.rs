//! One user, as an operator sees them.

mod calendar;
mod codes;
mod correction_question;
mod fields;
mod groups;
mod last_break;
mod ledger;
mod tools;
mod undo;
mod undo_effect;

use std::collections::HashMap;

use daybit_shared::wire::{State, UserCodes};
use daybit_shared::{
    DayAmounts, ExpiringPoints, GoalProgress, History, RemindAt, Rules, StreakUnit,
};
use leptos::prelude::*;

use self::calendar::calendar;
use self::codes::held_codes;
pub(super) use self::fields::refusal;
pub use self::groups::UserGroups;
use self::groups::groups;
use self::last_break::last_break_text;
pub use self::ledger::Undoable;
use self::ledger::ledger;
use self::tools::tools;
pub use self::undo::{UndoPage, undo};
pub use self::undo_effect::UndoEffect;
use super::figures::{Figure, figures};
use super::toolbar::toolbar;
use super::track_choice::track_choice;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::parts::held_items;
use crate::pages::{EventList, Frame, Layout, ZoneChoice};

pub struct UserPage {
    /// Its month is the last of those shown.
    pub state: State,
    pub is_stored: bool,
    /// With every month open.
    pub history: History,
    pub rules: Rules,
    /// It has at least the day on which the last streak ended.
    pub amounts_of_missed_day: DayAmounts,
    pub events: EventList,
    /// The writes among `events`, by their ids.
    pub undoable: HashMap<String, Undoable>,
    pub codes: UserCodes,
    /// `None` if the key may not see groups.
    pub groups: Option<UserGroups>,
    /// Empty if the zone is the same for everyone.
    pub zones: Vec<ZoneChoice>,
    /// The user's id as a query, like `?id=42`.
    pub query: String,
    /// An unused idempotency key, for an adjustment that is repeated on purpose.
    pub repeat_key: Option<String>,
}

impl UserPage {
    /// Where a form posts to.
    fn action(&self, frame: Frame<'_>, action: &str) -> String {
        let query = self.query_with_month();
        frame.url(&format!("/admin/user/{action}{query}"))
    }

    /// For links and forms that keep the track and the months in view.
    fn query_with_month(&self) -> String {
        self.state
            .track
            .added_to(&format!("{}&month={}", self.query, self.state.month.month))
    }
}

pub fn user(frame: Frame<'_>, page: UserPage) -> String {
    let content = view! {
        {toolbar(frame)}
        {profile(frame, &page)}
        <div class="columns">
            {tools(frame, &page)}
            {ledger(frame, &page)}
        </div>
        {groups(frame, &page)}
    };
    frame.render(&page.state.user, Layout::Console, content.into_html())
}

fn profile(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    view! {
        <section class="card">
            {heading(&page.state)}
            <p class="hint">{clock_text(language, page)}</p>
            {track_choice(frame, &format!("/admin/user{}", page.query))}
            {headline(language, &page.state)}
            {page.state.expiring.map(|next| expiring(language, next))}
            {plans(language, page)}
            {own_choices(language, page)}
            {held_items(frame.formatter(), &page.state.items)}
            {held_codes(frame, &page.codes)}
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

fn headline(language: Language, state: &State) -> Html {
    let streak_label = match state.streak.unit {
        StreakUnit::Day => language.pick("Streak", "连签"),
        StreakUnit::Week => language.pick("Streak, in weeks", "连续周数"),
    };
    figures(vec![
        Figure {
            name: "current",
            label: streak_label,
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

fn expiring(language: Language, ExpiringPoints { points, on }: ExpiringPoints) -> Html {
    let points = language.points(points);
    let text = say!(
        language,
        "Next to expire: {points}, whose last day is {on}.",
        "最先过期：{points}，有效期至 {on}。"
    );
    view! { <p class="hint" data-expiring="">{text}</p> }.into_html()
}

/// Today's goal, the week's, and the pauses ahead, as far as there are any.
fn plans(language: Language, page: &UserPage) -> Option<Html> {
    let state = &page.state;
    let mut notes = Vec::new();
    if let Some(progress) = state.progress {
        let GoalProgress { amount, goal } = progress;
        let goal = language.amount(goal, &page.rules);
        notes.push(say!(
            language,
            "Today's goal: {amount} of {goal}",
            "今日目标：{amount} / {goal}"
        ));
    }
    if let Some(week) = &state.week {
        let days = language.days_of_goal(week.count, week.goal);
        notes.push(say!(language, "This week: {days}", "本周：{days}"));
    }
    for days in &state.pauses {
        let range = language.range(*days);
        notes.push(say!(language, "Paused: {range}", "已暂停：{range}"));
    }
    (!notes.is_empty())
        .then(|| view! { <p class="hint" data-plans="">{notes.join(" · ")}</p> }.into_html())
}

/// What the user has chosen in place of the track's goal and reminder time.
fn own_choices(language: Language, page: &UserPage) -> Option<Html> {
    let preferences = page.state.preferences;
    let mut notes = Vec::new();
    if let Some(goal) = preferences.goal {
        let goal = language.amount(goal, &page.rules);
        notes.push(say!(language, "Their own goal: {goal}", "自选目标：{goal}"));
    }
    match preferences.remind_at.or(page.state.remind_at) {
        Some(RemindAt::Time(time)) => notes.push(say!(
            language,
            "Their own reminder: {time}",
            "自选提醒：{time}"
        )),
        Some(RemindAt::Off) => notes.push(say!(
            language,
            "They have turned reminders off",
            "已关闭提醒"
        )),
        None => {}
    }
    (!notes.is_empty())
        .then(|| view! { <p class="hint" data-choices="">{notes.join(" · ")}</p> }.into_html())
}
