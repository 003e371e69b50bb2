//! The month's name, and the links to other months.

use daybit_shared::{Month, RulesEngine, TrackId};
use leptos::prelude::*;

use crate::Language;
use crate::cached_view::{CachedView, render_cached};
use crate::calendar::model::{Model, month_path};

#[derive(Clone, PartialEq)]
struct MonthBar {
    language: Language,
    base: String,
    track: TrackId,
    shown: Month,
    todays: Month,
}

pub(super) fn month_bar(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    render_cached(&MonthBar {
        language: model.setup.language,
        base: model.setup.base.clone(),
        track: model.setup.track,
        shown: model.month(),
        todays: engine.today().month(),
    })
}

impl CachedView for MonthBar {
    #[cfg(feature = "ssr")]
    fn bucket(&self) -> u32 {
        self.shown.index()
    }

    fn view(&self) -> impl IntoView + use<> {
        let language = self.language;
        let month = self.shown;
        let link = |class: &'static str, to: Month, label: &'static str| {
            view! {
                <a
                    class=class
                    rel=matches!(class, "prev" | "next").then_some(class)
                    href=self.track.added_to(&month_path(&self.base, to))
                    data-do="month"
                    data-month=to.to_string()
                    data-idle={to == month}
                >
                    <span>{label}</span>
                </a>
            }
        };
        view! {
            <div class="month-bar">
                <h1 id="month" aria-live="polite">{language.month(month)}</h1>
                {link("today", self.todays, language.pick("Today", "今天"))}
                {link("prev", month.plus(-1), language.pick("Previous month", "上个月"))}
                {link("next", month.plus(1), language.pick("Next month", "下个月"))}
            </div>
        }
    }
}
