//! The month as a WAI-ARIA date grid. Without scripts, each day that can be clicked submits the form around it.

use daybit_shared::{Day, Marks, Turn};
use leptos::prelude::*;

use super::model::Model;
use crate::language::say;

struct Grid<'a> {
    model: &'a Model,
    turn: &'a Turn<'a>,
    marks: Marks,
    /// The run that the preview lights up.
    lit: Option<(Day, Day)>,
    /// The first day that a make-up can be had for, if one can be had.
    makeable_from: Option<Day>,
    tab_stop: Day,
}

pub(super) fn grid(
    model: &Model,
    turn: &Turn<'_>,
    lit: Option<(Day, Day)>,
) -> impl IntoView + use<> {
    let (month, language, week_start) =
        (model.month(), model.setup.language, model.setup.week_start);
    let marks = model.marks(turn, month);
    let makeable_from = (turn.rules().self_check_in && turn.make_up_payment().is_ok())
        .then(|| turn.earliest_make_up());
    let grid = Grid {
        model,
        turn,
        marks: marks.unwrap_or_default(),
        lit,
        makeable_from,
        tab_stop: model.tab_stop(),
    };

    let blanks = (month.first_day().weekday() + 7 - week_start) % 7;
    let day_at = |place: u32| month.day_at(place.checked_sub(blanks)?);
    let week = |row: u32| view! { <tr>{(row * 7..row * 7 + 7).map(|place| grid.cell(day_at(place))).collect_view()}</tr> };
    let heading = |index| view! { <th scope="col" abbr=language.weekday(index)>{language.short_weekday(index)}</th> };
    view! {
        <table class="grid" role="grid" aria-labelledby="month" aria-busy=marks.is_none().then_some("true")>
            <thead><tr>{(week_start..week_start + 7).map(heading).collect_view()}</tr></thead>
            <tbody>{(0..(blanks + month.length()).div_ceil(7)).map(week).collect_view()}</tbody>
        </table>
    }
}

impl Grid<'_> {
    fn cell(&self, day: Option<Day>) -> impl IntoView + use<> {
        let is_lit = day
            .zip(self.lit)
            .is_some_and(|(day, (first, last))| first <= day && day <= last);
        view! {
            <td data-run=day.and_then(|day| self.place_in_run(day)) data-lit=is_lit>{day.map(|day| self.button(day))}</td>
        }
    }

    /// Runs are drawn as one band, which goes on across weeks and months.
    fn place_in_run(&self, day: Day) -> Option<&'static str> {
        let is_in_run = |day: Option<Day>| {
            let marks = |day: Day| self.model.marks(self.turn, day.month()).unwrap_or_default();
            let is_lit = |day| {
                self.lit
                    .is_some_and(|(first, last)| first <= day && day <= last)
            };
            day.is_some_and(|day| is_lit(day) || marks(day).status(day, day).is_in_run())
        };
        is_in_run(Some(day)).then(
            || match (is_in_run(day.previous()), is_in_run(day.next())) {
                (false, false) => "alone",
                (false, true) => "first",
                (true, true) => "middle",
                (true, false) => "last",
            },
        )
    }

    fn button(&self, day: Day) -> impl IntoView + use<> {
        let (model, today, language) = (self.model, self.turn.today(), self.model.setup.language);
        let status = self.marks.status(day, today);
        let is_makeable = day < today
            && !status.is_checked()
            && self.makeable_from.is_some_and(|first| first <= day);
        let can_check_in = day == today && !status.is_checked() && self.turn.rules().self_check_in;
        let field = if is_makeable {
            Some("ask")
        } else {
            can_check_in.then_some("check_in")
        };

        let (weekday, date, year) = (
            language.weekday(day.weekday()),
            language.short_date(day),
            day.month().year(),
        );
        let offer = if is_makeable {
            language.pick(", can be made up", "，可补签")
        } else {
            ""
        };
        let (state, text) = (language.status(status), day.to_string());
        view! {
            <button
                type=field.is_none().then_some("button")
                name=field
                value=field.map(|_| text.clone())
                formmethod=is_makeable.then_some("get")
                data-day=text
                data-status=status.name()
                data-makeable=is_makeable
                data-pending=model.pending.iter().any(|click| click.day(today) == day)
                aria-current=(day == today).then_some("date")
                aria-label=say!(language, "{weekday}, {date}, {year}: {state}{offer}", "{year}年{date}{weekday}：{state}{offer}")
                // Arrow keys need the script, so until then every day that can be clicked is a tab stop.
                tabindex=(if model.is_hydrated { day != self.tab_stop } else { field.is_none() }).then_some("-1")
            >
                {day.number().to_string()}
            </button>
        }
    }
}
