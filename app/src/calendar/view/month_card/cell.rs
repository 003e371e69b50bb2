//! One cell of the month's grid.

use daybit_shared::{Day, Excuse, Rules};
use leptos::prelude::*;

use crate::cached_view::CachedView;
use crate::calendar::model::Placeholder;
use crate::calendar::view::day_facts::DayFacts;
use crate::language::{Language, say};

/// All that a day's markup depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Cell {
    pub(super) facts: DayFacts,
    pub(super) language: Language,
    pub(super) action: Option<DayAction>,
    pub(super) position_in_run: Option<&'static str>,
    pub(super) place_in_dates: Option<PlaceInDates>,
    pub(super) is_highlighted: bool,
    pub(super) is_today: bool,
    pub(super) is_tab_stop: bool,
}

/// Where a day lies in a track that has a first or a last day.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlaceInDates {
    First,
    Within,
    Last,
}

impl PlaceInDates {
    pub(super) fn of(rules: &Rules, day: Day) -> Option<Self> {
        if !rules.runs_on(day) {
            None
        } else if rules.ends == Some(day) {
            Some(Self::Last)
        } else if rules.starts == Some(day) {
            Some(Self::First)
        } else {
            rules.ends.map(|_| Self::Within)
        }
    }

    fn caption(self, language: Language) -> Option<&'static str> {
        match self {
            Self::First => Some(language.pick("Start", "开始")),
            Self::Within => None,
            Self::Last => Some(language.pick("End", "结束")),
        }
    }
}

/// What a click on the day does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DayAction {
    CheckIn,
    MakeUp,
}

impl DayAction {
    /// The form's field that carries the day.
    fn field(self) -> &'static str {
        match self {
            Self::CheckIn => "check_in",
            Self::MakeUp => "ask",
        }
    }
}

/// `None` is an empty cell before or after the month.
impl CachedView for Option<Cell> {
    #[cfg(feature = "ssr")]
    fn bucket(&self) -> u32 {
        self.as_ref().map_or(0, |cell| cell.facts.day.index())
    }

    fn view(&self) -> impl IntoView + use<> {
        let cell = self.as_ref();
        view! {
            <td
                data-run=cell.and_then(|cell| cell.position_in_run)
                data-in-dates=cell.is_some_and(|cell| cell.place_in_dates.is_some())
                data-caption=cell.and_then(|cell| cell.place_in_dates?.caption(cell.language))
                data-lit=cell.is_some_and(|cell| cell.is_highlighted)
            >
                {cell.map(button)}
            </td>
        }
    }
}

fn button(cell: &Cell) -> impl IntoView + use<> {
    let Cell { facts, action, .. } = cell;
    let can_make_up = *action == Some(DayAction::MakeUp);
    let is_unknown = facts.placeholder.is_some_and(Placeholder::hides_status);
    let status_name = if is_unknown {
        "unknown"
    } else {
        facts.status.name()
    };
    let date = facts.day.to_string();
    view! {
        <button
            type=action.is_none().then_some("button")
            name=action.map(DayAction::field)
            value=action.map(|_| date.clone())
            formmethod=can_make_up.then_some("get")
            data-day=date
            data-status=status_name
            data-unmarked=facts.placeholder.map(Placeholder::name)
            data-excuse=facts.excuse.map(excuse_name)
            data-amount=(facts.amount > 0).then(|| facts.amount.to_string())
            data-makeable=can_make_up
            data-pending=facts.is_pending
            aria-current=cell.is_today.then_some("date")
            aria-label=spoken_label(cell)
            tabindex=(!cell.is_tab_stop).then_some("-1")
        >
            {facts.day.number().to_string()}
        </button>
    }
}

/// What a screen reader says.
fn spoken_label(cell: &Cell) -> String {
    let language = cell.language;
    let day = cell.facts.day;
    let weekday = language.weekday(day.weekday());
    let date = language.short_date(day);
    let year = day.month().year();
    let status = cell.facts.label(language);
    let hint = match cell.action {
        Some(DayAction::MakeUp) => language.pick(", can be made up", "，可补签"),
        Some(DayAction::CheckIn) | None => "",
    };
    say!(
        language,
        "{weekday}, {date}, {year}: {status}{hint}",
        "{year}年{date}{weekday}：{status}{hint}"
    )
}

/// The style sheet chooses an icon by this name.
pub(super) fn excuse_name(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::RestDay => "rest",
        Excuse::Pause => "pause",
        Excuse::DayOff => "off",
    }
}
