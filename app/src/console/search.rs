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
    /// `None` if the key may not search.
    pub matches: Option<Vec<Match>>,
    /// The queries of the pages before and after this one.
    pub previous_query: Option<String>,
    pub next_query: Option<String>,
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
    let rows = page.matches.iter().flatten().map(|found| row(frame, found));
    let link = |query: &Option<String>, text: &'static str| {
        let href = frame.url(&format!("/admin/search{}", query.as_ref()?));
        Some(view! { <a class="button quiet" href=href>{text}</a> })
    };
    let new_user_query = page
        .new_user_query
        .as_deref()
        .filter(|_| frame.may_post_to("/admin/user/adjust"));
    let content = view! {
        {toolbar_after_search(frame, page.text)}
        <section class="card">
            <h1>
                <q><bdi>{page.text.to_string()}</bdi></q>
            </h1>
            <p class="hint">{summary(language, &page)}</p>
            <ol class="rows">{rows.collect_view()}</ol>
            <p class="paging">
                {link(&page.previous_query, language.pick("Previous", "上一页"))}
                {link(&page.next_query, language.pick("Next", "下一页"))}
            </p>
            {new_user_query.map(|query| new_user_link(frame, query))}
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
    sentences.extend(page.matches.as_ref().map(|matches| {
        if matches.is_empty() {
            language.pick("No id or name is like it.", "没有相近的 ID 或昵称。")
        } else {
            language.pick(
                "These ids or names are like it.",
                "以下用户的 ID 或昵称与之相近。",
            )
        }
    }));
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
