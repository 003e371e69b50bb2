//! The users who match a search, or whose ids are close to one that does not exist.

use daybit_shared::wire::State;
use leptos::prelude::*;

use super::toolbar::toolbar_after_search;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{Frame, Layout};

pub struct SearchPage<'a> {
    /// As it was typed.
    pub text: &'a str,
    pub matches: Vec<Match>,
    pub has_more: bool,
    /// If the text could be an id but is nobody's, the query of the page that would create it.
    pub new_user_query: Option<String>,
}

pub struct Match {
    pub state: State,
    /// The query of the user's page, like `?id=42`.
    pub query: String,
}

pub fn search(frame: Frame<'_>, page: SearchPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Search", "搜索");
    let rows = page.matches.iter().map(|found| row(frame, found));
    let content = view! {
        {toolbar_after_search(frame, page.text)}
        <section class="card">
            <h1>
                <q><bdi>{page.text.to_string()}</bdi></q>
            </h1>
            <p class="hint">{summary(language, &page)}</p>
            <ol class="rows">{rows.collect_view()}</ol>
            {page.new_user_query.as_deref().map(|query| new_user_link(frame, query))}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn summary(language: Language, page: &SearchPage<'_>) -> String {
    let mut sentences = Vec::new();
    if page.new_user_query.is_some() {
        sentences.push(language.pick(
            "Nothing is stored about this user.",
            "没有该用户的任何数据。",
        ));
    }
    sentences.push(if page.matches.is_empty() {
        language.pick("No id or name is like it.", "没有相近的 ID 或昵称。")
    } else if page.has_more {
        language.pick(
            "These are the nearest of many ids and names. Type more to narrow them.",
            "相近的 ID 或昵称较多，以下为最接近的。请输入更多字符以缩小范围。",
        )
    } else {
        language.pick(
            "These ids or names are like it.",
            "以下用户的 ID 或昵称与之相近。",
        )
    });
    sentences.join(language.pick(" ", ""))
}

fn row(frame: Frame<'_>, found: &Match) -> Html {
    let language = frame.language();
    let state = &found.state;
    let streak = language.length(state.streak.current, state.streak.unit);
    view! {
        <li data-match="">
            <span>
                <a href=frame.url(&format!("/admin/user{}", found.query))>
                    <bdi>{state.user.to_string()}</bdi>
                </a>
                <small><bdi>{state.name.clone()}</bdi></small>
            </span>
            <b>{say!(language, "Streak: {streak}", "连签 {streak}")}</b>
        </li>
    }
    .into_html()
}

fn new_user_link(frame: Frame<'_>, query: &str) -> Html {
    let text = frame
        .language()
        .pick("Start a new user with exactly this id", "以此 ID 新建用户");
    view! { <a class="button quiet" href=frame.url(&format!("/admin/user{query}"))>{text}</a> }
        .into_html()
}
