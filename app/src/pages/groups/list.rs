//! The list of a user's groups, and the form that makes one.

use daybit_shared::Day;
use daybit_shared::wire::{OwnGroup, OwnGroups};
use leptos::prelude::*;

use super::{fields, path};
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Cause, Frame, Layout, Tab};

/// `obstacle` says why the viewer cannot make another group.
pub fn group_list(
    frame: Frame<'_>,
    today: Day,
    own: &OwnGroups,
    obstacle: Option<Cause>,
) -> String {
    let language = frame.language();
    let title = language.pick("Your groups", "我的小组");
    let list = if own.groups.is_empty() {
        let text = language.pick("You are in no group yet.", "你还没有加入任何小组。");
        view! { <p class="hint">{text}</p> }.into_html()
    } else {
        let rows = own.groups.iter().map(|group| row(frame, group));
        view! { <ul class="rows groups">{rows.collect_view()}</ul> }.into_html()
    };
    let more = own.next.as_ref().map(|after| {
        let href = frame.track_url(&format!("/groups?after={after}"));
        view! { <a class="button quiet" href=href>{language.pick("More groups", "更多小组")}</a> }
    });
    let content = view! {
        <section class="card narrow">
            <h1>{title}{frame.subtitle().map(|track| view! { <small>{track}</small> })}</h1>
            {list}
            {more}
        </section>
        {frame.site.has_user_groups.then(|| new_group(frame, obstacle))}
    };
    frame.render(title, Layout::tab(Tab::Groups, today), content.into_html())
}

fn row(frame: Frame<'_>, group: &OwnGroup) -> Html {
    let language = frame.language();
    let state = match language.turnout(group) {
        Some(turnout) => say!(language, "{turnout} checked in today", "今日已签 {turnout}"),
        None => language.members(group.size),
    };
    let nudges = language.nudges_received(group);
    view! {
        <li>
            <a href=frame.track_url(&path(group, ""))>
                <span>
                    <bdi>{language.group(group.name.as_deref())}</bdi>
                    <small>{state}</small>
                    {nudges.map(|text| view! { <small data-nudged="">{text}</small> })}
                </span>
            </a>
        </li>
    }
    .into_html()
}

fn new_group(frame: Frame<'_>, obstacle: Option<Cause>) -> Html {
    let language = frame.language();
    let content = match obstacle {
        Some(cause) => view! { <p class="mine">{cause.text(language)}</p> }.into_html(),
        None => new_group_form(frame),
    };
    view! {
        <section class="card narrow" id="new">
            <h2>{language.pick("Make a group", "创建小组")}</h2>
            {content}
        </section>
    }
    .into_html()
}

fn new_group_form(frame: Frame<'_>) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "Keep a streak with friends, family or a class. You get a link that invites them. Members \
         see each other's names, check-ins, streaks and points.",
        "和朋友、家人或同学一起坚持签到。创建后会得到邀请链接。成员可以看到彼此的昵称、签到、连签和积分。",
    );
    view! {
        <p class="hint">{hint}</p>
        {fields::refusal(frame)}
        <form class="fields" method="post" action=frame.action("/groups")>
            {fields::group_name(frame, "")}
            {fields::own_name(frame)}
            <button class="button">{language.pick("Make the group", "创建")}</button>
        </form>
    }
    .into_html()
}
