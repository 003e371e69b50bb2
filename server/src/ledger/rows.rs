//! Writes and reads rows of the table `events`.

use daybit_shared::Timestamp;
use daybit_shared::wire::{Event, UserId};

use super::feed_hours;
use super::format::PackedEvent;
use super::used_keys::{UsedKey, store_used_keys};
use crate::db::{Db, NewRow, Position, Positioned, Row, UserNumber};
use crate::support::store_error::{Store, StoreResult};

pub(crate) const EVENT_COLUMNS: &str = "position, id_time, id_random, at, kind, points, day, \
    events.streak, month_count, extras, COALESCE(users.user_id, events.user_id) AS user_id";

/// This clause leaves out erased users' events that are not deleted yet. More conditions may follow
/// it, with `AND`.
pub(crate) const FROM_EVENTS: &str = "FROM events \
    LEFT JOIN users ON users.number = events.user_number \
    WHERE (users.number IS NOT NULL OR events.user_id IS NOT NULL)";

/// An event that has no position in the feed yet.
pub(crate) struct NewEvent {
    owner: Owner,
    origin: Origin,
    event: PackedEvent,
    key: Option<UsedKey>,
}

#[derive(PartialEq)]
pub(crate) enum Owner {
    InLedger(UserNumber),
    /// The event names its user by id. It then stays out of their ledger, and outlives their row.
    FeedOnly(UserId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Live,
    /// The event came from an export. It is sent to no webhook.
    Restored,
}

/// Puts the events at the end of the feed, in this order, and stores their idempotency keys.
pub(crate) async fn append_events(db: &mut Db<'_>, events: Vec<NewEvent>) -> StoreResult<()> {
    if events.is_empty() {
        return Ok(());
    }
    let placed: Vec<_> = db.take_positions(events.len()).zip(events).collect();
    insert_events(db, &placed).await
}

pub(crate) async fn insert_events(
    db: &mut Db<'_>,
    events: &[(Position, NewEvent)],
) -> StoreResult<()> {
    let mut rows = Vec::with_capacity(events.len());
    let mut hours = feed_hours::Spans::default();
    let mut keys = Vec::new();
    for (position, new) in events {
        rows.push(new.row(*position));
        keys.extend(new.key.map(|key| Positioned {
            position: *position,
            item: key,
        }));
        hours.add(Timestamp::from_seconds(new.event.at), *position);
    }
    db.defer("INSERT INTO events {ROWS}", &rows).await?;
    store_used_keys(db, &keys).await?;
    hours.store(db).await
}

impl NewEvent {
    pub(crate) fn new(owner: Owner, origin: Origin, event: &Event) -> Self {
        let key = match owner {
            Owner::InLedger(user) => UsedKey::of_event(user, event),
            Owner::FeedOnly(_) => None,
        };
        Self {
            owner,
            origin,
            event: PackedEvent::of(event),
            key,
        }
    }

    fn row(&self, position: Position) -> NewRow<'_, 13> {
        let event = &self.event;
        let (user_number, user_id) = match &self.owner {
            Owner::InLedger(number) => (Some(*number), None),
            Owner::FeedOnly(user) => (None, Some(&**user)),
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

/// Decodes a row that was selected with [`EVENT_COLUMNS`].
pub(crate) fn read_event(row: &Row) -> StoreResult<Event> {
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
