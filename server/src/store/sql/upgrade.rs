//! SQL's part of the upgrade from format 1. Each step is one transaction, and what is left to do
//! can be read from the tables, so it can be killed anywhere.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use daybit_shared::wire::{Event, UpgradeState, UserId};
use daybit_shared::{ChangeKind, Revision};

use super::Sql;
use super::cell::Cell;
use super::event_rows::{NewEvent, Origin, Owner, insert_events, read_old_event};
use super::known_users::known_users;
use super::statement::{BEFORE_EVERY_ID, Db, NewRow};
use super::turnover::Counter;
use super::user_rows::{lower_name, number_users, profile_columns};
use crate::store::format::v2::PackedEvent;
use crate::store::{Head, Incarnation, Position, Standing, StoreResult};

const EVENTS_PER_STEP: u32 = 2000;

/// What Redis held for a user whose row has no copy of their record.
pub(crate) struct FoundUser {
    pub(crate) user: UserId,
    pub(crate) incarnation: Incarnation,
    pub(crate) revision: Revision,
    pub(crate) head: Head,
    pub(crate) standing: Standing,
}

struct OldEvent {
    position: Position,
    origin: Origin,
    event: Event,
}

impl Sql {
    /// False once the old table has been seen empty. Nothing is ever added to it.
    pub(crate) fn has_old_events(&self) -> bool {
        self.has_old_events.load(Ordering::Relaxed)
    }

    pub(crate) async fn look_for_old_events(&self) -> StoreResult<()> {
        // Without an order, PostgreSQL would read through the pages of all the converted events.
        const ANY: &str = "SELECT position FROM events_1 ORDER BY position LIMIT 1";
        if self
            .read(async |db| db.statement(ANY).optional_row().await)
            .await?
            .is_none()
        {
            self.has_old_events.store(false, Ordering::Relaxed);
        }
        Ok(())
    }

    /// `None` when nothing is left to upgrade.
    pub(crate) async fn upgrade_state(&self) -> StoreResult<Option<UpgradeState>> {
        // Counting a large table takes long, and the old positions have few gaps.
        const SELECT: &str = "SELECT \
            (SELECT MAX(position) FROM events_1) - (SELECT MIN(position) FROM events_1) + 1 \
                AS events, \
            (SELECT COUNT(*) FROM users WHERE record IS NULL) AS users";
        let row = self
            .read(async |db| db.statement(SELECT).row().await)
            .await?;
        let state = UpgradeState {
            events_left: row.get::<Option<u64>>("events")?.unwrap_or(0),
            users_left: row.get("users")?,
        };
        Ok((state.events_left + state.users_left > 0).then_some(state))
    }

    /// Converts the next old events, under their old positions. Returns where to go on, or `None`
    /// at the end. An event that cannot be read stays where it is.
    pub(crate) async fn convert_events(&self, after: Position) -> StoreResult<Option<Position>> {
        if !self.has_old_events() {
            return Ok(None);
        }
        let last = self
            .write(async |db| convert_next(db, after, self.counter()).await)
            .await?;
        if last.is_none() {
            self.look_for_old_events().await?;
            self.free_old_table().await;
        }
        Ok(last)
    }

    /// Only space depends on this, so a failure is no more than logged.
    async fn free_old_table(&self) {
        let Some(statements) = self
            .dialect
            .truncate_old_events()
            .filter(|_| !self.has_old_events())
        else {
            return;
        };
        let truncated = self.write(async |db| {
            for statement in statements {
                db.statement(statement).run().await?;
            }
            Ok(())
        });
        if let Err(error) = truncated.await {
            tracing::warn!(%error, "the table events_1 is empty; TRUNCATE it to free its space");
        }
    }

