//! The list of a user's events, which their history and the console both show.

use daybit_app::pages::{DatedEvent, EventList};
use daybit_shared::{Event, EventType};
use serde::Deserialize;

use crate::db::Position;
use crate::http::{Result, WebRef};
use crate::ledger::RecentCursor;
use crate::users::UserView;

#[derive(Default, Deserialize)]
pub(super) struct Paging {
    before: Option<Position>,
    after: Option<Position>,
}

impl Paging {
    fn cursor(&self) -> RecentCursor {
        match (self.before, self.after) {
            (Some(position), _) => RecentCursor::Before(position),
            (None, Some(position)) => RecentCursor::After(position),
            (None, None) => RecentCursor::Newest,
        }
    }
}

pub(super) async fn list(web: WebRef, view: &UserView, paging: &Paging) -> Result<EventList> {
    let recent = web.app.ledger.recent(view.id(), paging.cursor()).await?;
    let dated = |event: Event| DatedEvent {
        written_on: view.day_at(event.at),
        event,
    };
    let mut list = EventList {
        events: recent.events.into_iter().map(dated).collect(),
        newer: recent.newer.map(Position::get),
        older: recent.older.map(Position::get),
    };
    add_unstored_events(&mut list, view);
    Ok(list)
}

/// Puts the user's unstored events at the top of the newest page, where they will be once stored.
fn add_unstored_events(list: &mut EventList, view: &UserView) {
    if list.newer.is_some() {
        return;
    }
    for unstored in view.unstored_events() {
        // A write between the two reads, of the view and of the ledger, may have stored the event
        // already.
        let listed = list.events.iter().map(|dated| &dated.event.details);
        let mut freezes = listed.filter(|details| details.event_type() == EventType::Frozen);
        if !freezes.any(|details| details.day() == unstored.details.day()) {
            let dated = DatedEvent {
                event: unstored,
                written_on: view.engine().today(),
            };
            list.events.insert(0, dated);
        }
    }
}
