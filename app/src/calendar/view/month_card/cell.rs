//! One place in the month's grid.

use daybit_shared::Excuse;
use leptos::prelude::*;

use crate::calendar::model::Unmarked;
use crate::calendar::view::day_facts::DayFacts;
use crate::language::{Language, say};
use crate::look::Look;

/// All that a day's markup depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Cell {
    pub(super) facts: DayFacts,
    pub(super) language: Language,
    pub(super) offer: Option<Offer>,
    pub(super) place_in_run: Option<&'static str>,
    pub(super) is_lit: bool,
    pub(super) is_today: bool,
    pub(super) is_tab_stop: bool,
}

/// What a click on a day leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offer {
    CheckIn,
    MakeUp,
}

impl Offer {
    /// The form's field that carries the day.
    fn field(self) -> &'static str {
        match self {
            Self::CheckIn => "check_in",
            Self::MakeUp => "ask",
        }
    }
}

/// With no day, it is a blank before or after the month.
impl Look for Option<Cell> {
    #[cfg(feature = "ssr")]
    fn group(&self) -> u32 {
        self.as_ref().map_or(0, |cell| cell.facts.day.index())
    }

    fn view(&self) -> impl IntoView + use<> {
        let cell = self.as_ref();
        view! {
            <td
                data-run=cell.and_then(|cell| cell.place_in_run)
                data-lit=cell.is_some_and(|cell| cell.is_lit)
            >
                {cell.map(button)}
            </td>
        }
    }
}

fn button(cell: &Cell) -> impl IntoView + use<> {
    let Cell { facts, offer, .. } = cell;
    let is_makeable = *offer == Some(Offer::MakeUp);
    let is_unknown = facts.unmarked.is_some_and(Unmarked::hides_status);
    let status_name = if is_unknown {
        "unknown"
    } else {
        facts.status.name()
    };
    let date = facts.day.to_string();
    view! {
        <button
            type=offer.is_none().then_some("button")
            name=offer.map(Offer::field)
            value=offer.map(|_| date.clone())
            formmethod=is_makeable.then_some("get")
            data-day=date
            data-status=status_name
            data-unmarked=facts.unmarked.map(Unmarked::name)
            data-excuse=facts.excuse.map(excuse_name)
            data-makeable=is_makeable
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
    let offer = match cell.offer {
        Some(Offer::MakeUp) => language.pick(", can be made up", "，可补签"),
        Some(Offer::CheckIn) | None => "",
    };
    say!(
        language,
        "{weekday}, {date}, {year}: {status}{offer}",
        "{year}年{date}{weekday}：{status}{offer}"
    )
}

/// The style sheet picks a sign by this.
pub(super) fn excuse_name(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::RestDay => "rest",
        Excuse::Pause => "pause",
        Excuse::DayOff => "off",
    }
}
