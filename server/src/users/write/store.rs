//! Stores a batch that has been decided.

use daybit_shared::wire::{self, UserId};
use daybit_shared::{Event, EventDetails};

use super::batch::{Batch, BatchUser, Erasure};
use super::erasure::erase_user;
use crate::boards::erase_standings;
use crate::db::{BatchId, Db};
use crate::groups::{leave_all_groups, rejoin_groups};
use crate::ledger::{
    CarriedForward, EventId, NewEvent, Origin, Owner, TotalsRecorder, append_events, begin_restore,
    store_carried,
};
use crate::notices::{erase_nudges, store_timers};
use crate::records::{
    ChangeType, ChangedDays, NewUserRow, Record, UserChange, log_batch, next_revision,
    store_cut_offs, store_user_rows,
};
use crate::shop::{move_codes, restore_held_codes};
use crate::support::store_error::StoreResult;
use crate::webhooks::move_queues;
use crate::zones::Moment;

/// A stored batch that changed at least one user.
pub(super) struct Stored {
    pub(super) batch: BatchId,
    /// Erasures come first, since the same batch may have created a new user with an erased id.
    pub(super) users: Vec<StoredUser>,
}

pub(super) struct StoredUser {
    pub(super) user: UserId,
    /// `None` if the user has been erased.
    pub(super) record: Option<Record>,
    pub(super) change: UserChange,
}

impl Batch<'_> {
    pub(super) async fn store(
        mut self,
        db: &mut Db<'_>,
        mut totals: TotalsRecorder<'_>,
    ) -> StoreResult<Option<Stored>> {
        let mut events = self.store_restores(db, &mut totals).await?;
        events.extend(self.live_events(&mut totals));
        events.extend(self.low_item_notices());
        for ledger_move in &self.ledger_moves {
            ledger_move.store(db).await?;
            move_queues(db, &ledger_move.from, &ledger_move.into).await?;
            move_codes(db, ledger_move.from_number, ledger_move.into_number).await?;
        }
        for membership_move in &self.membership_moves {
            membership_move.store(db).await?;
        }
        let mut stored = Vec::new();
        for erasure in std::mem::take(&mut self.erasures) {
            if let Some(entry) = erasure.entry.as_ref().filter(|_| !erasure.has_handed_over) {
                totals.write_off(entry.record.as_ref().ok(), self.snapshot);
            }
            stored.extend(store_erasure(db, erasure, self.snapshot.moment).await?);
        }

        store_cut_offs(db, &self.new_cut_offs).await?;
        self.users.retain(|_, entry| entry.change.is_some());
        if self.users.is_empty() && stored.is_empty() {
            return Ok(None);
        }
        self.store_users(db).await?;
        append_events(db, events).await?;
        totals.store(db).await?;
        self.orders.store(db, self.snapshot.moment.utc_day());

        stored.extend(self.users.into_iter().map(|(user, entry)| StoredUser {
            user,
            record: entry.record.ok(),
            change: UserChange {
                number: entry.number,
                change_type: ChangeType::Stored,
                days: entry.change.map_or(Vec::new(), |change| change.days),
            },
        }));
        let batch = log_batch(db, stored.iter().map(|user| &user.change)).await?;
        Ok(Some(Stored {
            batch,
            users: stored,
        }))
    }

    /// Returns the rows of the batch's new events, and adds them to the totals. The events of a
    /// user who was erased later in the batch get no rows, but still count as issued.
    fn live_events(&mut self, totals: &mut TotalsRecorder<'_>) -> Vec<NewEvent> {
        let erased = self
            .erasures
            .iter()
            .filter_map(|erasure| erasure.entry.as_ref());
        let erased = Vec::from_iter(erased.map(|entry| entry.number));
        let mut rows = Vec::with_capacity(self.events.len());
        for (number, event) in self.events.drain(..) {
            let event = wire::Event::from(event);
            totals.add(&event);
            if !erased.contains(&number) {
                rows.push(NewEvent::new(Owner::InLedger(number), Origin::Live, &event));
            }
        }
        rows
    }

    /// A notice names a user, so it is dropped if they were erased later in the batch.
    fn low_item_notices(&self) -> impl Iterator<Item = NewEvent> {
        let notices = self.inventory.notices.iter();
        notices
            .filter(|event| self.users.contains_key(&event.user))
            .map(|event| {
                let owner = Owner::FeedOnly(event.user.clone());
                NewEvent::new(owner, Origin::Live, &event.clone().into())
            })
    }

    /// Stores the uploads, codes, groups and carried sums of restored users, and returns the rows of
    /// their events.
    async fn store_restores(
        &self,
        db: &mut Db<'_>,
        totals: &mut TotalsRecorder<'_>,
    ) -> StoreResult<Vec<NewEvent>> {
        let mut rows = Vec::new();
        let mut carried = Vec::new();
        for (user, restored) in &self.restores {
            let entry = &self.users[user];
            totals.add_restored(db, user, &restored.events).await?;
            let row = |event| NewEvent::new(Owner::InLedger(entry.number), Origin::Restored, event);
            rows.extend(restored.events.iter().map(row));
            restore_held_codes(db, entry.number, &restored.codes).await?;
            rejoin_groups(db, user, &restored.groups).await?;
            if let Some(upload) = &restored.upload {
                begin_restore(db, &upload.id, user).await?;
            }
            if !restored.carried.is_zero() {
                carried.push((
                    user,
                    CarriedForward::up_to(&restored.record, restored.carried.clone()),
                ));
            }
        }
        store_carried(db, &carried).await?;
        Ok(rows)
    }

    async fn store_users(&self, db: &mut Db<'_>) -> StoreResult<()> {
        let mut rows = Vec::with_capacity(self.users.len());
        let mut timers = Vec::new();
        for (user, entry) in &self.users {
            let (Ok(record), Some(change)) = (&entry.record, &entry.change) else {
                continue;
            };
            rows.push(NewUserRow {
                number: entry.number,
                user,
                record,
                listing: &change.listing,
                is_restoring: entry.is_restoring,
            });
            timers.extend(change.timers.iter().map(|timer| (user, *timer)));
        }
        // Sorting makes SQL append the new rows to the table in order.
        rows.sort_unstable_by_key(|row| row.number);
        store_user_rows(db, &rows).await?;
        store_timers(db, &timers).await
    }
}

