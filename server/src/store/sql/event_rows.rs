//! An event's row, written and read.

use daybit_shared::wire::{Event, UserId};

use super::cell::Row;
use super::statement::{Db, NewRow};
use super::{feed_hours, installation::take_positions, user_rows::UserNumber};
use crate::store::format::{v1, v2::PackedEvent};
use crate::store::{Position, Store, StoreResult};

pub(super) const SELECT_EVENTS: &str = "SELECT position, id_time, id_random, at, kind, events.points, \
    day, events.streak, month_count, extras, COALESCE(users.user_id, events.user_id) AS user_id \
    FROM events LEFT JOIN users ON users.number = events.user_number";

/// Those of format 1.
pub(super) const SELECT_OLD_EVENTS: &str = "SELECT position, body FROM events_1";

/// An event that has no place in the feed yet.
pub(super) struct NewEvent<'a> {
    pub(super) owner: Owner<'a>,
    pub(super) origin: Origin,
    pub(super) event: PackedEvent,
}

#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Listed(UserNumber),
    /// Someone who has no row, as after their erasure.
    Unlisted(&'a UserId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Live,
    /// From an export. It fires no webhook.
    Restored,
}

/// Puts the events at the end of the feed, in this order.
pub(super) async fn append_events(db: &mut Db<'_>, events: Vec<NewEvent<'_>>) -> StoreResult<()> {
    if events.is_empty() {
        return Ok(());
    }
    let positions = take_positions(db, events.len()).await?;
    let placed: Vec<_> = positions.zip(events).collect();
    insert_events(db, &placed).await
}

pub(super) async fn insert_events(
    db: &mut Db<'_>,
    events: &[(Position, NewEvent<'_>)],
) -> StoreResult<()> {
    let rows: Vec<_> = events
        .iter()
        .map(|(position, event)| event.row(*position))
        .collect();
    db.insert("INSERT INTO events {ROWS}", &rows).await?;
    let mut hours = feed_hours::Spans::default();
    for (position, new) in events {
        hours.add(
            daybit_shared::Timestamp::from_seconds(new.event.at),
            *position,
        );
    }
    hours.store(db).await
}

impl<'a> NewEvent<'a> {
    pub(super) fn of_erasure(user: &'a UserId, event: &Event) -> Self {
        Self {
            owner: Owner::Unlisted(user),
            origin: Origin::Live,
            event: PackedEvent::of(event),
        }
    }

    fn row(&self, position: Position) -> NewRow<'_, 13> {
        let event = &self.event;
        let (user_number, user_id) = match self.owner {
            Owner::Listed(number) => (Some(number), None),
            Owner::Unlisted(user) => (None, Some(&**user)),
        };
        [
            ("position", position.into()),
            ("user_number", user_number.into()),
            ("user_id", user_id.into()),
            ("id_time", event.id_time.into()),
            ("id_random", event.id_random.into()),
            ("at", event.at.into()),
            ("kind", event.kind.into()),
            ("points", event.points.into()),
            ("day", event.day.into()),
            ("streak", event.streak.into()),
            ("month_count", event.month_count.into()),
            ("restored", (self.origin == Origin::Restored).into()),
            ("extras", event.extras.as_deref().into()),
        ]
    }
}

/// A row of [`SELECT_EVENTS`].
pub(super) fn read_event(row: &Row) -> StoreResult<Event> {
    let packed = PackedEvent {
        id_time: row.get("id_time")?,
        id_random: row.get("id_random")?,
        at: row.get("at")?,
        kind: row.get("kind")?,
        points: row.get("points")?,
        day: row.get("day")?,
        streak: row.get("streak")?,
        month_count: row.get("month_count")?,
        extras: row.get("extras")?,
    };
    let event = packed.read(row.get("user_id")?);
    event.map_err(|error| error.about(Store::Sql, "an event"))
}

/// A row of [`SELECT_OLD_EVENTS`].
pub(super) fn read_old_event(row: &Row) -> StoreResult<Event> {
    let body: String = row.get("body")?;
    v1::decode_event(&body).map_err(|error| error.about(Store::Sql, "an event"))
}
