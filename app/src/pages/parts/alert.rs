use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::Trouble;

pub(crate) fn alert(language: Language, trouble: &Trouble) -> Html {
    view! { <p class="problem" role="alert">{trouble.text(language)}</p> }.into_html()
}
