//! A user's own goal and reminder in one track.

use daybit_shared::{RemindAt, RulesEngine};
use leptos::prelude::*;

use super::{choices, dead_end, dialog_page};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::parts::{reminder_choices, select};
use crate::pages::{Field, FilledField, FormName, Frame};

pub fn track_preferences(frame: Frame<'_>, engine: &RulesEngine<'_>) -> String {
    let language = frame.language();
    let rules = engine.rules();
    let title = language.preferences_title(rules);
    let content = if rules.has_preferences() {
        view! {
            <form method="post" action=frame.action("/preferences")>
                {goal(frame, engine)}
                {reminder(frame, engine)}
                {choices(frame, say!(language, "Save", "保存"))}
            </form>
        }
        .into_html()
    } else {
        let why = say!(
            language,
            "This check-in has nothing to choose.",
            "此活动没有可选的设置。"
        );
        dead_end(frame, why)
    };
    dialog_page(frame, title, content)
}

fn goal(frame: Frame<'_>, engine: &RulesEngine<'_>) -> Option<Html> {
    let language = frame.language();
    let rules = engine.rules();
    if rules.goals.is_empty() {
        return None;
    }
    let tracks_goal = rules.goal?.get();
    let saved = engine.current_goal()?;
    // The API key may have set one that is not on the list.
    let mut goals = Vec::from_iter(rules.goals.iter().map(|goal| goal.get()));
    goals.extend([tracks_goal, saved]);
    goals.sort_unstable();
    goals.dedup();

    let filled = FilledField::new(
        Field::Goal,
        &saved.to_string(),
        frame.refused(FormName::Dialog),
    );
    let chosen = filled
        .value
        .parse()
        .ok()
        .filter(|goal| goals.contains(goal));
    let choice = |goal: u32| {
        let is_chosen = goal == chosen.unwrap_or(saved);
        view! {
            <label>
                <input type="radio" name="goal" value=goal.to_string() checked=is_chosen/>
                <bdi>{language.amount(goal, rules)}</bdi>
            </label>
        }
    };
    let field = view! {
        <fieldset class="goals" aria-describedby="goal-hint">
            <legend>{Field::Goal.label(language)}</legend>
            {goals.iter().copied().map(choice).collect_view()}
        </fieldset>
        <p class="hint" id="goal-hint">{goal_hint(language, engine)}</p>
        {original(Field::Goal, saved.to_string())}
    };
    Some(field.into_html())
}

fn goal_hint(language: Language, engine: &RulesEngine<'_>) -> String {
    let today = engine.today();
    if engine.status(today).is_checked() {
        return say!(
            language,
            "Today stays checked, whichever you choose.",
            "无论选择哪个目标，今天都保持已签到。"
        );
    }
    let amount = engine.user().account.activity.on(today);
    let amount = language.amount(amount, engine.rules());
    say!(
        language,
        "A new goal applies from today. You have {amount} so far.",
        "新目标从今天起生效。今天已完成 {amount}。"
    )
}

fn reminder(frame: Frame<'_>, engine: &RulesEngine<'_>) -> Option<Html> {
    let language = frame.language();
    let account = &engine.user().account;
    let tracks_time = engine.rules().notices.remind_at?;
    let fallback = match account.settings.remind_at {
        None => say!(language, "{tracks_time} (default)", "{tracks_time}（默认）"),
        Some(RemindAt::Time(time)) => {
            say!(
                language,
                "{time} (as in your settings)",
                "{time}（跟随设置）"
            )
        }
        Some(RemindAt::Off) => say!(language, "Off (as in your settings)", "不提醒（跟随设置）"),
    };
    let saved = account.preferences.remind_at;
    let times = reminder_choices(language, fallback, saved);
    let saved = saved.map(|saved| saved.to_string()).unwrap_or_default();
    let filled = FilledField::new(Field::RemindAt, &saved, frame.refused(FormName::Dialog));
    let field = view! {
        {select(language, &filled, times)}
        {original(Field::RemindAt, saved)}
    };
    Some(field.into_html())
}

/// Lets the server save only what was edited.
fn original(field: Field, saved: String) -> Html {
    view! { <input type="hidden" name=field.original_name() value=saved/> }.into_html()
}
