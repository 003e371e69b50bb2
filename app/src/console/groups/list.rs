//! A page of all groups, and the form that makes one.

use daybit_shared::GroupId;
use daybit_shared::wire::{GroupPage, GroupSummary};
use leptos::prelude::*;

use super::fields::{text_field, visibility_box};
use super::group_path;
use crate::console::toolbar::toolbar;
use crate::console::user::refusal;
use crate::html::{Html, IntoHtml};
use crate::pages::{Field, FilledField, FormName, Frame, Layout};

const CREATE: &str = "/admin/groups/create";

/// `after` is the last group on the previous page.
pub fn groups(frame: Frame<'_>, page: &GroupPage, after: Option<&GroupId>) -> String {
    let language = frame.language();
    let title = language.pick("Groups", "小组");
    let none = page.groups.is_empty().then(|| {
        view! { <p class="hint">{language.pick("There are no groups here.", "暂无小组。")}</p> }
    });
    let row = |group: &GroupSummary| view! { <li data-group=group.id.to_string()>{group_summary(frame, group)}</li> };
    let link = |query: String, text: &'static str| {
        view! { <a class="button quiet" href=frame.url(&format!("/admin/groups{query}"))>{text}</a> }
    };
    let first = after.map(|_| link(String::new(), language.pick("First page", "第一页")));
    let next = page.next.as_ref();
    let next = next.map(|last| link(format!("?after={last}"), language.pick("Next", "下一页")));
    let content = view! {
        {toolbar(frame)}
        <div class="columns">
            <section class="card">
                <h1>{title}</h1>
                {none}
                <ul class="rows">{page.groups.iter().map(row).collect_view()}</ul>
                <p class="paging">{first}{next}</p>
            </section>
            {frame.may_post_to(CREATE).then(|| new_group_form(frame))}
        </div>
    };
    frame.render(title, Layout::Console, content.into_html())
}

/// A link to the group, over what kind of group it is.
pub(in crate::console) fn group_summary(frame: Frame<'_>, group: &GroupSummary) -> Html {
    let language = frame.language();
    let kind = match (&group.owner, group.visible) {
        (Some(_), _) => language.pick("made by a user", "用户创建"),
        (None, true) => language.pick("shown to its members", "对成员可见"),
        (None, false) => language.pick("hidden from its members", "对成员隐藏"),
    };
    let size = language.count(group.size as i64, "member", "位成员");
    view! {
        <span>
            <a href=frame.url(&group_path(&group.id, None))>
                <bdi>{group.name.clone().unwrap_or(group.id.to_string())}</bdi>
            </a>
            <small>{format!("{} · {size} · {kind}", group.id)}</small>
        </span>
    }
    .into_html()
}

fn new_group_form(frame: Frame<'_>) -> Html {
    let language = frame.language();
    let refused = frame.refused(FormName::GroupSettings);
    let field = |field| text_field(language, FilledField::new(field, "", refused));
    let hint = language.pick(
        "The id is short and plain, such as class-4b. It cannot be changed.",
        "ID 应简短，如 class-4b，创建后不能修改。",
    );
    view! {
        <section class="card">
            <h2 id="new-group">{language.pick("Make a group", "新建小组")}</h2>
            <form class="fields" method="post" action=frame.url(CREATE) aria-labelledby="new-group">
                {refused.map(|refused| refusal(language, refused))}
                {field(Field::GroupId)}
                {field(Field::GroupName)}
                <p class="hint wide">{hint}</p>
                {visibility_box(language, false, refused)}
                <button class="button">{language.pick("Make it", "新建")}</button>
            </form>
        </section>
    }
    .into_html()
}
