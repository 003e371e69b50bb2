//! The panel under the grid. It shows a hint, the preview of a click, or the dialog that confirms a
//! make-up.

use daybit_shared::{Day, Payment, Price, Refusal, RulesEngine, Status};
use leptos::either::Either;
use leptos::prelude::*;

use crate::calendar::model::{Model, Placeholder, Preview};
use crate::calendar::view::alert::retry_button;
use crate::calendar::view::day_facts::DayFacts;
use crate::language::{Language, say};

/// It keeps its height, so that pointing at a day moves nothing.
pub(super) fn panel(
    model: &Model,
    engine: &RulesEngine<'_>,
    preview: Option<&Preview>,
) -> impl IntoView + use<> {
    match preview {
        None => Either::Left(hint_panel(model, engine)),
        Some(preview) => Either::Right(preview_panel(model, engine, preview)),
    }
}

fn hint_panel(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let placeholder = model.placeholder(engine, model.month().first_day());
    let has_failed = placeholder == Some(Placeholder::NotLoaded);
    let hint = match (placeholder, model.previewed_day()) {
        (Some(placeholder), _) if placeholder.hides_status() => {
            missing_month_text(model, placeholder)
        }
        (_, Some(day)) => match &model.last_result {
            // On a phone, the message at the top has scrolled out of sight, so it is repeated here.
            Some(result) if result.day == day && result.price.is_some() => {
                result.text(model.formatter(), &model.confirmed.engine())
            }
            _ => day_text(model, engine, day),
        },
        (_, None) => make_up_hint(language, engine),
    };
    view! {
        <div class="preview">
            <p class="hint" role=has_failed.then_some("alert")>{hint}</p>
            {has_failed.then(|| retry_button(language))}
        </div>
    }
}

fn missing_month_text(model: &Model, placeholder: Placeholder) -> String {
    let language = model.setup.language;
    match placeholder {
        Placeholder::Loading => say!(language, "Loading this month…", "正在加载这个月…"),
        Placeholder::NotLoaded => {
            let failed = model.failed_month(model.month());
            let why = failed.map_or("", |failed| language.problem(&failed.code));
            say!(
                language,
                "This month could not be loaded. {why}",
                "这个月未能加载。{why}"
            )
        }
        Placeholder::Blank(_) => say!(
            language,
            "The days of this month are no longer kept. They still count in your totals.",
            "这个月的记录已不再保留，但仍计入累计数据。"
        ),
    }
}

fn make_up_hint(language: Language, engine: &RulesEngine<'_>) -> String {
    if !engine.user_can_make_up() {
        return String::new();
    }
    match engine.make_up_payment() {
        Ok(_) => say!(
            language,
            "Missed a day? Pick it to make it up.",
            "漏签了？点击那一天即可补签。"
        ),
        Err(Refusal::NotEnoughPoints { cost, .. }) => {
            let cost = language.points(cost);
            say!(
                language,
                "Missed a day? A make-up costs {cost}.",
                "漏签了？补签一次需要 {cost}。"
            )
        }
        Err(_) => String::new(),
    }
}

fn day_text(model: &Model, engine: &RulesEngine<'_>, day: Day) -> String {
    let language = model.setup.language;
    let is_gap = engine.rules().runs_on(day)
        && matches!(model.status(engine, day), Status::Missed | Status::Frozen);
    let why = match engine.clone().make_up(day) {
        Err(refusal) if is_gap && engine.user_can_make_up() => language.refusal(refusal),
        _ => String::new(),
    };
    let date = language.short_date(day);
    let status = DayFacts::of(model, engine, day).label(language);
    say!(
        language,
        "{date}: {status}. {why}",
        "{date}：{status}。{why}"
    )
}

