//! The ledger: every event, in SQL. The drain writes it, and [`Ledger`] reads it.

mod drain;
mod forks;
mod merge;
mod reader;
mod replay;

use std::sync::Arc;

use daybit_shared::wire::{Event, EventPage, UserId};

pub(crate) use drain::Drain;
pub(crate) use reader::LedgerReader;
pub(crate) use replay::Replay;

use crate::error::{Result, require};
use crate::store::sql::{FeedFilter, Sql};
use crate::store::{Position, Positioned, StoreResult};

pub(crate) struct Ledger {
    pub(crate) sql: Arc<Sql>,
    pub(crate) drain: Arc<Drain>,
}

/// Which page of something that is in the feed's order.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub(crate) after: Position,
    pub(crate) limit: u32,
}

/// A page of a user's events, newest first.
pub(crate) struct RecentEvents {
    pub(crate) events: Vec<Event>,
    /// Older events lie before this position, if there are any.
    pub(crate) older: Option<Position>,
}

impl Ledger {
    pub(crate) async fn feed(&self, filter: &FeedFilter, page: Page) -> Result<EventPage> {
        self.check_cursor(page.after).await?;
        let found = self.sql.feed(filter, page.after, page.limit).await?;
        Ok(EventPage {
            events: without_positions(found.events),
            next: found.read_through.to_string(),
        })
    }

    pub(crate) async fn of_user(&self, user: &UserId, page: Page) -> Result<EventPage> {
        self.check_cursor(page.after).await?;
        let events = self.sql.ledger_after(user, page.after, page.limit).await?;
        Ok(EventPage {
            next: page.next(&events),
            events: without_positions(events),
        })
    }

    async fn check_cursor(&self, after: Position) -> Result<()> {
        require!(
            !self.sql.is_ahead_of_feed(after).await?,
            "`after` lies beyond the end of the feed, so new events would be skipped: this \
             database did not give that cursor. Start again without it"
        );
        Ok(())
    }

    pub(crate) async fn recent(
        &self,
        user: &UserId,
        before: Option<Position>,
    ) -> StoreResult<RecentEvents> {
        const PER_PAGE: usize = 50;
        // Someone who has just clicked expects to see it.
        self.drain.flush_user(user).await?;
        let mut events = self
            .sql
            .ledger_before(user, before, PER_PAGE as u32 + 1)
            .await?;
        let has_more = events.len() > PER_PAGE;
        events.truncate(PER_PAGE);
        let older = events.last().filter(|_| has_more).map(|last| last.position);
        Ok(RecentEvents {
            events: without_positions(events),
            older,
        })
    }
}

impl Page {
    /// The cursor of the page after one that holds these.
    pub(crate) fn next<T>(self, found: &[Positioned<T>]) -> String {
        found
            .last()
            .map_or(self.after, |last| last.position)
            .to_string()
    }
}

fn without_positions(events: Vec<Positioned<Event>>) -> Vec<Event> {
    events.into_iter().map(|event| event.item).collect()
}
