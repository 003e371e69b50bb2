//! The card on which a user sets and ends pauses.

use daybit_shared::{Day, DayRange, RulesEngine};
use leptos::prelude::*;

use crate::calendar::model::{Model, PausableTrack};
use crate::language::say;

/// The id of the form that the card's controls belong to. If they were in the calendar's form,
/// Enter would check in.
pub(crate) const PAUSE_FORM: &str = "pause-form";

/// `None` if the user has no pause, and may have none.
pub(super) fn pauses(model: &Model, engine: &RulesEngine<'_>) -> Option<impl IntoView + use<>> {
    let language = model.setup.language;
    let today = engine.today();
    let may_pause =
        engine.rules().pause_days_per_year.get() > 0 && !engine.rules().has_ended_by(today);
    let rows: Vec<_> = engine
        .pauses()
        .map(|days| row(model, engine, days))
        .collect();
    if rows.is_empty() && !may_pause {
        return None;
    }

    let date_field = |name: &'static str, label: &'static str, day: Option<Day>| {
        let value = day.map(|day| day.to_string());
        view! {
            <label class="field">
                {label}
                <input type="date" form=PAUSE_FORM name=name min=today.to_string() value=value/>
            </label>
        }
    };
    let typed = model.setup.typed_pause;
    let fields = vec![
        date_field(
            "from",
            language.pick("First day", "开始日期"),
            typed.map_or(Some(today), |typed| typed.from),
        ),
        date_field(
            "to",
            language.pick("Last day", "结束日期"),
            typed.map_or(Some(today), |typed| typed.to),
        ),
    ];
    let busy = model.is_pausing.then_some("true");
    // The button that sets a pause comes first, since Enter presses a form's first button.
    Some(view! {
        <div class="card pauses" aria-busy=busy>
            <h2>{language.pick("Take a break", "暂停签到")}</h2>
            <div class="fields" hidden=!may_pause>
                <p class="hint wide">{hint(model, engine)}</p>
                {fields}
                <button class="button quiet" form=PAUSE_FORM data-do="pause" aria-disabled=busy>
                    {language.pick("Pause", "暂停")}
                </button>
            </div>
            <ul class="rows" aria-live="polite">{rows}</ul>
        </div>
    })
}

fn hint(model: &Model, engine: &RulesEngine<'_>) -> String {
    let language = model.setup.language;
    let track = language.track(engine.rules());
    let scope = if model.setup.has_other_tracks {
        say!(
            language,
            "Paused days keep your streak in “{track}”, and in no other check-in.",
            "暂停期间“{track}”的连签不会中断，其他活动不受影响。"
        )
    } else {
        say!(
            language,
            "Paused days keep your streak.",
            "暂停期间连签不会中断。"
        )
    };
    let left = language.days(engine.pause_days_left());
    say!(
        language,
        "{scope} You have {left} left to pause this year.",
        "{scope}今年还可暂停 {left}。"
    )
}

fn row(model: &Model, engine: &RulesEngine<'_>, days: DayRange) -> impl IntoView + use<> {
    let language = model.setup.language;
    let range = language.range(days);
    let ahead = DayRange {
        from: days.from.max(engine.today()),
        ..days
    };
    let offers = model.setup.pausable_tracks.iter();
    let offers: Vec<_> = offers
        .filter_map(|other| pause_too(model, other, ahead))
        .collect();

    let end_button = |label: &'static str| {
        view! {
            <button
                class="button quiet"
                form=PAUSE_FORM
                name="end"
                value=days.from.to_string()
                data-do="end-pause"
                aria-disabled=model.is_pausing.then_some("true")
            >
                {label}
            </button>
        }
    };
    let has_begun = days.from <= engine.today();
    let label = if has_begun {
        language.pick("End it today", "今天结束")
    } else {
        language.pick("Cancel it", "取消暂停")
    };
    let needs_warning = has_begun && is_only_paused_today(engine);
    let warning = language.pick(
        "Today will then need a check-in, like any other day.",
        "结束后，今天和平时一样需要签到。",
    );
    let question = needs_warning.then(|| {
        view! {
            <details>
                <summary class="button quiet">{label}</summary>
                <p>{warning}</p>
                {end_button(language.pick("End the pause", "确认结束"))}
            </details>
        }
    });
    view! {
        <li>
            <span>{say!(language, "Paused: {range}", "已暂停：{range}")}</span>
            {offers}
            {question}
            {(!needs_warning).then(|| end_button(label))}
        </li>
    }
}

/// Whether today would need a check-in if it were not paused.
fn is_only_paused_today(engine: &RulesEngine<'_>) -> bool {
    let today = engine.today();
    let marks = engine.marks(today.month());
    let otherwise_covered = marks.marked().union(marks.excuses.for_everyone());
    engine.rules().runs_on(today) && !otherwise_covered.contains(today.offset())
}

/// Offers those of the days on which the other track runs, unless it would refuse them.
fn pause_too(
    model: &Model,
    other: &PausableTrack,
    days: DayRange,
) -> Option<impl IntoView + use<>> {
    let days = days.overlap(other.dates)?;
    let is_paused = other
        .pauses
        .iter()
        .any(|pause| pause.overlap(days).is_some());
    if is_paused || days.length() > other.pause_days_left {
        return None;
    }
    let title = &other.title;
    Some(view! {
        <button
            class="button quiet"
            form=PAUSE_FORM
            formaction=other.action.clone()
            formnovalidate=""
            name="days"
            value=format!("{}..{}", days.from, days.to)
            data-do="pause-too"
            aria-disabled=model.is_pausing.then_some("true")
        >
            {say!(model.setup.language, "Pause “{title}” too", "同时暂停“{title}”")}
        </button>
    })
}
