//! The list of a user's events, which their history and the console both show.

use daybit_app::pages::{DatedEvent, EventList};
use daybit_shared::{Day, Event};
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

pub(super) async fn list(
    web: WebRef,
    view: &UserView,
    zone_hint: Option<&str>,
    paging: &Paging,
) -> Result<EventList> {
    let joined = web.app.users.joined_views(view.id(), zone_hint).await?;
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
    add_unstored_events(&mut list, &joined, view.engine().today());
    add_unstored_expiry(&mut list, view);
    Ok(list)
}

/// Puts the unstored events of all the user's tracks at the top of the newest page, where they will
/// be once stored.
fn add_unstored_events(list: &mut EventList, joined: &[UserView], today: Day) {
    if list.newer.is_some() {
        return;
    }
    let mut unstored = Vec::from_iter(joined.iter().flat_map(UserView::unstored_events));
    // A write between the two reads, of the views and of the ledger, may have stored some already.
    unstored.retain(|event| {
        let mut listed = list.events.iter().map(|dated| &dated.event);
        !listed.any(|stored| stored.track == event.track && stored.details == event.details)
    });
    unstored.sort_by_key(|event| event.details.day());
    for event in unstored {
        list.events.insert(
            0,
            DatedEvent {
                event,
                written_on: today,
            },
        );
    }
}

fn add_unstored_expiry(list: &mut EventList, view: &UserView) {
    let Some(event) = view.unstored_expiry().filter(|_| list.newer.is_none()) else {
        return;
    };
    // It may have been stored since the view was read.
    let is_it =
        |dated: &DatedEvent| dated.event.details == event.details && dated.event.at >= event.at;
    if !list.events.iter().any(is_it) {
        let written_on = view.engine().today();
        list.events.insert(0, DatedEvent { event, written_on });
    }
}
