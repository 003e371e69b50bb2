//! The totals in SQL, where their table is named `turnover`. An event is counted in the transaction
//! that stores it, and so exactly once.

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Amounts, Day, EventType, Items, Timestamp, TrackId};

use super::all_time::{CARRIED_FORWARD, items_given, note_unbalanced};
use super::stock::add_to_given;
use super::totals::{GoodSums, Sums, Totals, TotalsKey};
use crate::db::{Db, NewRow, Row, Sql};
use crate::ledger::event_id::written_at;
use crate::records::{Record, load_cut_off};
use crate::rules::RulesSnapshot;
use crate::support::store_error::{Store, StoreResult};
use crate::zones::DefaultClock;

/// Adds up the events of one transaction, and then adds their sums to the stored totals.
pub(crate) struct TotalsRecorder<'c> {
    clock: &'c DefaultClock,
    totals: Totals,
    /// Whether the transaction may leave the totals unequal to what users hold.
    is_unbalanced: bool,
}

/// Whether the sums lack events that the upgrade could not read.
pub(crate) async fn has_unread_events(sql: &Sql) -> StoreResult<bool> {
    const FIND: &str = "SELECT reason FROM upgrade_leftovers \
                        WHERE reason IN ('damaged_event', 'damaged_entry') LIMIT 1";
    let found = sql.read(async |db| db.statement(FIND).optional_row().await);
    Ok(found.await?.is_some())
}

/// Returns `None` if the days hold more than `most_rows` sums.
pub(crate) async fn load_totals(
    sql: &Sql,
    from: Day,
    to: Day,
    most_rows: u32,
) -> StoreResult<Option<Totals>> {
    const SELECT: &str = "SELECT day, track, cause, source, good, issued, spent FROM turnover \
                          WHERE day BETWEEN $1 AND $2 LIMIT $3";
    let rows = sql.read(async |db| {
        let select = db.statement(SELECT).bind(from).bind(to).bind(most_rows + 1);
        select.rows().await
    });
    let rows = rows.await?;
    if rows.len() > most_rows as usize {
        return Ok(None);
    }
    let mut totals = Totals::default();
    for row in &rows {
        let source: String = row.get("source")?;
        let key = TotalsKey {
            day: row.get("day")?,
            track: row.get("track")?,
            cause: row.get("cause")?,
            source: (!source.is_empty()).then_some(source),
        };
        totals.0.entry(key).or_default().add(&Sums {
            issued: amounts_in(row, "issued")?,
            spent: amounts_in(row, "spent")?,
        });
    }
    Ok(Some(totals))
}

impl<'c> TotalsRecorder<'c> {
    /// The clock decides the day on which an event counts.
    pub(crate) fn new(clock: &'c DefaultClock) -> Self {
        Self {
            clock,
            totals: Totals::default(),
            is_unbalanced: false,
        }
    }

    pub(crate) fn add(&mut self, event: &Event) {
        self.totals
            .add_event(self.clock.day_at(event.at.into()), event);
    }

    /// Counts all that an erased user held as spent. `record` is `None` if it cannot be read.
    pub(crate) fn write_off(&mut self, record: Option<&Record>, snapshot: &RulesSnapshot) {
        let Some(record) = record else {
            self.is_unbalanced = true;
            return;
        };
        let at = snapshot.moment.now.into();
        let expired = Amounts::points(-snapshot.expired_points(record));
        self.add_without_event(
            at,
            TrackId::DEFAULT,
            EventType::PointsExpired.name(),
            &expired,
        );

        let cause = EventType::Erased.name();
        let wallet = record.wallet.with_freezes(0).plus(&expired);
        self.add_without_event(at, TrackId::DEFAULT, cause, &wallet.negated());
        for (track, track_record) in record.tracks.iter() {
            let freezes = Amounts::freezes(-track_record.freezes);
            self.add_without_event(at, *track, cause, &freezes);
        }
    }

