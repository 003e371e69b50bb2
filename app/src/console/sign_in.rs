use daybit_shared::wire::Problem;
use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::alert;
use crate::pages::{Frame, Place};

pub fn sign_in(frame: Frame<'_>, problem: Option<&Problem>) -> String {
    let language = frame.language();
    let title = language.pick("Console", "控制台");
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {problem.map(|problem| refusal(language, problem))}
            {key_form(frame)}
        </section>
    };
    frame.render(title, Place::Console, content.into_html())
}

fn refusal(language: Language, problem: &Problem) -> Html {
    if problem.code != "unauthorized" {
        return alert(language, problem);
    }
    let text = language.pick("That is not the API key.", "API 密钥不正确。");
    view! { <p class="problem" role="alert">{text}</p> }.into_html()
}

fn key_form(frame: Frame<'_>) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "It is DAYBIT_API_KEY, or the file api-key in the data folder.",
        "即 DAYBIT_API_KEY，或数据目录中的 api-key 文件。",
    );
    view! {
        <form class="fields" method="post" action=frame.url("/admin/sign-in")>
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
