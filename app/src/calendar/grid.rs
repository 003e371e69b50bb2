//! The month as a WAI-ARIA date grid. Without scripts, each day that can be clicked submits the
//! form around it.

use std::iter;

use daybit_shared::{Day, Excuse, Marks, Status, Turn};
use leptos::prelude::*;

use super::model::Model;
use super::preview::Preview;
use super::unmarked::Unmarked;
use super::weeks::week_cell;
use crate::language::say;

struct Grid<'a> {
    model: &'a Model,
    turn: &'a Turn<'a>,
    marks: Marks,
    /// Its run is lit up.
    preview: Option<&'a Preview>,
    /// The first day that a make-up can be had for, if one can be had.
    makeable_from: Option<Day>,
    tab_stop: Day,
}

/// What a click on a day leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offer {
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

pub(super) fn grid(
    model: &Model,
    turn: &Turn<'_>,
    preview: Option<&Preview>,
) -> impl IntoView + use<> {
    let month = model.month();
    let can_make_up = turn.is_open_to_user() && turn.make_up_payment().is_ok();
    let grid = Grid {
        model,
        turn,
        marks: model.marks(turn, month).unwrap_or_default(),
        preview,
        makeable_from: can_make_up.then(|| turn.earliest_make_up()),
        tab_stop: model.tab_stop(),
    };

    let week_rule = turn.user().history.week_rule();
    let blanks = month.first_day().weekday().days_since(model.week_start());
    let rows = (blanks + month.length()).div_ceil(7);
    let day_at = |place: u32| month.day_at(place.checked_sub(blanks)?);
    let week = |row: u32| {
        let cells = (0..7).map(|column| grid.cell(day_at(row * 7 + column)));
        let first_day = day_at(row * 7).unwrap_or(month.first_day());
        let count = week_rule.map(|rule| week_cell(model, turn, rule, first_day));
        view! { <tr>{cells.collect_view()}{count}</tr> }
    };
    let is_loading = model.unmarked(turn, month.first_day()) == Some(Unmarked::Loading);
    let busy = is_loading.then_some("true");
    view! {
        <table class="grid" role="grid" aria-labelledby="month" aria-busy=busy data-weekly=week_rule.is_some()>
            <thead>
                <tr>{headings(model, turn)}</tr>
            </thead>
            <tbody>{(0..rows).map(week).collect_view()}</tbody>
        </table>
    }
}

fn headings(model: &Model, turn: &Turn<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let heading = |long: &'static str, short: &'static str| {
        view! { <th scope="col" abbr=long>{short}</th> }
    };
    let of_weekday = |weekday| heading(language.weekday(weekday), language.short_weekday(weekday));
    let mut headings: Vec<_> = model.week_start().week().map(of_weekday).collect();
    if turn.user().history.week_rule().is_some() {
        let label = language.pick("Week", "每周");
        headings.push(heading(label, label));
    }
    headings
}

impl Grid<'_> {
    /// With no day, the cell is a blank before or after the month.
    fn cell(&self, day: Option<Day>) -> impl IntoView + use<> {
        view! {
            <td
                data-run=day.and_then(|day| self.place_in_run(day))
                data-lit=day.is_some_and(|day| self.is_lit(day))
            >
                {day.map(|day| self.button(day))}
            </td>
        }
    }

    fn is_lit(&self, day: Day) -> bool {
        self.preview
            .is_some_and(|preview| preview.run.days.contains(&day))
    }

    /// Excused days carry a run on, but start none.
    fn is_in_run(&self, day: Day) -> bool {
        let backwards = iter::successors(Some(day), |day| day.previous());
        let mut statuses = backwards.map(|day| self.model.status(self.turn, day));
        let unexcused = statuses.find(|status| *status != Status::Excused);
        self.is_lit(day) || unexcused.is_some_and(Status::is_marked)
    }

    /// Runs are drawn as one band, which goes on across weeks and months.
    fn place_in_run(&self, day: Day) -> Option<&'static str> {
        if !self.is_in_run(day) {
            return None;
        }
        let joins_previous = day.previous().is_some_and(|day| self.is_in_run(day));
        let joins_next = day.next().is_some_and(|day| self.is_in_run(day));
        Some(match (joins_previous, joins_next) {
            (false, false) => "alone",
            (false, true) => "first",
            (true, true) => "middle",
            (true, false) => "last",
        })
    }

    fn offer(&self, day: Day, status: Status) -> Option<Offer> {
        let today = self.turn.today();
        if status.is_checked() {
            None
        } else if day == today && self.turn.takes_users_check_in() {
            Some(Offer::CheckIn)
        } else if day < today && self.makeable_from.is_some_and(|first| first <= day) {
            Some(Offer::MakeUp)
        } else {
            None
        }
    }

    fn button(&self, day: Day) -> impl IntoView + use<> {
        let today = self.turn.today();
        let status = self.marks.status(day, today);
        let offer = self.offer(day, status);
        let is_makeable = offer == Some(Offer::MakeUp);
        let unmarked = self.model.unmarked(self.turn, day);
        let is_unknown = unmarked.is_some_and(Unmarked::hides_status);
        let status_name = if is_unknown { "unknown" } else { status.name() };
        // Arrow keys need the script, so until then every day that can be clicked is a tab stop.
        let is_tab_stop = if self.model.is_hydrated {
            day == self.tab_stop
        } else {
            offer.is_some()
        };
        let date = day.to_string();
        view! {
            <button
                type=offer.is_none().then_some("button")
                name=offer.map(Offer::field)
                value=offer.map(|_| date.clone())
                formmethod=is_makeable.then_some("get")
                data-day=date
                data-status=status_name
                data-unmarked=unmarked.map(Unmarked::name)
                data-excuse=self.model.excuse(self.turn, day).map(excuse_name)
                data-makeable=is_makeable
                data-pending=self.model.is_pending(day)
                aria-current=(day == today).then_some("date")
                aria-label=self.label(day, offer)
                tabindex=(!is_tab_stop).then_some("-1")
            >
                {day.number().to_string()}
            </button>
        }
    }

    /// What a screen reader says.
    fn label(&self, day: Day, offer: Option<Offer>) -> String {
        let language = self.model.setup.language;
        let weekday = language.weekday(day.weekday());
        let date = language.short_date(day);
        let year = day.month().year();
        let status = self.model.status_label(self.turn, day);
        let offer = match offer {
            Some(Offer::MakeUp) => language.pick(", can be made up", "，可补签"),
            Some(Offer::CheckIn) | None => "",
        };
        say!(
            language,
            "{weekday}, {date}, {year}: {status}{offer}",
            "{year}年{date}{weekday}：{status}{offer}"
        )
    }
}

/// The style sheet picks a sign by this.
pub(super) fn excuse_name(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::RestDay => "rest",
        Excuse::Pause => "pause",
        Excuse::DayOff => "off",
    }
}
