use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::alert;
use crate::pages::{Frame, KEPT_FORM, Layout, PageError};

pub struct SignInPage<'a> {
    /// The page to open afterwards.
    pub next: &'a str,
    /// The encoded form that was sent after a session had ended.
    pub work: Option<&'a str>,
    pub page_error: Option<PageError>,
}

pub fn sign_in(frame: Frame<'_>, page: &SignInPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Console", "控制台");
    let kept = page.work.map(|_| {
        let text = language.pick(
            "What you typed is kept. Sign in here to go on with it.",
            "你填写的内容已保留，在此登录即可继续。",
        );
        view! { <p class="mine">{text}</p> }
    });
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {page.page_error.as_ref().map(|page_error| alert(language, page_error))}
            {kept}
            {key_form(frame, page)}
        </section>
    };
    let layout = if page.work.is_some() {
        Layout::ConsoleForm
    } else {
        Layout::Console
    };
    frame.render(title, layout, content.into_html())
}

fn key_form(frame: Frame<'_>, page: &SignInPage<'_>) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "Use a key of your own, or the main one: DAYBIT_API_KEY, or the file api-key in the data folder.",
        "请使用你自己的密钥，或主密钥：即 DAYBIT_API_KEY，或数据目录中的 api-key 文件。",
    );
    view! {
        <form id=KEPT_FORM class="fields" method="post" action=frame.url("/admin/sign-in")>
            <input type="hidden" name="next" value=page.next.to_string()/>
            {page.work.map(|work| view! { <input type="hidden" name="work" value=work.to_string()/> })}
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
