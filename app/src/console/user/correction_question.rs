//! What the operator is asked before a correction that uses up prizes, or lies far back.

use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Cause, Frame, RefusedForm};

/// Its buttons come after the form's own, so that Enter presses none of them.
pub(super) fn correction_question(frame: Frame<'_>, refused: &RefusedForm) -> Option<Html> {
    let Some(Cause::Unconfirmed(question)) = &refused.page_error.cause else {
        return None;
    };
    let language = frame.language();
    let mut sentences = Vec::new();
    if let Some(days_ago) = question.days_ago {
        let days = language.days(days_ago);
        sentences.push(say!(
            language,
            "That day is {days} ago. Is its year right?",
            "这一天距今已有 {days}，请确认年份是否正确。"
        ));
    }
    if let Some(length) = question.milestone {
        let milestone = language.milestone(length, frame.streak_unit(frame.track));
        sentences.push(say!(
            language,
            "This takes the streak past the {milestone}.",
            "此更正将达成{milestone}里程碑。"
        ));
    }

    let button = |name: &'static str, label: &'static str| {
        view! { <button class="button quiet" name=name value=question.subject.clone()>{label}</button> }
    };
    let buttons = if question.used_up.is_zero() {
        vec![button(
            "confirmed",
            language.pick("Yes, correct that day", "确认更正"),
        )]
    } else {
        let prizes = frame
            .formatter()
            .unsigned(&question.used_up, question.used_up.points);
        sentences.push(say!(
            language,
            "It uses up prizes worth {prizes}. Unless you pay them now, the user can never earn them.",
            "这会用掉奖励：{prizes}。如果现在不补发，用户以后也无法再获得。"
        ));
        vec![
            button(
                "confirmed_and_paid",
                language.pick("Correct and pay", "更正并补发"),
            ),
            button(
                "confirmed",
                language.pick("Correct without paying", "只更正，不补发"),
            ),
        ]
    };
    let question = view! {
        <div class="question mine wide" role="alert" tabindex="-1" autofocus>
            <p>{sentences.join(language.pick(" ", ""))}</p>
            {buttons}
        </div>
    };
    Some(question.into_html())
}