    /// Makes the totals equal to what users hold. `surplus` is by how much they are above it.
    pub(crate) fn balance(&mut self, surplus: &Amounts, at: Timestamp) {
        let never_written_off = surplus.gains();
        let cause = EventType::Erased.name();
        self.add_without_event(at, TrackId::DEFAULT, cause, &never_written_off.negated());
        self.add_without_event(at, TrackId::DEFAULT, CARRIED_FORWARD, &surplus.shortfall());
    }

    fn add_without_event(&mut self, at: Timestamp, track: TrackId, cause: &str, change: &Amounts) {
        let key = TotalsKey {
            day: self.clock.day_at(at),
            track,
            cause: cause.into(),
            source: None,
        };
        self.totals.add(key, change);
    }

    /// Adds a restored user's events. It skips those that this database already counted before it
    /// erased the user.
    pub(crate) async fn add_restored(
        &mut self,
        db: &mut Db<'_>,
        user: &UserId,
        events: &[Event],
    ) -> StoreResult<()> {
        self.is_unbalanced = true;
        if events.is_empty() {
            return Ok(());
        }
        let cut_off = load_cut_off(db, user).await?;
        let erased_at = cut_off.and_then(|cut_off| cut_off.erased_at);
        for event in events {
            if erased_at.is_none_or(|erased_at| written_at(event) > erased_at) {
                self.add(event);
            }
        }
        Ok(())
    }

    pub(crate) async fn store(self, db: &mut Db<'_>) -> StoreResult<()> {
        if self.is_unbalanced {
            note_unbalanced(db).await?;
        }
        // The sum saturates. An overflow would be an error in PostgreSQL, and would stop the ledger
        // for good.
        let add = |column: &str| {
            let most = i64::MAX;
            format!(
                "{column} = CASE WHEN turnover.{column} > {most} - excluded.{column} THEN {most} \
                 ELSE turnover.{column} + excluded.{column} END"
            )
        };
        let mut lines = Vec::new();
        let mut given = Items::default();
        for (key, sums) in &self.totals.0 {
            given.add(&items_given(&key.cause, sums));
            lines.extend(sums.by_good().into_iter().map(|sums| (key, sums)));
        }
        add_to_given(db, &given).await?;
        merge_totals(db, &lines, add).await
    }
}

/// Stores the totals. For one that is already stored, `merge` gives the SQL that sets a column.
pub(super) async fn merge_totals(
    db: &mut Db<'_>,
    totals: &[(&TotalsKey, GoodSums)],
    merge: impl Fn(&str) -> String,
) -> StoreResult<()> {
    let upsert = format!(
        "INSERT INTO turnover {{ROWS}} ON CONFLICT (day, track, cause, source, good) \
         DO UPDATE SET {}, {}",
        merge("issued"),
        merge("spent")
    );
    let rows: Vec<_> = totals.iter().map(|(key, sums)| row(key, sums)).collect();
    db.defer(&upsert, &rows).await
}

fn row<'a>(key: &'a TotalsKey, sums: &'a GoodSums) -> NewRow<'a, 7> {
    [
        ("day", key.day.into()),
        ("track", (&key.track).into()),
        ("cause", key.cause.as_str().into()),
        ("source", key.source.as_deref().unwrap_or_default().into()),
        ("good", sums.good.as_str().into()),
        ("issued", sums.issued.into()),
        ("spent", sums.spent.into()),
    ]
}

fn amounts_in(row: &Row, column: &str) -> StoreResult<Amounts> {
    let amounts = amounts_of(&row.get::<String>("good")?, row.get(column)?);
    amounts.ok_or_else(|| Store::Sql.damaged("the turnover has an unknown good"))
}

/// Returns `None` if there can be no such good.
pub(super) fn amounts_of(good: &str, amount: i64) -> Option<Amounts> {
    Some(match good {
        "points" => Amounts::points(amount),
        "freezes" => Amounts::freezes(amount),
        "cards" => Amounts::cards(amount),
        other => {
            let item = other.strip_prefix("items.")?.parse().ok()?;
            Amounts {
                items: Items::from_iter([(item, amount)]),
                ..Amounts::default()
            }
        }
    })
}
