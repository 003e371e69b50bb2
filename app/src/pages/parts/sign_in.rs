use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

/// Leads to the host app, if the operator has said where that is.
pub(crate) fn sign_in_link(frame: Frame<'_>) -> Option<Html> {
    let url = frame.site.sign_in_url.clone()?;
    let text = frame.language().pick("Sign in", "登录");
    Some(view! { <a class="button" href=url>{text}</a> }.into_html())
}
