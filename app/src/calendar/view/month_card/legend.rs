//! What the grid's colours mean.

use daybit_shared::{BlankReason, Excuse, RulesEngine, Status};
use leptos::prelude::*;

use super::cell::excuse_name;
use crate::Language;
use crate::cached_view::{CachedView, render_cached};
use crate::calendar::model::{Model, Placeholder};
use crate::calendar::view::day_facts::DayFacts;

#[derive(Clone, PartialEq)]
struct Legend {
    language: Language,
    is_weekly: bool,
    has_make_ups: bool,
    excuses: Vec<Excuse>,
    blanks: Vec<BlankReason>,
}

/// `days` are those of the month that is shown.
pub(super) fn legend(
    model: &Model,
    engine: &RulesEngine<'_>,
    days: &[DayFacts],
) -> impl IntoView + use<> {
    let mut excuses = Vec::new();
    for excuse in [Excuse::RestDay, Excuse::Pause, Excuse::DayOff] {
        if days.iter().any(|day| day.excuse == Some(excuse)) {
            excuses.push(excuse);
        }
    }
    let mut blanks = vec![BlankReason::BeforeFirstDay, BlankReason::OutsideDates];
    blanks.retain(|blank| {
        days.iter()
            .any(|day| day.placeholder == Some(Placeholder::Blank(*blank)))
    });
    render_cached(&Legend {
        language: model.setup.language,
        is_weekly: engine.user().history.week_rule().is_some(),
        has_make_ups: engine.rules().users_may_make_up(),
        excuses,
        blanks,
    })
}

impl CachedView for Legend {
    fn view(&self) -> impl IntoView + use<> {
        let language = self.language;
        let key =
            |name: &'static str, label: &'static str| view! { <li data-key=name>{label}</li> };
        let status_key = |status: Status| key(status.name(), language.status(status));
        let mut keys = vec![
            status_key(Status::Checked),
            status_key(Status::MadeUp),
            status_key(Status::Frozen),
        ];
        if !self.is_weekly {
            keys.push(status_key(Status::Missed));
        }
        if self.has_make_ups {
            keys.push(key("makeable", language.pick("Can be made up", "可补签")));
        }
        for &excuse in &self.excuses {
            keys.push(key(excuse_name(excuse), language.excuse(excuse)));
        }
        for &blank in &self.blanks {
            keys.push(key(blank.name(), language.blank(blank)));
        }
        view! { <ul class="legend">{keys}</ul> }
    }
}
