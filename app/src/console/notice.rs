use leptos::prelude::*;

use crate::html::IntoHtml;
use crate::pages::parts::alert;
use crate::pages::{Frame, Place, Trouble};

/// The page for a request to the console that could not be served.
pub fn problem(frame: Frame<'_>, trouble: &Trouble, detail: &str) -> String {
    let language = frame.language();
    let title = language.pick("Something is in the way", "出了点问题");
    // What a store said is for the operator to act on, and comes in English.
    let diagnosis = (trouble.code == "store_unavailable")
        .then(|| view! { <p class="hint" lang="en">{detail.to_string()}</p> });
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {alert(language, trouble)}
            {diagnosis}
            <a class="button" href=frame.url("/admin")>
                {language.pick("Back to the console", "返回控制台")}
            </a>
        </section>
    };
    frame.render(title, Place::Console, content.into_html())
}
