//! The page for a request that could not be served.

use leptos::prelude::*;

use super::parts::{alert, sign_in_link};
use super::{Cause, Frame, Layout, PageError};
use crate::html::{Html, IntoHtml};

pub fn problem(frame: Frame<'_>, page_error: &PageError) -> String {
    let language = frame.language();
    let title = match page_error.cause {
        Some(Cause::SignInEnded | Cause::SignInUnknown) => {
            language.pick("Sign in again", "请重新登录")
        }
        Some(Cause::SignInToJoin) => {
            language.pick("You are invited to a group", "有人邀请你加入小组")
        }
        Some(Cause::BadLink | Cause::UnknownInvite) => {
            language.pick("That link does not work", "链接不可用")
        }
        _ => language.pick("Something is in the way", "出了点问题"),
    };
    let sign_in = (page_error.code == "unauthorized").then(|| sign_in_link(frame));
    // A cookie that no longer works is replaced only on request. It may be the only way to reach a
    // guest's days.
    let next_step = match page_error.cause {
        Some(Cause::SignInEnded) => new_guest_form(frame, None),
        Some(Cause::SignInUnknown) => new_guest_form(frame, Some(loss_warning(frame))),
        Some(Cause::SignInToJoin) => None,
        _ => Some(calendar_link(frame)),
    };
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {alert(language, page_error)}
            {sign_in}
            {next_step}
        </section>
    };
    frame.render(title, Layout::Alone, content.into_html())
}

fn calendar_link(frame: Frame<'_>) -> Html {
    let text = frame.language().pick("Back to the calendar", "返回日历");
    view! { <a class="button quiet" href=frame.url("/")>{text}</a> }.into_html()
}

fn new_guest_form(frame: Frame<'_>, warning: Option<Html>) -> Option<Html> {
    if !frame.site.has_guests {
        return None;
    }
    let text = frame
        .language()
        .pick("Start over as a new guest", "以新访客身份重新开始");
    // No user has this tag, so it cannot sign out someone who has signed in since.
    let action = frame.url("/logout?user_tag=nobody");
    let form = view! {
        <form class="way" method="post" action=action>
            {warning}
            <button class="button quiet">{text}</button>
        </form>
    };
    Some(form.into_html())
}

fn loss_warning(frame: Frame<'_>) -> Html {
    let text = frame.language().pick(
        "I understand that if I was a guest, that streak is lost for good",
        "我知道，如果我之前是访客，原有记录将无法找回",
    );
    view! {
        <label>
            <input type="checkbox" name="sure" required/>
            {text}
        </label>
    }
    .into_html()
}
