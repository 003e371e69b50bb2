//! What stands above every page of the console, once the operator has signed in.

use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

pub(super) fn toolbar(frame: Frame<'_>) -> Html {
    view! {
        <div class="toolbar">
            {search_form(frame)}
            {sign_out_form(frame)}
        </div>
    }
    .into_html()
}

fn search_form(frame: Frame<'_>) -> Html {
    let language = frame.language();
    let label = language.pick("User id", "用户 ID");
    view! {
        <form role="search" action=frame.url("/admin/user")>
            <input name="id" required aria-label=label placeholder=label/>
            <button class="button">{language.pick("Look up", "查询")}</button>
        </form>
    }
    .into_html()
}

fn sign_out_form(frame: Frame<'_>) -> Html {
    view! {
        <form method="post" action=frame.url("/admin/sign-out")>
            <button class="button quiet">{frame.language().pick("Sign out", "退出")}</button>
        </form>
    }
    .into_html()
}
