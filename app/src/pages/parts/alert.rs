use daybit_shared::wire::Problem;
use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};

/// What went wrong in the visitor's language, then the server's own account of it where that adds
/// something.
pub(crate) fn alert(language: Language, problem: &Problem) -> Html {
    let has_detail = matches!(
        problem.code.as_str(),
        "invalid_request" | "too_large" | "idempotency_conflict" | "forbidden"
    );
    let detail = has_detail.then(|| view! { <small lang="en">{problem.detail.clone()}</small> });
    view! {
        <p class="problem" role="alert">
            <span>
                {language.problem(&problem.code)}
                {detail}
            </span>
        </p>
    }
    .into_html()
}
