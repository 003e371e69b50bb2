use daybit_shared::wire::Problem;
use leptos::prelude::*;

use crate::Language;

/// What went wrong in the visitor's language, then the server's own account of it where that adds something.
pub(crate) fn alert(
    language: Language,
    Problem { code, detail, .. }: &Problem,
) -> impl IntoView + use<> {
    let has_detail = matches!(
        code.as_str(),
        "invalid_request" | "too_large" | "idempotency_conflict" | "forbidden"
    );
    let detail = has_detail.then(|| view! { <small lang="en">{detail.clone()}</small> });
    view! { <p class="problem" role="alert"><span>{language.problem(code)}{detail}</span></p> }
}
