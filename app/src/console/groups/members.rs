//! A page of a group's members, and the form that adds one.

use daybit_shared::wire::GroupMember;
use leptos::prelude::*;

use super::fields::text_field;
use super::group_path;
use super::page::AdminGroupPage;
use crate::console::links::user_path;
use crate::console::track_choice::track_choice;
use crate::console::user::refusal;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Cause, Field, FilledField, FormName, Frame, RefusedForm};

pub(super) fn members(frame: Frame<'_>, page: &AdminGroupPage) -> Html {
    let language = frame.language();
    let group = &page.group;
    let shared_streak = group.shared_streak.as_ref().map(|streak| {
        let days = language.days(streak.current);
        view! { <p class="mine">{say!(language, "Shared streak: {days}", "共同连签：{days}")}</p> }
    });
    let link = |after: Option<&str>, text: &'static str| {
        view! { <a class="button quiet" href=frame.track_url(&group_path(&group.id, after))>{text}</a> }
    };
    let first = page.after.as_ref();
    let first = first.map(|_| link(None, language.pick("First page", "第一页")));
    let next = group.next.as_deref();
    let next = next.map(|last| link(Some(last), language.pick("Next", "下一页")));
    let rows = group.members.iter().map(|member| row(frame, page, member));
    view! {
        {track_choice(frame, &group_path(&group.id, page.after.as_deref()))}
        {shared_streak}
        <ul class="rows">{rows.collect_view()}</ul>
        <p class="paging">{first}{next}</p>
    }
    .into_html()
}

fn row(frame: Frame<'_>, page: &AdminGroupPage, member: &GroupMember) -> Html {
    let language = frame.language();
    let user = &member.user;
    let name = member.name.as_deref().unwrap_or(user);
    let streak = language.length(member.streak.current, member.streak.unit);
    let mut notes = vec![say!(language, "Streak: {streak}", "连签 {streak}")];
    if member.checked_today {
        notes.push(say!(language, "done today", "今日已签"));
    }
    if page.group.owner.as_ref() == Some(user) {
        notes.push(say!(language, "owner", "组长"));
    }
    let id = member
        .name
        .is_some()
        .then(|| view! { <small><bdi>{user.to_string()}</bdi></small> });
    let removal = frame.may_post_to("/admin/group/remove").then(|| {
        let label = say!(language, "Remove {name}", "移出{name}");
        view! {
            <form method="post" action=page.action(frame, "remove")>
                <button class="button quiet" name=Field::Member.name() value=user.to_string() aria-label=label>
                    {language.pick("Remove", "移出")}
                </button>
            </form>
        }
    });
    view! {
        <li data-member=user.to_string()>
            <span>
                <a href=frame.track_url(&user_path(user))>
                    <bdi>{name.to_string()}</bdi>
                </a>
                {id}
                <small>{notes.join(" · ")}</small>
            </span>
            {removal}
        </li>
    }
    .into_html()
}

pub(super) fn new_member_form(frame: Frame<'_>, page: &AdminGroupPage) -> Html {
    let language = frame.language();
    let refused = frame.refused(FormName::NewMember);
    let invitation = frame.may_open("/admin/invite").then(|| {
        let href = frame.url(&format!("/admin/invite?group={}", page.group.id));
        view! { <a class="button quiet" href=href>{language.pick("Invite a new person", "邀请新用户")}</a> }
    });
    view! {
        <h2 id="add">{language.pick("Add a member", "添加成员")}</h2>
        <form class="fields" method="post" action=page.action(frame, "add") aria-labelledby="add">
            {refused.map(|refused| refusal(language, refused))}
            <div class="wide">{text_field(language, FilledField::new(Field::Member, "", refused))}</div>
            <button class="button">{language.pick("Add", "添加")}</button>
            {refused.and_then(|refused| insistence(frame, refused))}
            {invitation}
        </form>
    }
    .into_html()
}

/// It comes second, so that Enter never presses it. It names the id, so it confirms no other.
fn insistence(frame: Frame<'_>, refused: &RefusedForm) -> Option<Html> {
    if refused.page_error.cause != Some(Cause::NotStoredYet) {
        return None;
    }
    let user = refused.typed.get(Field::Member)?.trim().to_string();
    let text = frame.language().pick("Add them anyway", "仍然添加");
    Some(
        view! { <button class="button quiet" name="unstored" value=user>{text}</button> }
            .into_html(),
    )
}
