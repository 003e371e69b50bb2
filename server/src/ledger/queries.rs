//! The queries that read the feed and users' ledgers.

use std::ops::RangeInclusive;

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{EventType, Revision, Timestamp};

use super::feed_hours;
use super::format::{CHECK_IN_KIND, kind_number};
use super::idempotency::RequestKey;
use super::rows::{EVENT_COLUMNS, FROM_EVENTS, read_event};
use crate::db::{Db, Param, Position, Positioned, Row, Sql, UserNumber};
use crate::records::load_user;
use crate::support::store_error::StoreResult;

type Events = Vec<Positioned<Event>>;

/// Which of the feed's events to read.
#[derive(Default)]
pub(crate) struct FeedFilter {
    /// `None` matches every kind.
    pub(crate) kinds: Option<Vec<EventType>>,
    pub(crate) from: Option<Timestamp>,
}

pub(crate) struct FeedPage {
    pub(crate) events: Events,
    /// Every matching event up to this position has been read.
    pub(crate) read_through: Position,
}

struct Selection<'a> {
    /// Each condition runs as a separate query, so that it can read an index in order.
    conditions: Vec<String>,
    /// The values of `$1`, `$2` and so on in the conditions.
    parameters: Vec<Param<'a>>,
    order: Order,
    limit: u32,
}

#[derive(Clone, Copy)]
enum Order {
    OldestFirst,
    NewestFirst,
}

const OF_USER: &str = "user_number = (SELECT number FROM users WHERE user_id = $1)";

/// Every user's events, oldest first.
pub(crate) async fn read_feed(
    sql: &Sql,
    filter: &FeedFilter,
    after: Position,
    limit: u32,
) -> StoreResult<FeedPage> {
    sql.read(async |db| {
        let end = db.sequences().await?.feed_end;
        let start = match filter.from {
            Some(from) => feed_hours::before_first_from(db, from)
                .await?
                .unwrap_or(end),
            None => Position::START,
        };
        let selection = filter.selection(after.max(start), end, limit);
        let events = selection.events(db).await?;
        let read_through = match events.last() {
            Some(last) if events.len() == limit as usize => last.position,
            _ => end.max(after),
        };
        Ok(FeedPage {
            events,
            read_through,
        })
    })
    .await
}

/// A user's events, oldest first.
pub(crate) async fn events_after(
    sql: &Sql,
    user: &UserId,
    after: Position,
    limit: u32,
) -> StoreResult<Events> {
    let selection = Selection {
        conditions: vec![format!("{OF_USER} AND position > $2")],
        parameters: vec![user.into(), after.into()],
        order: Order::OldestFirst,
        limit,
    };
    sql.read(async |db| selection.events(db).await).await
}

/// A user's events, newest first.
pub(crate) async fn events_before(
    sql: &Sql,
    user: &UserId,
    before: Option<Position>,
    limit: u32,
) -> StoreResult<Events> {
    let selection = Selection {
        conditions: vec![format!("{OF_USER} AND position < $2")],
        parameters: vec![user.into(), before.unwrap_or(Position::END).into()],
        order: Order::NewestFirst,
        limit,
    };
    sql.read(async |db| selection.events(db).await).await
}

/// A user's events, oldest first, without those that were written after `revision`.
pub(crate) async fn events_as_of(
    db: &mut Db<'_>,
    user: UserNumber,
    revision: Revision,
    after: Position,
    limit: u32,
) -> StoreResult<Events> {
    // The time in an event's id is the revision that wrote it. Restored events precede every
    // revision.
    let condition = "user_number = $1 AND position > $2 AND (id_time <= $3 OR restored = 1)";
    let selection = Selection {
        conditions: vec![condition.into()],
        parameters: vec![user.into(), after.into(), revision.into()],
        order: Order::OldestFirst,
        limit,
    };
    selection.events(db).await
}

/// Loads the events at these positions that still exist, in no particular order.
pub(crate) async fn events_at(db: &mut Db<'_>, positions: &[Position]) -> StoreResult<Events> {
    let positions = Vec::from_iter(positions.iter().map(|position| [Param::from(*position)]));
    let select = format!("SELECT {EVENT_COLUMNS} {FROM_EVENTS} AND position IN ({{VALUES}})");
    let rows = db.with_values(&select, &positions).await?;
    rows.iter().map(read_positioned).collect()
}

/// The event of the user's request that had this key, if the key lasts as long as its event.
pub(crate) async fn event_of_key(
    db: &mut Db<'_>,
    user: &UserId,
    key: &RequestKey,
) -> StoreResult<Option<Event>> {
    let Some(row) = load_user(db, user).await? else {
        return Ok(None);
    };
    let name = key.name(row.number);
    let selection = Selection {
        conditions: vec!["position = (SELECT event FROM idempotency_keys WHERE name = $1)".into()],
        parameters: vec![Some(name.as_slice()).into()],
        order: Order::OldestFirst,
        limit: 1,
    };
    Ok(selection.events(db).await?.pop().map(|found| found.item))
}

