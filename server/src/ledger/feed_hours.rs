//! The table `feed_hours`, which maps each hour to the feed positions of its events.
//!
//! Times do not rise with positions, because a restore puts old events at the end. So an hour has a
//! span of positions, which may hold other hours' events too.

use std::collections::BTreeMap;

use daybit_shared::Timestamp;

use crate::db::{Db, NewRow, Position};
use crate::support::store_error::StoreResult;

#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) first: Position,
    pub(crate) last: Position,
}

/// The spans of some new events, keyed by hours since 1970.
#[derive(Default)]
pub(super) struct Spans(BTreeMap<i64, Span>);

fn hour_of(at: Timestamp) -> i64 {
    at.seconds().div_euclid(3600)
}

impl Spans {
    pub(super) fn add(&mut self, at: Timestamp, position: Position) {
        let span = self.0.entry(hour_of(at)).or_insert(Span {
            first: position,
            last: position,
        });
        span.first = span.first.min(position);
        span.last = span.last.max(position);
    }

    pub(super) async fn store(self, db: &mut Db<'_>) -> StoreResult<()> {
        const WIDEN: &str = "INSERT INTO feed_hours {ROWS} ON CONFLICT (hour) DO UPDATE SET \
            first_position = CASE WHEN excluded.first_position < feed_hours.first_position \
                THEN excluded.first_position ELSE feed_hours.first_position END, \
            last_position = CASE WHEN excluded.last_position > feed_hours.last_position \
                THEN excluded.last_position ELSE feed_hours.last_position END";
        let row = |(hour, span): (i64, Span)| -> NewRow<'static, 3> {
            [
                ("hour", hour.into()),
                ("first_position", span.first.into()),
                ("last_position", span.last.into()),
            ]
        };
        let rows: Vec<_> = self.0.into_iter().map(row).collect();
        db.defer(WIDEN, &rows).await
    }
}

/// Returns a position that precedes every event from `from` on, or `None` if there are no such
/// events.
pub(crate) async fn before_first_from(
    db: &mut Db<'_>,
    from: Timestamp,
) -> StoreResult<Option<Position>> {
    const SELECT: &str =
        "SELECT MIN(first_position) - 1 AS before FROM feed_hours WHERE hour >= $1";
    db.statement(SELECT)
        .bind(hour_of(from))
        .row()
        .await?
        .get("before")
}

/// Returns the span that holds every event from before this full hour, if there are any.
pub(crate) async fn span_before(db: &mut Db<'_>, before: Timestamp) -> StoreResult<Option<Span>> {
    const SELECT: &str = "SELECT MIN(first_position) AS first, MAX(last_position) AS last \
                          FROM feed_hours WHERE hour < $1";
    let row = db.statement(SELECT).bind(hour_of(before)).row().await?;
    let first: Option<Position> = row.get("first")?;
    let last: Option<Position> = row.get("last")?;
    Ok(first.zip(last).map(|(first, last)| Span { first, last }))
}

/// Records that no event from before this full hour is left, up to and including `through`.
pub(crate) async fn clear_before(
    db: &mut Db<'_>,
    before: Timestamp,
    through: Position,
) -> StoreResult<()> {
    const STATEMENTS: [&str; 2] = [
        "DELETE FROM feed_hours WHERE hour < $1 AND last_position <= $2",
        "UPDATE feed_hours SET first_position = $2 + 1 WHERE hour < $1 AND first_position <= $2",
    ];
    for statement in STATEMENTS {
        db.statement(statement)
            .bind(hour_of(before))
            .bind(through)
            .run()
            .await?;
    }
    Ok(())
}
