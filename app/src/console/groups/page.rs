//! One group, with the forms that change and delete it.

use daybit_shared::wire::{Group, UserId};
use leptos::prelude::*;

use super::fields::{text_field, visibility_box};
use super::group_query;
use super::members::{members, new_member_form};
use crate::console::toolbar::toolbar;
use crate::console::user::refusal;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Field, FilledField, FormName, Frame, Layout};

pub struct AdminGroupPage {
    pub group: Group,
    /// The last member on the previous page.
    pub after: Option<UserId>,
}

impl AdminGroupPage {
    /// Where a form posts to. It leads back to the same page of members.
    pub(super) fn action(&self, frame: Frame<'_>, action: &str) -> String {
        let query = group_query(&self.group.id, self.after.as_deref());
        frame.track_url(&format!("/admin/group/{action}{query}"))
    }
}

pub fn group(frame: Frame<'_>, page: &AdminGroupPage) -> String {
    let group = &page.group;
    let title = group.name.as_deref().unwrap_or(&group.id);
    let forms = frame.may_post_to("/admin/group/save").then(|| {
        view! {
            <section class="card">
                {new_member_form(frame, page)}
                {settings_form(frame, page)}
                {deletion_form(frame, page)}
            </section>
        }
    });
    let content = view! {
        {toolbar(frame)}
        <div class="columns">
            <section class="card">
                <h1><bdi>{title.to_string()}</bdi><small>{group.id.to_string()}</small></h1>
                <p class="hint">{description(frame, group)}</p>
                {members(frame, page)}
            </section>
            {forms}
        </div>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn description(frame: Frame<'_>, group: &Group) -> String {
    let language = frame.language();
    let size = language.count(group.size as i64, "member", "位成员");
    let mut text = match (&group.owner, group.visible) {
        (Some(_), _) => say!(
            language,
            "A user made this group. It has {size}.",
            "此小组由用户创建，共 {size}。"
        ),
        (None, true) => say!(
            language,
            "It has {size}, who can see it.",
            "共 {size}，小组对成员可见。"
        ),
        (None, false) => say!(
            language,
            "It has {size}, and is hidden from them.",
            "共 {size}，小组对成员隐藏。"
        ),
    };
    if let Some(tracks) = private_tracks(frame, group) {
        text += &say!(
            language,
            " It is the audience of {tracks}.",
            "只有成员可以参加{tracks}。"
        );
    }
    text
}

/// Names the tracks whose audience the group is, if there are any.
fn private_tracks(frame: Frame<'_>, group: &Group) -> Option<String> {
    let language = frame.language();
    let tracks = frame.tracks.iter();
    let private = tracks.filter(|rules| rules.audience.as_ref() == Some(&group.id));
    let titles = Vec::from_iter(private.map(|rules| format!("“{}”", language.track(rules))));
    (!titles.is_empty()).then(|| titles.join(language.pick(", ", "、")))
}

fn settings_form(frame: Frame<'_>, page: &AdminGroupPage) -> Html {
    let language = frame.language();
    let group = &page.group;
    let refused = frame.refused(FormName::GroupSettings);
    let name = group.name.as_deref().unwrap_or_default();
    let can_be_hidden = group.owner.is_none();
    view! {
        <h2 id="settings">{language.pick("Settings", "设置")}</h2>
        <form class="fields" method="post" action=page.action(frame, "save") aria-labelledby="settings">
            {refused.map(|refused| refusal(language, refused))}
            <div class="wide">{text_field(language, FilledField::new(Field::GroupName, name, refused))}</div>
            {can_be_hidden.then(|| visibility_box(language, group.visible, refused))}
            <button class="button">{language.pick("Save", "保存")}</button>
        </form>
    }
    .into_html()
}

fn deletion_form(frame: Frame<'_>, page: &AdminGroupPage) -> Html {
    let language = frame.language();
    let warning = private_tracks(frame, &page.group).map(|tracks| {
        let text = say!(
            language,
            "This group is the audience of {tracks}. Without it, nobody can check in there.",
            "{tracks}仅对此小组开放。删除后，任何人都无法在其中签到。"
        );
        view! { <p class="problem wide" data-audience="">{text}</p> }
    });
    let confirmation = language.pick(
        "Deleting cannot be undone. The members keep their days",
        "删除后无法恢复，成员的签到记录保留",
    );
    view! {
        <h2 id="delete">{language.pick("Delete this group", "删除此小组")}</h2>
        <form class="fields" method="post" action=page.action(frame, "delete") aria-labelledby="delete">
            {warning}
            <label class="wide"><input type="checkbox" name="sure" required/>{confirmation}</label>
            <button class="button danger">{language.pick("Delete", "删除")}</button>
        </form>
    }
    .into_html()
}