    /// Users whose row has no copy of their record, in the byte order of their ids.
    pub(crate) async fn users_to_upgrade(
        &self,
        after: Option<&UserId>,
        limit: u32,
    ) -> StoreResult<Vec<UserId>> {
        const SELECT: &str = "SELECT user_id FROM users WHERE record IS NULL AND user_id > $1 \
                              ORDER BY user_id LIMIT $2";
        let after = after.map_or(BEFORE_EVERY_ID, |user| user);
        let rows = self.read(async |db| db.statement(SELECT).bind(after).bind(limit).rows().await);
        rows.await?.iter().map(|row| row.get("user_id")).collect()
    }

    /// Completes the rows that are at the revision which was found. For the others, a newer write
    /// is on its way.
    pub(crate) async fn complete_users(&self, found: &[FoundUser]) -> StoreResult<()> {
        let users: Vec<_> = found.iter().map(|found| &found.user).collect();
        let lower_names: Vec<_> = found
            .iter()
            .map(|found| lower_name(&found.standing))
            .collect();
        self.write(async |db| {
            let known = known_users(db, &users).await?;
            let mut rows: Vec<NewRow<'_, 7>> = Vec::new();
            for (found, lower_name) in found.iter().zip(&lower_names) {
                let is_current = known.get(&found.user).is_some_and(|row| {
                    row.tip.incarnation == found.incarnation && row.tip.revision == found.revision
                });
                if is_current {
                    let [zone, checked_until, record] =
                        profile_columns(found.standing.profile.as_ref());
                    let user_id = ("user_id", (&found.user).into());
                    let lower_name = ("lower_name", lower_name.as_deref().into());
                    let version = ("version", found.head.version.into());
                    let bit = ("bit_number", found.head.bit.into());
                    rows.push([
                        user_id,
                        version,
                        bit,
                        lower_name,
                        zone,
                        checked_until,
                        record,
                    ]);
                }
            }
            db.update("users", &rows).await
        })
        .await
    }
}

async fn convert_next(
    db: &mut Db<'_>,
    after: Position,
    mut counter: Counter<'_>,
) -> StoreResult<Option<Position>> {
    const SELECT: &str = "SELECT position, restored, body FROM events_1 WHERE position > $1 \
                          ORDER BY position LIMIT $2";
    const DELETE: &str = "DELETE FROM events_1 WHERE position IN ({VALUES})";
    let mut old_events = Vec::new();
    let mut last = None;
    for row in db
        .statement(SELECT)
        .bind(after)
        .bind(EVENTS_PER_STEP)
        .rows()
        .await?
    {
        let position: Position = row.get("position")?;
        let origin = if row.get("restored")? {
            Origin::Restored
        } else {
            Origin::Live
        };
        match read_old_event(&row) {
            Ok(event) => old_events.push(OldEvent {
                position,
                origin,
                event,
            }),
            Err(error) => tracing::warn!(%position, %error, "an old event cannot be converted"),
        }
        last = Some(position);
    }

    let users = BTreeSet::from_iter(old_events.iter().map(|old| &old.event.user));
    let mut users = Vec::from_iter(users);
    let known = known_users(db, &users).await?;
    users.retain(|user| known.contains_key(user));
    let numbers = number_users(db, &users, &known).await?;

    let mut converted = Vec::new();
    for OldEvent {
        position,
        origin,
        event,
    } in &old_events
    {
        let owner = match numbers.get(&event.user) {
            // An erasure's event is not that of whoever has the id now.
            Some(number) if event.kind != ChangeKind::Erased => Owner::Listed(*number),
            _ => Owner::Unlisted(&event.user),
        };
        counter.add(event);
        converted.push((
            *position,
            NewEvent {
                owner,
                origin: *origin,
                event: PackedEvent::of(event),
            },
        ));
    }
    insert_events(db, &converted).await?;
    counter.store(db).await?;
    let positions: Vec<_> = old_events
        .iter()
        .map(|old| [Cell::from(old.position)])
        .collect();
    db.with_values(DELETE, &positions).await?;
    Ok(last)
}
