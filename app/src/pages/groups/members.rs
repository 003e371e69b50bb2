//! Who in a group has checked in today, and the nudges for those who have not.

use daybit_shared::wire::{FellowMember, OwnGroup};
use leptos::prelude::*;

use super::path;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;

pub(super) fn members_card(frame: Frame<'_>, group: &OwnGroup) -> Html {
    let language = frame.language();
    let list = if group.members.is_empty() {
        let text = language.pick(
            "This group is too large to list its members.",
            "小组人数较多，不显示成员列表。",
        );
        view! { <p class="hint">{text}</p> }.into_html()
    } else {
        let mut members = Vec::from_iter(&group.members);
        members.sort_by_key(|member| !member.mine);
        let rows = members.into_iter().map(|member| row(frame, group, member));
        view! { <ul class="rows members">{rows.collect_view()}</ul> }.into_html()
    };
    let is_partial = (1..group.size).contains(&(group.members.len() as u64));
    let note = is_partial.then(|| {
        let text = language.pick(
            "Only those who can open this check-in are listed.",
            "仅显示可以参加此活动的成员。",
        );
        view! { <p class="hint">{text}</p> }
    });
    view! {
        <section class="card narrow">
            <h2>{language.members(group.size)}</h2>
            {list}
            {note}
        </section>
    }
    .into_html()
}

fn row(frame: Frame<'_>, group: &OwnGroup, member: &FellowMember) -> Html {
    let language = frame.language();
    let today = if member.checked_today {
        language.pick("Checked in today", "今日已签")
    } else {
        language.pick("Not checked in today", "今日未签")
    };
    view! {
        <li id=format!("member-{}", member.member) data-checked=member.checked_today>
            <span>
                <bdi>{language.member(member)}</bdi>
                <small>{details(language, member)}</small>
                <small class="spoken">{today}</small>
            </span>
            {nudge(frame, group, member)}
        </li>
    }
    .into_html()
}

fn details(language: Language, member: &FellowMember) -> String {
    let mut details = Vec::new();
    if member.mine {
        details.push(say!(language, "You", "我"));
    }
    if member.is_owner {
        details.push(say!(language, "Owner", "组长"));
    }
    let length = language.length(member.streak.current, member.streak.unit);
    details.push(match member.streak.current {
        0 => say!(language, "No streak", "暂无连签"),
        _ => say!(language, "Streak: {length}", "连签 {length}"),
    });
    details.join(" · ")
}

fn nudge(frame: Frame<'_>, group: &OwnGroup, member: &FellowMember) -> Option<Html> {
    let language = frame.language();
    if member.nudged && !member.checked_today {
        let text = language.pick("Nudged", "已提醒");
        return Some(view! { <p class="hint">{text}</p> }.into_html());
    }
    if !member.can_nudge {
        return None;
    }
    let verb = language.pick("Nudge", "提醒");
    let description = format!("{verb} {}", language.member(member));
    let form = view! {
        <form method="post" action=frame.action(&path(group, "/nudge"))>
            <button class="button quiet" name="member" value=member.member.clone() aria-label=description>
                {verb}
            </button>
        </form>
    };
    Some(form.into_html())
}
