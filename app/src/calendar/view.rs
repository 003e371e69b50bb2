//! The whole island, as a function of the model.

use daybit_shared::{Month, Status};
use leptos::prelude::*;

use super::preview::{Preview, panel};
use super::{grid::grid, model::Model, summary};
use crate::Language;

pub(super) fn calendar(model: &Model) -> impl IntoView + use<> {
    let (turn, month, language) = (model.turn(), model.month(), model.setup.language);
    let preview = model
        .setup
        .asking
        .or(model.pointed)
        .and_then(|day| Preview::of(&turn, day));
    let celebration = model.celebrated.as_ref().map(|outcome| {
        if outcome.reward.milestones.is_empty() {
            "day"
        } else {
            "milestone"
        }
    });
    let link = |class: &'static str, to: Month, label: &'static str| {
        let rel = ["prev", "next"].into_iter().find(|rel| *rel == class);
        let is_idle = to == month;
        view! { <a class=class rel=rel href=model.link(to) data-do="month" data-month=to.to_string() data-idle=is_idle><span>{label}</span></a> }
    };
    view! {
        <form
            class="calendar"
            method="post"
            action=model.link(month)
            data-hydrated={model.is_hydrated && !model.is_waiting}
            data-waiting=model.is_waiting
            data-celebrate=celebration
        >
            {notice(model)}
            {summary::hero(model, &turn)}
            {summary::balances(model, &turn)}
            <div class="card month">
                <div class="month-bar">
                    <h1 id="month" aria-live="polite">{language.month(month)}</h1>
                    {link("today", turn.today().month(), language.pick("Today", "今天"))}
                    {link("prev", month.plus(-1), language.pick("Previous month", "上个月"))}
                    {link("next", month.plus(1), language.pick("Next month", "下个月"))}
                </div>
                {grid(model, &turn, preview.as_ref().map(|preview| preview.run))}
                {panel(model, &turn, preview.as_ref())}
                {legend(language)}
            </div>
        </form>
    }
}

fn notice(model: &Model) -> Option<impl IntoView + use<>> {
    let language = model.setup.language;
    let (text, can_retry) = match (&model.problem, model.stale_because.as_deref()) {
        (Some(problem), _) => (language.problem(&problem.code), problem.retry.is_some()),
        (None, Some("offline")) => (language.pick("You are offline.", "网络已断开。"), true),
        (None, Some(code)) => (language.problem(code), true),
        (None, None) => return None,
    };
    let retry = can_retry.then(|| {
        view! { <button class="button quiet" type="button" data-do="retry">{language.pick("Try again", "重试")}</button> }
    });
    Some(view! { <div class="problem" role="alert"><span>{text}</span>{retry}</div> })
}

fn legend(language: Language) -> impl IntoView {
    let statuses = [
        Status::Checked,
        Status::MadeUp,
        Status::Frozen,
        Status::Missed,
    ];
    let keys = statuses
        .into_iter()
        .map(|status| (status.name(), language.status(status)));
    let keys = keys.chain([("makeable", language.pick("Can be made up", "可补签"))]);
    view! { <ul class="legend">{keys.map(|(key, name)| view! { <li data-key=key>{name}</li> }).collect_view()}</ul> }
}
