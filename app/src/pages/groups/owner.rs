//! What only a group's owner sees: its link, its name, and the removal of members.

use daybit_shared::wire::{FellowMember, OwnGroup};
use leptos::prelude::*;

use super::{fields, path};
use crate::html::{Html, IntoHtml};
use crate::pages::{FormName, Frame};

pub(super) fn invite_card(frame: Frame<'_>, group: &OwnGroup, link: Option<&str>) -> Html {
    let language = frame.language();
    let button = |tail: &str, text: &'static str| {
        view! {
            <form method="post" action=frame.action(&path(group, tail))>
                <button class="button quiet">{text}</button>
            </form>
        }
        .into_html()
    };
    let mut buttons = vec![button("/link", language.pick("New link", "生成新链接"))];
    let hint = if link.is_some() {
        buttons.push(button("/withdraw", language.pick("Withdraw", "撤回链接")));
        language.pick(
            "Anyone who has this link can join, until you withdraw it or make a new one.",
            "任何人都可以通过此链接加入，直到你撤回链接或生成新链接。",
        )
    } else {
        language.pick(
            "The group has no link, so nobody can join.",
            "小组目前没有邀请链接，其他人无法加入。",
        )
    };
    view! {
        <section class="card narrow">
            <h2>{language.pick("Invite people", "邀请成员")}</h2>
            {link.map(|link| link_to_copy(frame, link))}
            <p class="hint">{hint}</p>
            <div class="answers">{buttons}</div>
        </section>
    }
    .into_html()
}

/// `public/codes.js` shows the button.
fn link_to_copy(frame: Frame<'_>, link: &str) -> Html {
    let language = frame.language();
    view! {
        <div class="codes invite">
            <code translate="no" data-invite-link="">{link.to_string()}</code>
            <button class="button" type="button" hidden data-copied=language.pick("Copied", "已复制")>
                {language.pick("Copy the link", "复制链接")}
            </button>
            <p class="spoken" aria-live="polite"></p>
            <script type="module" src=frame.site.assets.codes.clone()></script>
        </div>
    }
    .into_html()
}

/// They are folded away, unless the new name has just been refused.
pub(super) fn tools(frame: Frame<'_>, group: &OwnGroup) -> Html {
    let language = frame.language();
    let others = group.members.iter().filter(|member| !member.mine);
    let rows = Vec::from_iter(others.map(|member| removal(frame, group, member)));
    let removals = (!rows.is_empty()).then(|| {
        view! {
            <details class="fold">
                <summary>{language.pick("Remove a member", "移除成员")}</summary>
                <ul class="rows">{rows}</ul>
            </details>
        }
    });
    view! {
        <details class="fold" open=frame.refused(FormName::Group).is_some()>
            <summary>{language.pick("Rename the group", "修改小组名称")}</summary>
            <form class="fields" method="post" action=frame.action(&path(group, "/rename"))>
                {fields::group_name(frame, group.name.as_deref().unwrap_or_default())}
                <button class="button">{language.pick("Save", "保存")}</button>
            </form>
        </details>
        {removals}
    }
    .into_html()
}

fn removal(frame: Frame<'_>, group: &OwnGroup, member: &FellowMember) -> Html {
    let language = frame.language();
    let name = language.member(member);
    let verb = language.pick("Remove", "移除");
    let description = format!("{verb} {name}");
    let href = frame.track_url(&path(group, &format!("/remove?member={}", member.member)));
    view! {
        <li>
            <bdi>{name}</bdi>
            <a class="button quiet" href=href aria-label=description>{verb}</a>
        </li>
    }
    .into_html()
}
