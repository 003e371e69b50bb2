//! The operator's console.

mod charts;
mod overview;
mod user;

use daybit_shared::wire::Problem;
use leptos::prelude::*;
pub use overview::{Overview, overview};
pub use user::{UserPage, user};

use crate::pages::frame::{Frame, Place};
use crate::pages::parts::alert;

pub fn sign_in(frame: Frame<'_>, problem: Option<&Problem>) -> String {
    let language = frame.language();
    let title = language.pick("Console", "控制台");
    let problem = problem.map(|problem| match problem.code.as_str() {
        "unauthorized" => view! { <p class="problem" role="alert">{language.pick("That is not the API key.", "API 密钥不正确。")}</p> }.into_any(),
        _ => alert(language, problem).into_any(),
    });
    frame.render(title, Place::Console, || {
        view! {
            <section class="card narrow">
                <h1>{title}</h1>
                {problem}
                <form class="fields" method="post" action=frame.url("/admin/sign-in")>
                    <label class="field wide">
                        {language.pick("API key", "API 密钥")}
                        <input type="password" name="key" required autofocus autocomplete="current-password"/>
                    </label>
                    <p class="hint wide">{language.pick("It is DAYBIT_API_KEY, or the file api-key in the data folder.", "即 DAYBIT_API_KEY，或数据目录中的 api-key 文件。")}</p>
                    <button class="button wide">{language.pick("Sign in", "登录")}</button>
                </form>
            </section>
        }
        .into_any()
    })
}

fn toolbar(frame: Frame<'_>) -> AnyView {
    let language = frame.language();
    view! {
        <div class="toolbar">
            <form role="search" action=frame.url("/admin/user")>
                <input name="id" required aria-label=language.pick("User id", "用户 ID") placeholder=language.pick("User id", "用户 ID")/>
                <button class="button">{language.pick("Look up", "查询")}</button>
            </form>
            <form method="post" action=frame.url("/admin/sign-out")>
                <button class="button quiet">{language.pick("Sign out", "退出")}</button>
            </form>
        </div>
    }
    .into_any()
}

/// A row of labelled figures. Each has a name for tests and themes.
fn figures<const N: usize>(figures: [(&'static str, &'static str, String); N]) -> AnyView {
    let figure =
        |(name, label, value)| view! { <div data-stat=name><dt>{label}</dt><dd>{value}</dd></div> };
    view! { <dl class="figures">{figures.into_iter().map(figure).collect_view()}</dl> }.into_any()
}
