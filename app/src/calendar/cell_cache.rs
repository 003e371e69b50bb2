//! The server's way to draw a cell. Rendering them would be half of a month page's cost, yet a day
//! has only a few looks among all users.

use std::cell::RefCell;
use std::collections::BTreeMap;

use daybit_shared::Day;

use super::cell::{self, Cell};
use crate::html::{Html, IntoHtml};

/// Past either limit, it starts again. A thread then holds a few megabytes at the most.
const MOST_DAYS: usize = 128;
const MOST_LOOKS: usize = 64;

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

#[derive(Default)]
struct Cache(BTreeMap<Day, Vec<Look>>);

struct Look {
    cell: Cell,
    html: String,
}

pub(super) fn cell(cell: Option<&Cell>) -> Html {
    match cell {
        Some(cell) => Html::new(CACHE.with_borrow_mut(|cache| cache.html_of(cell))),
        None => cell::cell(None).into_html(),
    }
}

impl Cache {
    fn html_of(&mut self, cell: &Cell) -> String {
        let day = cell.facts.day;
        if self.0.len() == MOST_DAYS && !self.0.contains_key(&day) {
            self.0.clear();
        }
        let looks = self.0.entry(day).or_default();
        if let Some(look) = looks.iter().find(|look| look.cell == *cell) {
            return look.html.clone();
        }
        if looks.len() == MOST_LOOKS {
            looks.clear();
        }
        let mut html = String::new();
        cell::cell(Some(cell)).push_to(&mut html);
        looks.push(Look {
            cell: cell.clone(),
            html: html.clone(),
        });
        html
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;
    use crate::calendar::{day_facts::DayFacts, model::Model};

    #[test]
    fn it_gives_what_rendering_would_and_stays_within_its_limit() {
        let model = Model::default();
        let mut cache = Cache::default();
        for day in Day::FIRST.through(Day::FIRST.plus(300)) {
            for language in [Language::English, Language::Chinese, Language::English] {
                let cell = Cell {
                    facts: DayFacts::of(&model, &model.turn(), day),
                    language,
                    offer: None,
                    place_in_run: None,
                    is_lit: false,
                    is_today: false,
                    is_tab_stop: false,
                };
                let mut rendered = String::new();
                cell::cell(Some(&cell)).push_to(&mut rendered);
                assert_eq!(cache.html_of(&cell), rendered);
            }
            assert_eq!(cache.0[&day].len(), 2);
            assert!(cache.0.len() <= MOST_DAYS);
        }
    }
}
