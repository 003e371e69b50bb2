//! Who is signed in.

use leptos::prelude::*;

use super::SettingsPage;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::sign_in_link;
use crate::pages::{Frame, Viewer};

pub(super) fn account(frame: Frame<'_>, viewer: Viewer<'_>, page: &SettingsPage<'_>) -> Html {
    let language = frame.language();
    let (introduction, next_step) = if viewer.id.is_guest() {
        let text = language.pick(
            "You are a guest. If you ask for support, give this id:",
            "你是访客。联系客服时，请提供此 ID：",
        );
        (text, sign_in_link(frame))
    } else {
        let text = language.pick("You are signed in with this id:", "你当前登录的 ID：");
        (text, page.can_sign_out.then(|| sign_out_form(frame)))
    };
    view! {
        <section class="card narrow" id="account">
            <h2>{language.pick("Who you are", "你的身份")}</h2>
            <p>
                {introduction}
                <code data-user-id="">{viewer.id.to_string()}</code>
            </p>
            {next_step}
        </section>
    }
    .into_html()
}

fn sign_out_form(frame: Frame<'_>) -> Html {
    view! {
        <form method="post" action=frame.action("/logout")>
            <button class="button quiet">{frame.language().pick("Sign out", "退出登录")}</button>
        </form>
    }
    .into_html()
}
