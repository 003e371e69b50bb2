//! The form that makes a user for a person who has no account in any app.

use daybit_shared::{GroupId, wire::GroupSummary};
use leptos::prelude::*;

use super::groups::group_field;
use super::toolbar::toolbar;
use crate::html::IntoHtml;
use crate::pages::parts::alert;
use crate::pages::{Field, FilledField, FormName, Frame, Layout};

pub struct InvitationPage {
    /// A fresh key, so that a form that is sent twice makes one user.
    pub key: String,
    /// The group that the form starts with.
    pub group: Option<GroupId>,
    pub suggestions: Vec<GroupSummary>,
}

pub fn invitation(frame: Frame<'_>, page: InvitationPage) -> String {
    let language = frame.language();
    let title = language.pick("Invite a person", "邀请用户");
    let hint = language.pick(
        "This makes a user, and a link that signs them in. They need no password. \
         Other users can see the name, and the person can change it.",
        "将新建一位用户，并生成其登录链接，无需密码。其他用户可以看到昵称，本人可以修改。",
    );
    let refused = frame.refused(FormName::Invitation);
    let name = FilledField::new(Field::Name, "", refused);
    let aria_invalid = name.aria_invalid();
    let group = frame.may_post_to("/admin/group/add").then(|| {
        let label = language.pick(
            "Id of a group to put them in, if any",
            "加入小组（填写 ID，可留空）",
        );
        let fresh = page.group.as_deref().unwrap_or_default();
        let filled = FilledField::new(Field::GroupId, fresh, refused);
        view! { <div class="wide">{group_field(label, filled, &page.suggestions)}</div> }
    });
    let content = view! {
        {toolbar(frame)}
        <section class="card narrow">
            <h1>{title}</h1>
            <p class="hint">{hint}</p>
            {refused.map(|refused| alert(language, &refused.page_error))}
            <form class="fields" method="post" action=frame.url("/admin/invite/send")>
                <input type="hidden" name="key" value=page.key/>
                <label class="field wide">
                    {Field::Name.label(language)}
                    <input name="name" required autocomplete="off" aria-invalid=aria_invalid value=name.value/>
                </label>
                {group}
                <button class="button">{language.pick("Make their link", "生成链接")}</button>
            </form>
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}
