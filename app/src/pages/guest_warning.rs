//! The warning before a guest signs in or out. Their cookie may be the only way to reach their
//! days, and is about to be replaced or removed.

use daybit_shared::Streak;
use leptos::prelude::*;

use super::{Frame, Layout};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::language::say;

/// A valid login link that waits for the guest to confirm.
pub struct PendingLogin<'a> {
    pub token: &'a str,
    pub next: &'a str,
    /// The name of the link's user, or else their id.
    pub account: &'a str,
    pub account_has_days: bool,
}

/// `streak` is that of the guest, who is the frame's viewer.
pub fn ask_before_login(frame: Frame<'_>, streak: Streak, login: &PendingLogin<'_>) -> String {
    let language = frame.language();
    let bring = (!login.account_has_days).then(|| bring_choice(language));
    let no_merge = login.account_has_days.then(|| {
        let text = language.pick(
            "That account has days of its own, so these cannot be added to it.",
            "该账号已有签到记录，无法并入这些记录。",
        );
        view! { <p>{text}</p> }
    });
    let choices = view! {
        <p>
            {language.pick("This link signs you in as ", "此链接将让你登录为 ")}
            <b><bdi>{login.account.to_string()}</bdi></b>
        </p>
        {no_merge}
        <form class="way" method="post" action=frame.action("/login")>
            <input type="hidden" name="token" value=login.token.to_string()/>
            <input type="hidden" name="next" value=login.next.to_string()/>
            {bring}
            {leave_choice(language)}
        </form>
    };
    question(frame, streak, choices.into_html())
}

pub fn ask_before_logout(frame: Frame<'_>, streak: Streak) -> String {
    let language = frame.language();
    let choices = view! {
        <form class="way" method="post" action=frame.action("/logout")>
            <button class="button danger" name="sure" value="on">
                {language.pick("Sign out and lose these days", "退出并放弃这些记录")}
            </button>
        </form>
    };
    question(frame, streak, choices.into_html())
}

fn question(frame: Frame<'_>, streak: Streak, choices: Html) -> String {
    let language = frame.language();
    let title = language.pick("You have days here as a guest", "你在这里有访客签到记录");
    let current = language.length(streak.current, streak.unit);
    let total = language.days(streak.total);
    let at_stake = if streak.total == 0 {
        say!(
            language,
            "They are in other check-ins than the daily one. This browser may hold the only key to them.",
            "这些记录属于每日签到以外的活动，可能只能通过此浏览器找回。"
        )
    } else {
        say!(
            language,
            "Your streak is {current}, with {total} in all. \
             This browser may hold the only key to them.",
            "当前连签 {current}，累计 {total}。这些记录可能只能通过此浏览器找回。"
        )
    };
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            <p class="mine">{at_stake}</p>
            {choices}
            <a class="button quiet" href=frame.url("/")>
                {language.pick("Stay a guest", "继续使用访客身份")}
            </a>
        </section>
    };
    frame.render(title, Layout::Alone, content.into_html())
}

fn bring_choice(language: Language) -> Html {
    let terms = language.pick(
        "The days move over and earn nothing. The guest is then deleted, \
         with its points, freezes and cards.",
        "签到记录会转入该账号，不发放奖励。随后访客身份及其积分、保护卡和补签卡将被删除。",
    );
    view! {
        <button class="button" name="days" value="bring" aria-describedby="terms">
            {language.pick("Sign in and bring these days", "登录并带入这些记录")}
        </button>
        <p class="hint" id="terms">{terms}</p>
    }
    .into_html()
}

fn leave_choice(language: Language) -> Html {
    view! {
        <button class="button danger" name="days" value="leave">
            {language.pick("Sign in and lose these days", "登录并放弃这些记录")}
        </button>
    }
    .into_html()
}
