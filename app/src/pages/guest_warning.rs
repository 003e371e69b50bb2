//! The warning before a guest signs in or out. Their cookie may be the only way to reach their
//! days and groups, and is about to be replaced or removed.

use daybit_shared::{Amounts, Streak};
use leptos::prelude::*;

use super::{Frame, Layout};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::language::say;

/// What a guest stands to lose.
pub struct GuestAtStake {
    /// In any track.
    pub has_days: bool,
    /// How many groups they are in that users have made.
    pub groups: u64,
    /// That of the default track.
    pub streak: Streak,
    /// The freezes are those of every track.
    pub held: Amounts,
}

impl GuestAtStake {
    /// What the buttons call it.
    fn stake(&self, language: Language) -> &'static str {
        if self.has_days {
            language.pick("these days", "这些记录")
        } else {
            language.pick("your groups", "你的小组")
        }
    }
}

/// A valid login link that waits for the guest to confirm.
pub struct PendingLogin<'a> {
    pub token: &'a str,
    pub next: &'a str,
    /// The name of the link's user, or else their id.
    pub account: &'a str,
    /// The guest's made-up days then stay behind.
    pub account_has_days: bool,
}

/// The guest is the frame's viewer.
pub fn ask_before_login(
    frame: Frame<'_>,
    guest: &GuestAtStake,
    login: &PendingLogin<'_>,
) -> String {
    let language = frame.language();
    let choices = view! {
        <p>
            {language.pick("This link signs you in as ", "此链接将让你登录为 ")}
            <b><bdi>{login.account.to_string()}</bdi></b>
        </p>
        <form class="way" method="post" action=frame.action("/login")>
            <input type="hidden" name="token" value=login.token.to_string()/>
            <input type="hidden" name="next" value=login.next.to_string()/>
            {bring_choice(language, guest, login.account_has_days)}
            {leave_choice(language, guest)}
        </form>
    };
    question(frame, guest, choices.into_html())
}

pub fn ask_before_logout(frame: Frame<'_>, guest: &GuestAtStake) -> String {
    let language = frame.language();
    let stake = guest.stake(language);
    let choices = view! {
        <form class="way" method="post" action=frame.action("/logout")>
            <button class="button danger" name="sure" value="on">
                {say!(language, "Sign out and lose {stake}", "退出并放弃{stake}")}
            </button>
        </form>
    };
    question(frame, guest, choices.into_html())
}

fn question(frame: Frame<'_>, guest: &GuestAtStake, choices: Html) -> String {
    let language = frame.language();
    let title = if guest.has_days {
        language.pick("You have days here as a guest", "你在这里有访客签到记录")
    } else {
        language.pick(
            "You are in a group here as a guest",
            "你以访客身份加入了小组",
        )
    };
    let days = guest
        .has_days
        .then(|| days_at_stake(language, &guest.streak));
    let groups = (guest.groups > 0).then(|| groups_at_stake(language, guest.groups));
    let held = frame.formatter().unsigned(&guest.held, guest.held.points);
    let loss = (!held.is_empty()).then(|| {
        let text = say!(
            language,
            "If you go on, you lose what you hold as a guest: {held}.",
            "继续后，你将失去访客持有的：{held}。"
        );
        view! { <p data-lost="">{text}</p> }
    });
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {days}
            {groups}
            {loss}
            {choices}
            <a class="button quiet" href=frame.url("/")>
                {language.pick("Stay a guest", "继续使用访客身份")}
            </a>
        </section>
    };
    frame.render(title, Layout::Alone, content.into_html())
}

fn days_at_stake(language: Language, streak: &Streak) -> Html {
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
    view! { <p class="mine">{at_stake}</p> }.into_html()
}

fn groups_at_stake(language: Language, count: u64) -> Html {
    let groups = language.count(count.cast_signed(), "group", "个小组");
    let text = say!(
        language,
        "You are in {groups} as this guest. As anyone else, you would need a link to join again.",
        "你以此访客身份加入了 {groups}，换成其他身份后需要邀请链接才能加入。"
    );
    view! { <p class="mine">{text}</p> }.into_html()
}

fn bring_choice(language: Language, guest: &GuestAtStake, account_has_days: bool) -> Html {
    let days = if account_has_days {
        language.pick(
            "This account has days of its own, and keeps them. Your days and pauses join them, and \
             earn nothing. Days that you made up or repaired stay behind, as do your goal and \
             paused days past the account's allowance.",
            "该账号已有的签到记录会保留。你的签到记录和暂停会与之合并，不发放奖励。\
             补签或修复的日期、你的目标和超出该账号额度的暂停不会转入。",
        )
    } else {
        language.pick(
            "Your days and pauses move over, and earn nothing.",
            "签到记录和暂停会转入该账号，不发放奖励。",
        )
    };
    let groups = language.pick(
        "The account takes your place in the groups that you made or joined by a link.",
        "你创建或通过链接加入的小组会转入该账号。",
    );
    let what_moves = match (guest.has_days, guest.groups) {
        (true, 0) => days.into(),
        (true, _) => say!(language, "{days} {groups}", "{days}{groups}"),
        (false, _) => groups.into(),
    };
    let stake = guest.stake(language);
    let terms = say!(
        language,
        "{what_moves} The guest is then deleted, with its points, freezes, cards and items.",
        "{what_moves}随后访客身份及其积分、保护卡、补签卡和物品将被删除。"
    );
    view! {
        <button class="button" name="days" value="bring" aria-describedby="terms">
            {say!(language, "Sign in and bring {stake}", "登录并带入{stake}")}
        </button>
        <p class="hint" id="terms">{terms}</p>
    }
    .into_html()
}

fn leave_choice(language: Language, guest: &GuestAtStake) -> Html {
    let stake = guest.stake(language);
    view! {
        <button class="button danger" name="days" value="leave">
            {say!(language, "Sign in and lose {stake}", "登录并放弃{stake}")}
        </button>
    }
    .into_html()
}
