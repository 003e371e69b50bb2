use leptos::prelude::*;

use super::parts::alert;
use super::{Frame, Place, Trouble};
use crate::html::{Html, IntoHtml};

/// The page for a request that could not be served.
pub fn problem(frame: Frame<'_>, trouble: &Trouble) -> String {
    let language = frame.language();
    let title = language.pick("Something is in the way", "出了点问题");
    // A cookie that no longer works is never replaced unasked: it may be a guest's only key.
    let way_out = (trouble.code == "unauthorized").then(|| sign_out_form(frame));
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {alert(language, trouble)}
            <a class="button" href=frame.url("/")>
                {language.pick("Back to the calendar", "返回日历")}
            </a>
            {way_out}
        </section>
    };
    frame.render(title, Place::Alone, content.into_html())
}

fn sign_out_form(frame: Frame<'_>) -> Html {
    let language = frame.language();
    view! {
        <form method="post" action=frame.url("/logout")>
            <button class="button quiet">
                {language.pick("Sign out of this browser", "在此浏览器中退出登录")}
            </button>
        </form>
    }
    .into_html()
}
