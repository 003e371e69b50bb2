//! The groups that a user is in, and the forms that put them into one and take them out.

use daybit_shared::wire::{GroupPage, GroupSummary};
use leptos::prelude::*;

use super::UserPage;
use super::fields::refusal;
use crate::console::groups::{group_field, group_summary};
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Field, FilledField, FormName, Frame, Tool};

pub struct UserGroups {
    pub joined: GroupPage,
    /// Some of the groups that they could be added to.
    pub suggestions: Vec<GroupSummary>,
}

/// `None` if the key may not see groups.
pub(super) fn groups(frame: Frame<'_>, page: &UserPage) -> Option<Html> {
    let UserGroups {
        joined,
        suggestions,
    } = page.groups.as_ref()?;
    let language = frame.language();
    let none = joined.groups.is_empty().then(|| {
        view! { <p class="hint">{language.pick("They are in no group.", "该用户不在任何小组中。")}</p> }
    });
    let next = joined.next.as_ref().map(|last| {
        let path = format!("/admin/user{}&groups_after={last}#groups-of-user", page.query_with_month());
        view! { <a class="button quiet" href=frame.url(&path)>{language.pick("More groups", "更多小组")}</a> }
    });
    let may_change = frame.may_post_to("/admin/user/join");
    let row = |group: &GroupSummary| {
        view! {
            <li data-group=group.id.to_string()>
                {group_summary(frame, group)}
                {may_change.then(|| removal_form(frame, page, group))}
            </li>
        }
    };
    let refused = frame.refused(FormName::Tool(Tool::Leave));
    let section = view! {
        <section class="card">
            <h2 id="groups-of-user">{language.pick("Groups", "小组")}</h2>
            {refused.map(|refused| refusal(language, refused))}
            {none}
            <ul class="rows">{joined.groups.iter().map(row).collect_view()}</ul>
            {next}
            {may_change.then(|| joining_form(frame, page, suggestions))}
        </section>
    };
    Some(section.into_html())
}

fn removal_form(frame: Frame<'_>, page: &UserPage, group: &GroupSummary) -> Html {
    let language = frame.language();
    let name = group.name.as_deref().unwrap_or(&group.id);
    let label = say!(language, "Remove from {name}", "移出{name}");
    view! {
        <form method="post" action=page.action(frame, "leave")>
            <button class="button quiet" name=Field::GroupId.name() value=group.id.to_string() aria-label=label>
                {language.pick("Remove", "移出")}
            </button>
        </form>
    }
    .into_html()
}

fn joining_form(frame: Frame<'_>, page: &UserPage, suggestions: &[GroupSummary]) -> Html {
    let language = frame.language();
    let refused = frame.refused(FormName::Tool(Tool::Join));
    let filled = FilledField::new(Field::GroupId, "", refused);
    view! {
        <form class="fields range" method="post" action=page.action(frame, "join")>
            {refused.map(|refused| refusal(language, refused))}
            {group_field(Field::GroupId.label(language), filled, suggestions)}
            <button class="button quiet">{language.pick("Add to the group", "加入小组")}</button>
        </form>
    }
    .into_html()
}