async fn store_erasure(
    db: &mut Db<'_>,
    Erasure {
        user, entry, by, ..
    }: Erasure,
    moment: Moment,
) -> StoreResult<Option<StoredUser>> {
    erase_user(db, &user, entry.as_ref().map(|entry| entry.number)).await?;
    leave_all_groups(db, &user).await?;
    erase_nudges(db, &user).await?;
    let Some(BatchUser {
        number,
        record,
        change,
        ..
    }) = entry
    else {
        return Ok(None);
    };
    erase_standings(db, &user).await?;
    let revision = record.as_ref().map(|record| record.revision);
    let id = EventId::new(next_revision(revision.unwrap_or_default()));
    let mut event = Event::new(id.to_string(), &user, moment.now, EventDetails::Erased);
    event.metadata.api_key = by.key_name();
    let row = NewEvent::new(Owner::FeedOnly(user.clone()), Origin::Live, &event.into());
    append_events(db, vec![row]).await?;
    let position = db.locked_sequences().feed_end;

    // A day that was cleared earlier in this batch is no longer in the record.
    let mut days = change.map_or(Vec::new(), |change| change.days);
    let change_type = match &record {
        Ok(record) => {
            days.extend(ChangedDays::clearing_all(record));
            ChangeType::Erased(position)
        }
        Err(_) => ChangeType::ErasedUnread(position),
    };
    Ok(Some(StoredUser {
        user,
        record: None,
        change: UserChange {
            number,
            change_type,
            days,
        },
    }))
}
