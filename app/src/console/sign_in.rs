use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::alert;
use crate::pages::{Frame, Layout, PageError};

/// `next` is the page to open afterwards.
pub fn sign_in(frame: Frame<'_>, next: &str, page_error: Option<&PageError>) -> String {
    let language = frame.language();
    let title = language.pick("Console", "控制台");
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {page_error.map(|page_error| alert(language, page_error))}
            {key_form(frame, next)}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn key_form(frame: Frame<'_>, next: &str) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "Use a key of your own, or the main one: DAYBIT_API_KEY, or the file api-key in the data folder.",
        "请使用你自己的密钥，或主密钥：即 DAYBIT_API_KEY，或数据目录中的 api-key 文件。",
    );
    view! {
        <form class="fields" method="post" action=frame.url("/admin/sign-in")>
            <input type="hidden" name="next" value=next.to_string()/>
            {key_field(language)}
            <p class="hint wide">{hint}</p>
            <button class="button wide">{language.pick("Sign in", "登录")}</button>
        </form>
    }
    .into_html()
}

fn key_field(language: Language) -> Html {
    view! {
        <label class="field wide">
            {language.pick("API key", "API 密钥")}
            <input type="password" name="key" required autofocus autocomplete="current-password"/>
        </label>
    }
    .into_html()
}
