//! The page that shows what an undo would do, and asks for its reason.

use daybit_shared::wire::UserId;
use leptos::prelude::*;

use super::fields::{Fields, refusal};
use super::undo_effect::UndoEffect;
use crate::console::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::parts::{Audience, event_list};
use crate::pages::{EventList, FormName, Frame, Layout};

pub(super) const PATH: &str = "/admin/user/undo";

pub struct UndoPage<'a> {
    pub user: &'a UserId,
    /// The write that was named, and any that go with it.
    pub writes: EventList,
    pub effect: UndoEffect<'a>,
    /// Whether the user no longer holds all that the writes paid.
    pub needs_force: bool,
    /// Identifies the effect, so that the form confirms no other.
    pub fingerprint: String,
    /// The user's id as a query, like `?id=42`.
    pub user_query: String,
    /// The query that also names the write.
    pub query: String,
}

pub fn undo(frame: Frame<'_>, page: &UndoPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Undo a write", "撤销一笔记录");
    let introduction = match page.writes.events.len() {
        1 => say!(language, "This would be undone:", "将撤销以下记录："),
        count => say!(
            language,
            "These {count} belong to one day, and would be undone together:",
            "以下 {count} 笔记录属于同一天，将一并撤销："
        ),
    };
    let content = view! {
        {toolbar(frame)}
        <section class="card narrow">
            <h1>{title}<small><bdi>{page.user.to_string()}</bdi></small></h1>
            <p class="hint">{introduction}</p>
            {event_list(frame, &page.writes, Audience::Operator, "", &|_| None)}
            {page.effect.view(frame)}
            {form(frame, page)}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn form(frame: Frame<'_>, page: &UndoPage<'_>) -> Html {
    let language = frame.language();
    let refused = frame.refused(FormName::Undo);
    view! {
        <form class="fields" method="post" action=frame.track_url(&format!("{PATH}{}", page.query))>
            {refused.map(|refused| refusal(language, refused))}
            <input type="hidden" name="previewed" value=page.fingerprint.clone()/>
            {page.needs_force.then(|| force(frame, page))}
            {Fields { language, refused }.reason()}
            <button class="button danger">{language.pick("Undo", "撤销")}</button>
            <a class="button quiet" href=frame.track_url(&format!("/admin/user{}", page.user_query))>
                {language.pick("Cancel", "取消")}
            </a>
        </form>
    }
    .into_html()
}

fn force(frame: Frame<'_>, page: &UndoPage<'_>) -> Html {
    let language = frame.language();
    let lacking = page.effect.not_taken();
    let lacking = frame.formatter().unsigned(&lacking, lacking.points);
    let warning = say!(
        language,
        "The user no longer holds all that was paid. This cannot be taken back: {lacking}.",
        "用户已不再持有全部所得，以下部分无法收回：{lacking}。"
    );
    view! {
        <p class="mine wide" data-lacking="">{warning}</p>
        <label class="wide">
            <input type="checkbox" name="sure" required/>
            {language.pick("Undo it anyway, and take what is there", "仍然撤销，只收回剩余部分")}
        </label>
    }
    .into_html()
}
