//! The list of a user's events, which their history and the console both show.

use daybit_app::pages::{DatedEvent, EventList};
use daybit_shared::wire::Event;
use serde::Deserialize;

use crate::http::{Result, WebRef};
use crate::{ledger::Window, store::Position, users::UserView};

#[derive(Default, Deserialize)]
pub(super) struct Paging {
    before: Option<Position>,
    after: Option<Position>,
}

impl Paging {
    fn window(&self) -> Window {
        match (self.before, self.after) {
            (Some(position), _) => Window::Before(position),
            (None, Some(position)) => Window::After(position),
            (None, None) => Window::Newest,
        }
    }
}

pub(super) async fn list(web: WebRef, view: &UserView<'_>, paging: &Paging) -> Result<EventList> {
    let recent = web.app.ledger.recent(view.id(), paging.window()).await?;
    let dated = |event: Event| DatedEvent {
        written_on: view.day_at(event.at),
        event,
    };
    Ok(EventList {
        events: recent.events.into_iter().map(dated).collect(),
        newer: recent.newer.map(Position::get),
        older: recent.older.map(Position::get),
    })
}
