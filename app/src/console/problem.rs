use leptos::prelude::*;

use super::toolbar::toolbar;
use crate::html::IntoHtml;
use crate::pages::parts::alert;
use crate::pages::{Cause, Frame, Layout, PageError};

/// The page for a request to the console that could not be served.
pub fn problem(frame: Frame<'_>, page_error: &PageError, detail: &str) -> String {
    let language = frame.language();
    let title = language.pick("Something is in the way", "出了点问题");
    // A store's own message is shown in English, because the operator has to act on it.
    let diagnosis = (page_error.code == "store_unavailable")
        .then(|| view! { <p class="hint" lang="en">{detail.to_string()}</p> });
    // The key may lack the scope for the console's first page too.
    let lacks_scope = matches!(page_error.cause, Some(Cause::LacksScope(_)));
    let way_back = view! {
        <a class="button" href=frame.url("/admin")>
            {language.pick("Back to the console", "返回控制台")}
        </a>
    };
    let content = view! {
        {lacks_scope.then(|| toolbar(frame))}
        <section class="card narrow">
            <h1>{title}</h1>
            {alert(language, page_error)}
            {diagnosis}
            {(!lacks_scope).then_some(way_back)}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}
