//! The message about clicks that failed, and about a page that is out of date.

use leptos::prelude::*;

use crate::calendar::model::{
    Click, Failure, Model, PauseFailure, Setup, is_outcome_unknown, may_pass,
};
use crate::language::{Language, say};

pub(super) fn alert(model: &Model) -> Option<impl IntoView + use<>> {
    let language = model.setup.language;
    let outage = model.outage.as_ref();
    let pause_failure = model.pause_failure.as_ref();
    let amount_failure = model.amount_failure.as_ref();
    let amount_failure = amount_failure.map(|failure| failure.code.as_str());
    let has_news = pause_failure.is_some()
        || amount_failure.is_some()
        || outage.is_some_and(|outage| !outage.is_dismissed);
    let failures = &model.failures;
    if failures.iter().all(|failure| failure.is_dismissed) && !has_news {
        return None;
    }
    let has_retry = failures.iter().any(|failure| failure.retry().is_some())
        || pause_failure.and_then(PauseFailure::retry).is_some();
    let mut lines: Vec<_> = failures
        .iter()
        .map(|failure| failure_text(model, failure))
        .collect();
    lines.extend(pause_failure.map(|failure| pause_failure_text(model, failure)));
    lines.extend(amount_failure.map(|code| amount_failure_text(model, code)));
    // An embedded calendar gets its new token from the host page.
    let has_sign_in_ended =
        !model.setup.embedded && outage.is_some_and(|outage| outage.code == "unauthorized");
    if has_sign_in_ended {
        lines.push(say!(
            language,
            "Your sign-in has ended. Your days are safe: sign in again to go on.",
            "登录已过期。你的记录仍在，重新登录即可继续。"
        ));
    } else if let Some(outage) = outage {
        lines.push(language.problem(&outage.code).into());
        if has_retry {
            lines.push(say!(
                language,
                "This page will try again by itself.",
                "本页会自动重试。"
            ));
        }
    }
    let sign_in = has_sign_in_ended.then(|| sign_in_link(&model.setup));
    let can_retry = !has_sign_in_ended
        && (has_retry || outage.is_some() || amount_failure.is_some_and(may_pass));
    let retry = can_retry.then(|| retry_button(language));
    Some(view! {
        <div class="problem" role="alert">
            <div class="lines">
                {lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view()}
                {retry}
                {sign_in}
            </div>
            <button
                class="close"
                type="button"
                data-do="dismiss"
                aria-label=language.pick("Close", "关闭")
            ></button>
        </div>
    })
}

fn sign_in_link(setup: &Setup) -> Option<impl IntoView + use<>> {
    let url = setup.sign_in_url.clone()?;
    Some(view! { <a class="button" href=url>{setup.language.pick("Sign in", "登录")}</a> })
}

pub(super) fn retry_button(language: Language) -> impl IntoView {
    view! {
        <button class="button quiet" type="button" data-do="retry">
            {language.pick("Try again", "重试")}
        </button>
    }
}

/// Whether the click was saved, and why not.
fn failure_text(model: &Model, failure: &Failure) -> String {
    let language = model.setup.language;
    let date = language.short_date(failure.click.day(model.confirmed.today));
    let subject = match failure.click {
        Click::CheckIn(_) => say!(language, "Your check-in for {date}", "{date}的签到"),
        Click::MakeUp { .. } => say!(language, "Your make-up for {date}", "{date}的补签"),
    };
    let reason = reason(model, &failure.code, failure.retry().is_some());
    not_saved(language, &subject, failure.may_be_saved, &reason)
}

fn pause_failure_text(model: &Model, failure: &PauseFailure) -> String {
    let language = model.setup.language;
    let subject = language.pick("The change to your pauses", "暂停设置");
    let (may_be_saved, reason) = match failure {
        PauseFailure::LacksDates => (false, language.problem("pause_needs_dates").into()),
        PauseFailure::Refused(refusal) => (false, language.refusal(*refusal)),
        PauseFailure::Failed { code, .. } => (
            is_outcome_unknown(code),
            reason(model, code, failure.retry().is_some()),
        ),
    };
    not_saved(language, subject, may_be_saved, &reason)
}

fn amount_failure_text(model: &Model, code: &str) -> String {
    let language = model.setup.language;
    let subject = language.pick("Your amount", "本次进度");
    let may_be_saved = is_outcome_unknown(code);
    let mut reason = reason(model, code, may_pass(code));
    if may_be_saved {
        reason.push_str(language.pick(
            " If you try again, it counts only once.",
            "重试不会重复计入。",
        ));
    }
    not_saved(language, subject, may_be_saved, &reason)
}

fn not_saved(language: Language, subject: &str, may_be_saved: bool, reason: &str) -> String {
    if may_be_saved {
        say!(
            language,
            "{subject} may not have been saved. {reason}",
            "{subject}可能未保存。{reason}"
        )
    } else {
        say!(
            language,
            "{subject} was not saved. {reason}",
            "{subject}未保存。{reason}"
        )
    }
}

/// Why a request failed. Empty if the line about the outage already says so.
fn reason(model: &Model, code: &str, can_retry: bool) -> String {
    let language = model.setup.language;
    if let Some(outage) = &model.outage
        && (can_retry || outage.code == code)
    {
        return String::new();
    }
    if can_retry {
        return past_cause(language, code).into();
    }
    match model.confirmed.engine().make_up_payment() {
        Err(refusal) if refusal.code() == code => language.refusal(refusal),
        _ => language.problem(code).into(),
    }
}

/// Worded in the past tense, because the cause may be over by now.
fn past_cause(language: Language, code: &str) -> &'static str {
    match code {
        "offline" | "unreachable" => {
            language.pick("The server could not be reached.", "当时无法连接服务器。")
        }
        "rate_limited" => language.pick("There were too many requests.", "当时操作过于频繁。"),
        "unauthorized" => language.pick("You were not signed in.", "当时尚未登录。"),
        _ => language.pick("The service was unavailable.", "当时服务不可用。"),
    }
}
