//! The ledger, which holds every event.
//!
//! An event is a row of the table `events`, with a position that rises in the order of writing. The
//! feed is all events in that order, and a user's ledger is the events that belong to them. The
//! writer's batches append events, and [`Ledger`] reads them.

mod carried_forward;
mod event_id;
pub(crate) mod feed_hours;
mod finances;
mod for_boards;
mod format;
#[cfg(test)]
mod format_tests;
mod idempotency;
mod ledger_move;
mod old_amounts;
mod queries;
mod reader;
mod recent;
mod replay;
mod request_metadata;
mod rows;
mod undone;
mod uploads;
mod used_keys;

use std::sync::Arc;

use daybit_shared::wire::{self, EventPage, UserId};

pub(crate) use self::carried_forward::{
    CarriedForward, add_to_carried, load_carried, store_carried,
};
pub(crate) use self::event_id::{EventId, written_at};
pub(crate) use self::feed_hours::Span;
pub(crate) use self::finances::{
    GoodSums, MOST_FINANCE_DAYS, Sums, TotalsCursor, TotalsRecorder, add_to_stock,
    add_to_unused_codes, export_totals, load_items_given, load_outstanding, load_stock,
    note_unbalanced, restore_totals,
};
pub(crate) use self::for_boards::{events_between, events_of_kinds};
pub(crate) use self::format::{CHECK_IN_KIND, PackedEvent, kind_number};
pub(crate) use self::idempotency::{RequestKey, is_key_live};
pub(crate) use self::ledger_move::{LedgerMove, MOST_EVENTS_TO_MOVE, is_too_long_to_move};
pub(crate) use self::old_amounts::OldAmounts;
pub(crate) use self::queries::{
    FeedFilter, event_of_key, events_after, events_at, is_in_feed, merges_into, read_feed,
    restored_events,
};
pub(crate) use self::reader::{LedgerReader, before_events_of, visit_events};
pub(crate) use self::recent::RecentCursor;
pub(crate) use self::replay::Replay;
pub(crate) use self::request_metadata::RequestMetadata;
pub(crate) use self::rows::{
    EVENT_COLUMNS, FROM_EVENTS, NewEvent, Origin, Owner, append_events, insert_events, read_event,
};
pub(crate) use self::uploads::{
    EVENTS_PER_PART, amounts_in_upload, begin_restore, discard_abandoned_part, discard_upload,
    finish_restore, finish_restores, move_upload_part, store_upload, upload_length,
};
pub(crate) use self::used_keys::{
    Digest, UsedKey, delete_ended_keys, delete_keys_of, load_used_keys, store_used_keys,
};

use crate::db::{Position, Positioned, Sql};
use crate::support::error::{Result, require};

pub(crate) struct Ledger {
    pub(crate) sql: Arc<Sql>,
}

/// Selects a page of a list that is ordered by feed position.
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
    /// Returns the cursor of the next page, given the items that were found for this one.
    pub(crate) fn next<T>(self, found: &[Positioned<T>]) -> String {
        found
            .last()
            .map_or(self.after, |last| last.position)
            .to_string()
    }
}

pub(crate) fn without_positions(events: Vec<Positioned<wire::Event>>) -> Vec<wire::Event> {
    events.into_iter().map(|event| event.item).collect()
}
