//! Reading events, from the ledger's table and from those of format 1 that are yet to be converted.
//!
//! Events only ever move from the old table to the new. So the old one is read first: an event that
//! moves in between is then found twice, and never missed.

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{ChangeKind, Revision, Timestamp};

use super::cell::{Cell, Row};
use super::event_rows::{SELECT_EVENTS, SELECT_OLD_EVENTS, read_event, read_old_event};
use super::{Sql, feed_hours, installation::last_position, statement::Db};
use crate::clock::RealTime;
use crate::store::format::v2::{CHECK_IN_KIND, kind_number};
use crate::store::{Position, Positioned, StoreResult};

type Events = Vec<Positioned<Event>>;

/// Which of the feed's events to read.
#[derive(Default)]
pub(crate) struct FeedFilter {
    /// Every kind if `None`.
    pub(crate) kinds: Option<Vec<ChangeKind>>,
    pub(crate) from: Option<Timestamp>,
}

pub(crate) struct FeedPage {
    pub(crate) events: Events,
    /// No event up to here is left to read.
    pub(crate) read_through: Position,
}

/// The same question, put to each table.
struct Selection<'a> {
    old_condition: String,
    /// Each is asked by itself, so that it can follow an index in order.
    conditions: Vec<String>,
    /// What the conditions call `$1`, `$2` and so on.
    parameters: Vec<Cell<'a>>,
    order: Order,
    limit: u32,
}

#[derive(Clone, Copy)]
enum Order {
    OldestFirst,
    NewestFirst,
}

// An erasure's event outlives its user, and is no part of the next one's ledger.
const OF_OLD_USER: &str = "user_id = $1 AND kind <> 'user.erased'";
const OF_USER: &str = "user_number = (SELECT number FROM users WHERE user_id = $1)";

