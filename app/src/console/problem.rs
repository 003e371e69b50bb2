use leptos::prelude::*;

use crate::html::IntoHtml;
use crate::pages::parts::alert;
use crate::pages::{Frame, Layout, PageError};

/// The page for a request to the console that could not be served.
pub fn problem(frame: Frame<'_>, page_error: &PageError, detail: &str) -> String {
    let language = frame.language();
    let title = language.pick("Something is in the way", "出了点问题");
    // A store's own message is shown in English, because the operator has to act on it.
    let diagnosis = (page_error.code == "store_unavailable")
        .then(|| view! { <p class="hint" lang="en">{detail.to_string()}</p> });
    let way_back = view! {
        <a class="button" href=frame.url("/admin")>
            {language.pick("Back to the console", "返回控制台")}
        </a>
    };
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {alert(language, page_error)}
            {diagnosis}
            {way_back}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}
