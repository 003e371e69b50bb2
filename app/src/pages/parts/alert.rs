use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::PageError;

pub(crate) fn alert(language: Language, page_error: &PageError) -> Html {
    view! { <p class="problem" role="alert">{page_error.text(language)}</p> }.into_html()
}
