//! The ledger: every event, in SQL. Batches write it, and [`Ledger`] reads it.

mod event;
mod finances;
mod reader;
mod recent;
mod replay;

use std::sync::Arc;

use daybit_shared::wire::{self, EventPage, UserId};

pub(crate) use event::{Event, Note};
pub(crate) use reader::LedgerReader;
pub(crate) use recent::Window;
pub(crate) use replay::Replay;

use crate::error::{Result, require};
use crate::store::sql::{FeedFilter, Sql};
use crate::store::{Position, Positioned};

pub(crate) struct Ledger {
    pub(crate) sql: Arc<Sql>,
}

/// Which page of something that is in the feed's order.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub(crate) after: Position,
    pub(crate) limit: u32,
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

fn without_positions(events: Vec<Positioned<wire::Event>>) -> Vec<wire::Event> {
    events.into_iter().map(|event| event.item).collect()
}
