//! Pages through a user's events for display: newest first, with cursors in both directions.

use daybit_shared::Event;
use daybit_shared::wire::{self, UserId};

use super::Ledger;
use super::queries::{events_after, events_before};
use crate::db::{Position, Positioned};
use crate::support::store_error::StoreResult;

const PER_PAGE: usize = 50;
/// Reading one event more than a page shows whether there is another page.
const PER_READ: u32 = PER_PAGE as u32 + 1;

#[derive(Clone, Copy)]
pub(crate) enum RecentCursor {
    Newest,
    Before(Position),
    After(Position),
}

/// A page of a user's events, newest first.
pub(crate) struct RecentEvents {
    pub(crate) events: Vec<Event>,
    /// Newer events lie after this position, if there are any.
    pub(crate) newer: Option<Position>,
    /// Older events lie before this position, if there are any.
    pub(crate) older: Option<Position>,
}

impl Ledger {
    pub(crate) async fn recent(
        &self,
        user: &UserId,
        cursor: RecentCursor,
    ) -> StoreResult<RecentEvents> {
        match cursor {
            RecentCursor::Newest => self.page_before(user, None).await,
            RecentCursor::Before(position) => self.page_before(user, Some(position)).await,
            RecentCursor::After(position) => self.page_after(user, position).await,
        }
    }

    async fn page_before(
        &self,
        user: &UserId,
        before: Option<Position>,
    ) -> StoreResult<RecentEvents> {
        let mut events = events_before(&self.sql, user, before, PER_READ).await?;
        let has_older = events.len() > PER_PAGE;
        events.truncate(PER_PAGE);
        Ok(RecentEvents {
            newer: before.map(|before| position_of(events.first()).unwrap_or(before)),
            older: position_of(events.last()).filter(|_| has_older),
            events: typed(events),
        })
    }

    async fn page_after(&self, user: &UserId, after: Position) -> StoreResult<RecentEvents> {
        let mut events = events_after(&self.sql, user, after, PER_READ).await?;
        if events.len() <= PER_PAGE {
            return self.page_before(user, None).await;
        }
        events.truncate(PER_PAGE);
        events.reverse();
        Ok(RecentEvents {
            newer: position_of(events.first()),
            older: position_of(events.last()),
            events: typed(events),
        })
    }
}

fn typed(events: Vec<Positioned<wire::Event>>) -> Vec<Event> {
    events.into_iter().map(|event| event.item.into()).collect()
}

fn position_of(event: Option<&Positioned<wire::Event>>) -> Option<Position> {
    event.map(|event| event.position)
}
