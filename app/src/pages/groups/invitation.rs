//! The page that an invitation's link opens. It asks before the viewer joins.

use leptos::prelude::*;

use super::fields;
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::sign_in_link;
use crate::pages::{Cause, Frame, Layout};

/// All that someone outside the group may know of it.
pub struct Invitation<'a> {
    pub token: &'a str,
    pub name: Option<&'a str>,
    pub size: u64,
    /// Why the viewer cannot join now.
    pub obstacle: Option<Cause>,
}

pub fn invitation(frame: Frame<'_>, invitation: &Invitation<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Join this group?", "加入这个小组？");
    let answer = match &invitation.obstacle {
        Some(cause) => dead_end(frame, cause),
        None => question(frame, invitation.token),
    };
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            <p class="mine invited">
                <b><bdi>{language.group(invitation.name)}</bdi></b>
                {language.members(invitation.size)}
            </p>
            {answer}
        </section>
    };
    frame.render(title, Layout::Alone, content.into_html())
}

fn dead_end(frame: Frame<'_>, cause: &Cause) -> Html {
    let language = frame.language();
    view! {
        <p class="problem" role="alert">{cause.text(language)}</p>
        <a class="button quiet" href=frame.url("/groups")>{language.pick("Your groups", "我的小组")}</a>
    }
    .into_html()
}

fn question(frame: Frame<'_>, token: &str) -> Html {
    let language = frame.language();
    let action = format!("{}&invite={token}", frame.action("/join"));
    view! {
        {fields::refusal(frame)}
        {what_is_shared(language, frame.site.has_leaderboard)}
        <form class="fields" method="post" action=action>
            {fields::own_name(frame)}
            <div class="answers wide">
                <button class="button">{language.pick("Join", "加入")}</button>
                <a class="button quiet" href=frame.url("/")>{language.pick("Not now", "暂不加入")}</a>
            </div>
        </form>
        {guest_note(frame)}
    }
    .into_html()
}

fn what_is_shared(language: Language, has_boards: bool) -> Html {
    let mut facts = vec![
        language.pick("Your name", "你的昵称"),
        language.pick("Whether you have checked in today", "你今天是否已签到"),
        language.pick(
            "Your streaks, and how many days you have in all",
            "你的连签和累计签到天数",
        ),
    ];
    if has_boards {
        facts.push(language.pick(
            "Your days, points and amounts on the group's boards, also for past weeks and months, \
             and how early you checked in",
            "你在小组排行榜上的签到天数、积分、完成量和签到先后，包括往期",
        ));
    }
    let facts = facts.into_iter().map(|fact| view! { <li>{fact}</li> });
    let limits = language.pick(
        "They see this only in the check-ins that both of you can open. They can nudge you once a \
         day. You can leave at any time.",
        "仅限你们双方都能看到的签到活动。成员每天可以提醒你一次。你可以随时退出。",
    );
    view! {
        <h2>{language.pick("What the others will see", "其他成员将会看到")}</h2>
        <ul class="shared">{facts.collect_view()}</ul>
        <p class="hint">{limits}</p>
    }
    .into_html()
}

fn guest_note(frame: Frame<'_>) -> Option<Html> {
    frame.viewer.filter(|viewer| viewer.id.is_guest())?;
    let link = sign_in_link(frame)?;
    let text = frame.language().pick(
        "You are a guest. If you have an account, sign in first, and you will come back here.",
        "你现在是访客。如果你有账号，请先登录，登录后会回到本页。",
    );
    Some(view! { <div class="way aside"><p class="hint">{text}</p>{link}</div> }.into_html())
}