/// A user's events that have idempotency keys, oldest first. Of activities, it has only those from
/// `activities_since` on.
pub(super) async fn keyed_events(
    db: &mut Db<'_>,
    user: UserNumber,
    activities_since: Timestamp,
) -> StoreResult<Events> {
    let kinds = EventType::KEYED.map(|kind| kind_number(kind).to_string());
    let condition = format!(
        "user_number = $1 AND kind IN ({}) AND (kind <> {} OR at >= $2)",
        kinds.join(", "),
        kind_number(EventType::ActivityAdded)
    );
    let selection = Selection {
        conditions: vec![condition],
        parameters: vec![user.into(), activities_since.into()],
        order: Order::OldestFirst,
        limit: u32::MAX,
    };
    selection.events(db).await
}

/// A user's `user.merged` events, with those of the users who were merged into them.
pub(crate) async fn merges_into(db: &mut Db<'_>, user: &UserId) -> StoreResult<Events> {
    let merged = kind_number(EventType::Merged);
    let selection = Selection {
        conditions: vec![format!("{OF_USER} AND kind = {merged}")],
        parameters: vec![user.into()],
        order: Order::OldestFirst,
        limit: u32::MAX,
    };
    selection.events(db).await
}

/// A user's restored events at these times, including those that are only in the feed.
pub(crate) async fn restored_events(
    db: &mut Db<'_>,
    user: &UserId,
    times: RangeInclusive<Timestamp>,
) -> StoreResult<Events> {
    let selection = Selection {
        conditions: Vec::from(
            [OF_USER, "events.user_id = $1"]
                .map(|owner| format!("{owner} AND restored = 1 AND at BETWEEN $2 AND $3")),
        ),
        parameters: vec![user.into(), (*times.start()).into(), (*times.end()).into()],
        order: Order::OldestFirst,
        limit: u32::MAX,
    };
    selection.events(db).await
}

/// Whether the feed has this event, which belongs to no ledger.
pub(crate) async fn is_in_feed(db: &mut Db<'_>, event: &Event) -> StoreResult<bool> {
    let selection = Selection {
        conditions: vec!["events.user_id = $1 AND at = $2".into()],
        parameters: vec![(&event.user).into(), Timestamp::from(event.at).into()],
        order: Order::OldestFirst,
        limit: u32::MAX,
    };
    let found = selection.events(db).await?;
    Ok(found.iter().any(|found| found.item.id == event.id))
}

impl FeedFilter {
    fn selection(&self, after: Position, through: Position, limit: u32) -> Selection<'static> {
        let mut in_range = String::from("position > $1 AND position <= $2");
        let mut parameters = vec![after.into(), through.into()];
        if let Some(from) = self.from {
            in_range.push_str(" AND at >= $3");
            parameters.push(from.into());
        }
        let Some(kinds) = &self.kinds else {
            return Selection {
                conditions: vec![in_range],
                parameters,
                order: Order::OldestFirst,
                limit,
            };
        };
        let of_kind = |kind: &EventType| match kind_number(*kind) {
            CHECK_IN_KIND => format!("{in_range} AND kind = {CHECK_IN_KIND}"),
            // SQLite uses a partial index only if the statement repeats its condition.
            number => format!("{in_range} AND kind = {number} AND kind <> {CHECK_IN_KIND}"),
        };
        Selection {
            conditions: kinds.iter().map(of_kind).collect(),
            parameters,
            order: Order::OldestFirst,
            limit,
        }
    }
}

impl Selection<'_> {
    async fn events(&self, db: &mut Db<'_>) -> StoreResult<Events> {
        let mut events = Vec::new();
        for condition in &self.conditions {
            for row in self.rows(db, condition).await? {
                events.push(read_positioned(&row)?);
            }
        }
        events.sort_by_key(|event| event.position);
        if let Order::NewestFirst = self.order {
            events.reverse();
        }
        events.truncate(self.limit as usize);
        Ok(events)
    }

    async fn rows(&self, db: &mut Db<'_>, condition: &str) -> StoreResult<Vec<Row>> {
        let direction = match self.order {
            Order::OldestFirst => "ASC",
            Order::NewestFirst => "DESC",
        };
        let limit = self.parameters.len() + 1;
        let statement = db.statement(format!(
            "SELECT {EVENT_COLUMNS} {FROM_EVENTS} AND {condition} \
             ORDER BY position {direction} LIMIT ${limit}"
        ));
        statement
            .bind_all(&self.parameters)
            .bind(self.limit)
            .rows()
            .await
    }
}

fn read_positioned(row: &Row) -> StoreResult<Positioned<Event>> {
    Ok(Positioned {
        position: row.get("position")?,
        item: read_event(row)?,
    })
}
