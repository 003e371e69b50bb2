//! The ledger: every event, in SQL. Batches write it, and [`Ledger`] reads it.

mod carried_forward;
mod event;
mod event_id;
pub(crate) mod feed_hours;
mod finances;
mod format;
#[cfg(test)]
mod format_tests;
mod queries;
mod reader;
mod recent;
mod replay;
mod rows;
mod uploads;

use std::sync::Arc;

use daybit_shared::wire::{self, EventPage, UserId};

pub(crate) use self::carried_forward::{
    CarriedForward, add_to_carried, load_carried, store_carried,
};
pub(crate) use self::event::{Event, Note};
pub(crate) use self::event_id::EventId;
pub(crate) use self::feed_hours::Span;
pub(crate) use self::finances::{GoodSums, Sums, TotalsRecorder};
pub(crate) use self::format::{CHECK_IN_KIND, PackedEvent, kind_number};
pub(crate) use self::queries::{FeedFilter, events_at};
pub(crate) use self::reader::LedgerReader;
pub(crate) use self::recent::RecentCursor;
pub(crate) use self::replay::Replay;
pub(crate) use self::rows::{
    EVENT_COLUMNS, FROM_EVENTS, NewEvent, Origin, Owner, append_events, insert_events, read_event,
};
pub(crate) use self::uploads::{
    EVENTS_PER_PART, begin_restore, discard_abandoned_part, discard_upload, finish_restore,
    finish_restores, move_upload_part, store_upload, upload_length,
};

use self::queries::{events_after, read_feed};
use crate::db::{Position, Positioned, Sql};
use crate::support::error::{Result, require};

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
        let found = read_feed(&self.sql, filter, page.after, page.limit).await?;
        Ok(EventPage {
            events: without_positions(found.events),
            next: found.read_through.to_string(),
        })
    }

    pub(crate) async fn of_user(&self, user: &UserId, page: Page) -> Result<EventPage> {
        self.check_cursor(page.after).await?;
        let events = events_after(&self.sql, user, page.after, page.limit).await?;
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