fn preview_panel(
    model: &Model,
    engine: &RulesEngine<'_>,
    preview: &Preview,
) -> impl IntoView + use<> {
    let language = model.setup.language;
    let outcome = &preview.outcome;
    let is_dialog_day = model.setup.dialog_day == Some(outcome.day);
    let price = outcome
        .payment
        .filter(|_| is_dialog_day)
        .map(Payment::price);
    let is_dialog = price.is_some();
    // Without scripts, the dialog itself takes the focus. If its button did, a held Enter would
    // confirm it.
    view! {
        <div
            class="preview"
            role=is_dialog.then_some("dialog")
            aria-labelledby=is_dialog.then_some("preview")
            tabindex=is_dialog.then_some("-1")
            autofocus={is_dialog && !model.is_hydrated}
        >
            <p id="preview">
                <strong>
                    {lead_in(language, engine, preview)}
                    <b data-preview="" data-offset=outcome.day.offset().to_string()>
                        {preview.streak.to_string()}
                    </b>
                </strong>
                <span>{cost_and_reward(model, engine, preview)}</span>
            </p>
            {price.map(|price| choices(model, outcome.day, price))}
        </div>
    }
}

/// The words before the streak that the click would make.
fn lead_in(language: Language, engine: &RulesEngine<'_>, preview: &Preview) -> String {
    let streak = engine.streak().current;
    let date = language.short_date(preview.outcome.day);
    if let Some(rule) = engine.user().history.week_rule() {
        let count = engine.count_in(rule.week_of(preview.outcome.day)).checked + 1;
        let days = language.days_of_goal(count, rule.goal);
        say!(
            language,
            "{date} makes {days} in its week. Weeks in a row: {streak} → ",
            "签到{date}后该周为 {days}。连续周数 {streak} → "
        )
    } else if preview.outcome.payment.is_none() {
        say!(
            language,
            "Check in today: streak {streak} → ",
            "今天签到：连续天数 {streak} → "
        )
    } else if preview.run.is_current {
        say!(
            language,
            "Make up {date}: streak {streak} → ",
            "补签{date}：连续天数 {streak} → "
        )
    } else {
        let length = language.days(preview.run.length);
        say!(
            language,
            "Make up {date}: makes a run of {length}. Your streak stays at ",
            "补签{date}：连成 {length}。当前连续天数仍为 "
        )
    }
}

fn cost_and_reward(model: &Model, engine: &RulesEngine<'_>, preview: &Preview) -> String {
    let formatter = model.formatter();
    let outcome = &preview.outcome;
    let facts = DayFacts::of(model, engine, outcome.day);
    let mut parts = Vec::from_iter(facts.excuse_text(formatter.language));
    if let Some(payment) = outcome.payment {
        parts.push(payment_text(formatter.language, engine, payment));
    }
    let mut reward = formatter.up_to(&outcome.reward.amounts(), preview.most.points);
    for part in &outcome.reward.parts {
        reward = formatter.with_draw(reward, part.draw.as_ref());
    }
    if !reward.is_empty() {
        parts.push(reward);
    }
    let skipped = formatter.unsigned_prize(&outcome.skipped);
    if !skipped.is_empty() {
        parts.push(say!(
            formatter.language,
            "Will not pay the daily prize of {skipped}",
            "不发放每日奖励：{skipped}"
        ));
    }
    parts.join(" · ")
}

fn payment_text(language: Language, engine: &RulesEngine<'_>, payment: Payment) -> String {
    let left = engine.allowance_left();
    match payment {
        Payment::Card => say!(language, "Uses 1 make-up card", "消耗 1 张补签卡"),
        Payment::Allowance { cost: 0 } => {
            say!(
                language,
                "Uses 1 make-up of {left} left",
                "消耗 1 次补签（剩 {left} 次）"
            )
        }
        Payment::Allowance { cost } => {
            let cost = language.points(cost);
            say!(
                language,
                "Uses {cost} and 1 make-up of {left} left",
                "消耗 {cost}和 1 次补签（剩 {left} 次）"
            )
        }
    }
}

fn choices(model: &Model, day: Day, price: Price) -> impl IntoView + use<> {
    let language = model.setup.language;
    let disabled = model.is_dialog_locked.then_some("true");
    view! {
        <div class="choices">
            <input type="hidden" name="price_points" value=price.points.to_string()/>
            <input type="hidden" name="price_cards" value=price.cards.to_string()/>
            <a
                class="button quiet"
                href=model.link(day.month())
                data-do="cancel"
                aria-disabled=disabled
            >
                {language.pick("Cancel", "取消")}
            </a>
            <button
                class="button"
                name="make_up"
                value=day.to_string()
                data-do="make-up"
                aria-disabled=disabled
            >
                {language.pick("Make up", "补签")}
            </button>
        </div>
    }
}