impl Sql {
    /// Every user's events, oldest first.
    pub(crate) async fn feed(
        &self,
        filter: &FeedFilter,
        after: Position,
        limit: u32,
    ) -> StoreResult<FeedPage> {
        self.read(async |db| {
            // Several statements see several states. They agree up to this position.
            let end = last_position(db).await?;
            let start = match filter.from {
                Some(from) if !self.has_old_events() => feed_hours::before_first_from(db, from)
                    .await?
                    .unwrap_or(end),
                _ => Position::START,
            };
            let selection = filter.selection(after.max(start), end, limit);
            let events = self.select(db, selection).await?;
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
    pub(crate) async fn ledger_after(
        &self,
        user: &UserId,
        after: Position,
        limit: u32,
    ) -> StoreResult<Events> {
        let selection = Selection {
            old_condition: format!("{OF_OLD_USER} AND position > $2"),
            conditions: vec![format!("{OF_USER} AND position > $2")],
            parameters: vec![user.into(), after.into()],
            order: Order::OldestFirst,
            limit,
        };
        self.read(async |db| self.select(db, selection).await).await
    }

    /// The same, without those that were written after `revision`.
    pub(crate) async fn ledger_as_of(
        &self,
        user: &UserId,
        revision: Revision,
        after: Position,
        limit: u32,
    ) -> StoreResult<Events> {
        // An id's time is the revision that wrote it. Restored events come before every revision.
        let condition = format!("{OF_USER} AND position > $2 AND (id_time <= $3 OR restored = 1)");
        let selection = Selection {
            old_condition: format!("{OF_OLD_USER} AND position > $2 AND revision <= $3"),
            conditions: vec![condition],
            parameters: vec![user.into(), after.into(), revision.into()],
            order: Order::OldestFirst,
            limit,
        };
        self.read(async |db| self.select(db, selection).await).await
    }

    /// A user's events, newest first.
    pub(crate) async fn ledger_before(
        &self,
        user: &UserId,
        before: Option<Position>,
        limit: u32,
    ) -> StoreResult<Events> {
        let selection = Selection {
            old_condition: format!("{OF_OLD_USER} AND position < $2"),
            conditions: vec![format!("{OF_USER} AND position < $2")],
            parameters: vec![user.into(), before.unwrap_or(Position::END).into()],
            order: Order::NewestFirst,
            limit,
        };
        self.read(async |db| self.select(db, selection).await).await
    }

    /// The events with an idempotency key that were made after `since`, by real time: one user's,
    /// or everyone's.
    pub(crate) async fn keyed_events_since(
        &self,
        user: Option<&UserId>,
        since: RealTime,
        after: Position,
        limit: u32,
    ) -> StoreResult<Events> {
        let kinds = ChangeKind::KEYED.map(kind_number);
        let old_kind = old_kind_list(&[ChangeKind::Adjusted]);
        let of_old_user = user.map_or("$1 IS NULL", |_| OF_OLD_USER);
        let of_user = |kind: u8| match user {
            // Adding 0 keeps the planner on the user's index.
            Some(_) => format!("{OF_USER} AND kind + 0 = {kind}"),
            None => format!("$1 IS NULL AND kind = {kind} AND kind <> {CHECK_IN_KIND}"),
        };
        let is_live = "restored = 0 AND position > $3";
        let selection = Selection {
            old_condition: format!(
                "{of_old_user} AND kind = {old_kind} AND revision > $2 AND {is_live}"
            ),
            conditions: Vec::from(
                kinds.map(|kind| format!("{} AND id_time > $2 AND {is_live}", of_user(kind))),
            ),
            parameters: vec![user.map(|user| &**user).into(), since.into(), after.into()],
            order: Order::OldestFirst,
            limit,
        };
        self.read(async |db| self.select(db, selection).await).await
    }

    /// Those of these events that still exist, in no order.
    pub(super) async fn events_at(
        &self,
        db: &mut Db<'_>,
        positions: &[Position],
    ) -> StoreResult<Events> {
        let positions: Vec<_> = positions
            .iter()
            .map(|position| [Cell::from(*position)])
            .collect();
        let mut events = Vec::new();
        if self.has_old_events() {
            let select = format!("{SELECT_OLD_EVENTS} WHERE position IN ({{VALUES}})");
            append(
                &mut events,
                &db.with_values(&select, &positions).await?,
                read_old_event,
            )?;
        }
        let select = format!("{SELECT_EVENTS} WHERE position IN ({{VALUES}})");
        append(
            &mut events,
            &db.with_values(&select, &positions).await?,
            read_event,
        )?;
        Ok(events)
    }

    async fn select(&self, db: &mut Db<'_>, selection: Selection<'_>) -> StoreResult<Events> {
        let mut events = Vec::new();
        if self.has_old_events() {
            let rows = selection
                .rows(db, SELECT_OLD_EVENTS, &selection.old_condition)
                .await?;
            append(&mut events, &rows, read_old_event)?;
        }
        for condition in &selection.conditions {
            let rows = selection.rows(db, SELECT_EVENTS, condition).await?;
            append(&mut events, &rows, read_event)?;
        }
        events.sort_by_key(|event| event.position);
        events.dedup_by_key(|event| event.position);
        if let Order::NewestFirst = selection.order {
            events.reverse();
        }
        events.truncate(selection.limit as usize);
        Ok(events)
    }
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
                old_condition: in_range.clone(),
                conditions: vec![in_range],
                parameters,
                order: Order::OldestFirst,
                limit,
            };
        };
        let of_kind = |kind: &ChangeKind| match kind_number(*kind) {
            CHECK_IN_KIND => format!("{in_range} AND kind = {CHECK_IN_KIND}"),
            // SQLite uses a partial index only if the statement repeats its condition.
            number => format!("{in_range} AND kind = {number} AND kind <> {CHECK_IN_KIND}"),
        };
        Selection {
            old_condition: format!("{in_range} AND kind IN ({})", old_kind_list(kinds)),
            conditions: kinds.iter().map(of_kind).collect(),
            parameters,
            order: Order::OldestFirst,
            limit,
        }
    }
}

impl Selection<'_> {
    async fn rows(&self, db: &mut Db<'_>, select: &str, condition: &str) -> StoreResult<Vec<Row>> {
        let direction = match self.order {
            Order::OldestFirst => "ASC",
            Order::NewestFirst => "DESC",
        };
        let limit = self.parameters.len() + 1;
        let mut statement = db.statement(format!(
            "{select} WHERE {condition} ORDER BY position {direction} LIMIT ${limit}"
        ));
        for parameter in &self.parameters {
            statement = statement.bind(*parameter);
        }
        statement.bind(self.limit).rows().await
    }
}

/// Like `'day.checked', 'day.made_up'`.
pub(super) fn old_kind_list(kinds: &[ChangeKind]) -> String {
    let names: Vec<_> = kinds
        .iter()
        .map(|kind| format!("'{}'", kind.name()))
        .collect();
    names.join(", ")
}

fn append(
    events: &mut Events,
    rows: &[Row],
    read: fn(&Row) -> StoreResult<Event>,
) -> StoreResult<()> {
    for row in rows {
        events.push(Positioned {
            position: row.get("position")?,
            item: read(row)?,
        });
    }
    Ok(())
}
