//! The card on which a user sets and ends pauses.

use daybit_shared::{DayRange, RulesEngine};
use leptos::prelude::*;

use crate::calendar::model::Model;
use crate::language::{Language, say};

/// The id of the form that the card's controls belong to. If they were in the calendar's form,
/// Enter would check in.
pub(crate) const PAUSE_FORM: &str = "pause-form";

/// `None` if the user has no pause, and may have none.
pub(super) fn pauses(model: &Model, engine: &RulesEngine<'_>) -> Option<impl IntoView + use<>> {
    let language = model.setup.language;
    let may_pause = engine.rules().pause_days_per_year.get() > 0
        && !engine.rules().has_ended_by(engine.today());
    let rows: Vec<_> = engine
        .pauses()
        .map(|days| row(language, engine, days))
        .collect();
    if rows.is_empty() && !may_pause {
        return None;
    }
    let left = language.days(engine.pause_days_left());
    let hint = say!(
        language,
        "Paused days keep your streak. You have {left} left to pause this year.",
        "暂停期间连签不会中断。今年还可暂停 {left}。"
    );
    let today = engine.today().to_string();
    let date_field = |name: &'static str, label: &'static str| {
        view! {
            <label class="field">
                {label}
                <input type="date" form=PAUSE_FORM name=name min=today.clone() value=today.clone()/>
            </label>
        }
    };
    let fields = vec![
        date_field("from", language.pick("First day", "开始日期")),
        date_field("to", language.pick("Last day", "结束日期")),
    ];
    // The button that sets a pause comes first, since Enter presses a form's first button.
    Some(view! {
        <div class="card pauses" aria-busy=model.is_pausing.then_some("true")>
            <h2>{language.pick("Take a break", "暂停签到")}</h2>
            <div class="fields" hidden=!may_pause>
                <p class="hint wide">{hint}</p>
                {fields}
                <button class="button quiet" form=PAUSE_FORM data-do="pause">
                    {language.pick("Pause", "暂停")}
                </button>
            </div>
            <ul class="rows" aria-live="polite">{rows}</ul>
        </div>
    })
}

fn row(language: Language, engine: &RulesEngine<'_>, days: DayRange) -> impl IntoView + use<> {
    let range = language.range(days);
    let label = if days.from <= engine.today() {
        language.pick("End it today", "今天结束")
    } else {
        language.pick("Cancel it", "取消暂停")
    };
    view! {
        <li>
            <span>{say!(language, "Paused: {range}", "已暂停：{range}")}</span>
            <button class="button quiet" form=PAUSE_FORM name="end" value=days.from.to_string() data-do="end-pause">
                {label}
            </button>
        </li>
    }
}
