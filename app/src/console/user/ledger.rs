//! A user's events, with a link to undo each write.

use daybit_shared::Event;
use leptos::prelude::*;

use super::{UserPage, undo};
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;
use crate::pages::parts::{Audience, event_list};

/// How a write stands, if it is of a kind that can be undone.
pub enum Undoable {
    /// The query names the user and the write.
    With {
        query: String,
    },
    UndoneAlready,
}

pub(super) fn ledger(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    let link = frame.url(&format!("/admin/user{}&", page.query_with_month()));
    let row_end = |event: &Event| undo_link(frame, page.undoable.get(&event.id)?);
    view! {
        <section class="card ledger">
            <h2>{language.pick("Ledger", "流水")}</h2>
            {event_list(frame, &page.events, Audience::Operator, &link, &row_end)}
        </section>
    }
    .into_html()
}

fn undo_link(frame: Frame<'_>, undoable: &Undoable) -> Option<Html> {
    let language = frame.language();
    let Undoable::With { query } = undoable else {
        let mark = view! { <em data-undone="">{language.pick("Undone", "已撤销")}</em> };
        return Some(mark.into_html());
    };
    let href = frame.track_url(&format!("{}{query}", undo::PATH));
    let link = view! { <a class="button quiet" href=href>{language.pick("Undo", "撤销")}</a> };
    frame.may_open(undo::PATH).then(|| link.into_html())
}
