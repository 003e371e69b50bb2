//! The month as a WAI-ARIA date grid. Without scripts, each day that can be clicked submits the
//! form around it.

use std::{array, iter};

use daybit_shared::{Day, Month, RulesEngine, Status, Weekday};
use leptos::prelude::*;

use super::cell::{Cell, DayAction, PlaceInDates};
use super::week_cell::week_cell;
use crate::Language;
use crate::cached_view::{CachedView, render_cached, render_each_cached};
use crate::calendar::model::{Model, Placeholder, Preview};
use crate::calendar::view::day_facts::DayFacts;

struct Grid<'a> {
    model: &'a Model,
    engine: &'a RulesEngine<'a>,
    /// The days of the month.
    days: &'a [DayFacts],
    /// The days of its run are highlighted.
    preview: Option<&'a Preview>,
    /// The earliest day that can be made up. `None` if the user cannot make up any.
    first_make_up_day: Option<Day>,
    tab_stop: Day,
}

/// `days` are those of the month that is shown.
pub(super) fn grid(
    model: &Model,
    engine: &RulesEngine<'_>,
    days: &[DayFacts],
    preview: Option<&Preview>,
) -> impl IntoView + use<> {
    let month = model.month();
    let can_make_up = engine.user_can_make_up() && engine.make_up_payment().is_ok();
    let grid = Grid {
        model,
        engine,
        days,
        preview,
        first_make_up_day: can_make_up.then(|| engine.earliest_make_up()),
        tab_stop: model.tab_stop(),
    };
    let runs = Runs::of(month, &|day| grid.is_in_run(day));

    let week_rule = engine.user().history.week_rule();
    let blanks = month.first_day().weekday().days_since(model.week_start());
    let rows = (blanks + month.length()).div_ceil(7);
    let day_at = |index: u32| month.day_at(index.checked_sub(blanks)?);
    let cell_at = |index: u32| {
        let facts = days.get(index.checked_sub(blanks)? as usize)?;
        Some(grid.cell(facts.clone(), runs.position_in_run(facts.day)))
    };
    let week = |row: u32| {
        let cells = render_each_cached(&mut (row * 7..row * 7 + 7).map(cell_at));
        let first_day = day_at(row * 7).unwrap_or(month.first_day());
        let count = week_rule.map(|rule| week_cell(model, engine, rule, first_day));
        view! { <tr>{cells}{count}</tr> }
    };
    let is_loading = model.placeholder(engine, month.first_day()) == Some(Placeholder::Loading);
    let headings = Headings {
        language: model.setup.language,
        week_start: model.week_start(),
        is_weekly: week_rule.is_some(),
    };
    let has_goal = engine.rules().goal.is_some();
    let busy = is_loading.then_some("true");
    view! {
        <table class="grid" role="grid" aria-labelledby="month" aria-busy=busy data-weekly=week_rule.is_some() data-goal=has_goal>
            <thead>
                {render_cached(&headings)}
            </thead>
            <tbody>{(0..rows).map(week).collect_view()}</tbody>
        </table>
    }
}

#[derive(Clone, PartialEq)]
struct Headings {
    language: Language,
    week_start: Weekday,
    is_weekly: bool,
}

impl CachedView for Headings {
    fn view(&self) -> impl IntoView + use<> {
        let language = self.language;
        let heading = |long: &'static str, short: &'static str| {
            view! { <th scope="col" abbr=long>{short}</th> }
        };
        let of_weekday =
            |weekday| heading(language.weekday(weekday), language.short_weekday(weekday));
        let mut headings: Vec<_> = self.week_start.week().map(of_weekday).collect();
        if self.is_weekly {
            let label = language.pick("Week", "每周");
            headings.push(heading(label, label));
        }
        view! { <tr>{headings}</tr> }
    }
}

impl Grid<'_> {
    fn cell(&self, facts: DayFacts, position_in_run: Option<&'static str>) -> Cell {
        let day = facts.day;
        let action = self.action(day, facts.status);
        // Arrow keys need the script, so until then every day that can be clicked is a tab stop.
        let is_tab_stop = if self.model.is_hydrated {
            day == self.tab_stop
        } else {
            action.is_some()
        };
        Cell {
            facts,
            language: self.model.setup.language,
            action,
            position_in_run,
            place_in_dates: PlaceInDates::of(self.engine.rules(), day),
            is_highlighted: self.is_highlighted(day),
            is_today: day == self.engine.today(),
            is_tab_stop,
        }
    }

    fn is_highlighted(&self, day: Day) -> bool {
        self.preview
            .is_some_and(|preview| preview.run.days.contains(&day))
    }

    /// Excused days carry a run on, but start none.
    fn is_in_run(&self, day: Day) -> bool {
        let backwards = iter::successors(Some(day), |day| day.previous());
        let mut statuses = backwards.map(|day| self.status(day));
        let unexcused = statuses.find(|status| *status != Status::Excused);
        self.is_highlighted(day)
            || unexcused.is_some_and(Status::is_marked)
            || self.ends_summarized_run(day)
    }

    /// Whether the day is the last before the open months, and a run reaches it. The browser has
    /// only a summary of those months.
    fn ends_summarized_run(&self, day: Day) -> bool {
        let summary = self.engine.user().history.summary();
        let is_last_day = day.plus(1) == summary.until.first_day();
        is_last_day && summary.week.is_none() && summary.open_run > 0
    }

    fn status(&self, day: Day) -> Status {
        let index = usize::try_from(day.days_since(self.days[0].day));
        match index.ok().and_then(|index| self.days.get(index)) {
            Some(facts) => facts.status,
            None => self.model.status(self.engine, day),
        }
    }

    fn action(&self, day: Day, status: Status) -> Option<DayAction> {
        let today = self.engine.today();
        if status.is_checked() {
            None
        } else if day == today && self.engine.user_can_check_in() {
            Some(DayAction::CheckIn)
        } else if day < today && self.first_make_up_day.is_some_and(|first| first <= day) {
            Some(DayAction::MakeUp)
        } else {
            None
        }
    }
}

/// Runs are drawn as one band, which goes on across weeks and months.
struct Runs {
    /// Whether each day is in one, from the day before the month to the day after it.
    has_day: [bool; 33],
}

impl Runs {
    fn of(month: Month, is_in_run: &dyn Fn(Day) -> bool) -> Self {
        let first = month.first_day().index();
        let day_at = |index: usize| Day::from_index((first + index as u32).checked_sub(1)?);
        let has_day = array::from_fn(|index| day_at(index).is_some_and(is_in_run));
        Self { has_day }
    }

    fn position_in_run(&self, day: Day) -> Option<&'static str> {
        match self.has_day[day.offset() as usize..] {
            [false, true, false, ..] => Some("alone"),
            [false, true, true, ..] => Some("first"),
            [true, true, true, ..] => Some("middle"),
            [true, true, false, ..] => Some("last"),
            _ => None,
        }
    }
}
