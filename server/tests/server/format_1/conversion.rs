//! Watches the conversion of old events, and holds it back.

use serde::Deserialize;

use crate::harness::{Api, Database, until};

/// What `/v1/operations` reports while there is work left.
#[derive(Debug, Deserialize)]
pub(crate) struct WorkLeft {
    pub(crate) events_left: usize,
    pub(crate) users_left: usize,
}

pub(crate) async fn work_left(daybit: &Api) -> Option<WorkLeft> {
    let operations = daybit.get("/v1/operations").await.ok();
    let upgrade = operations.get("upgrade").expect("`upgrade` is left out");
    Option::deserialize(upgrade).unwrap()
}

pub(crate) async fn finished(daybit: &Api) {
    until("the upgrade is done", async || {
        work_left(daybit).await.is_none()
    })
    .await;
}

/// Waits until at most so many events are left, which must be before the end.
pub(crate) async fn down_to(daybit: &Api, events: usize) {
    until("the upgrade goes on", async || {
        let left = work_left(daybit).await.expect("the upgrade is over");
        left.events_left <= events
    })
    .await;
}

/// Fails each transaction that takes the event at `position` out of format 1's table. So the
/// conversion stops short of it, while every other write goes on.
///
/// No server may have run on the sample yet. The trigger follows the table when it is renamed.
pub(crate) async fn hold_at(database: &Database, position: usize) {
    let trigger = format!(
        "CREATE TRIGGER hold BEFORE DELETE ON events FOR EACH ROW WHEN (old.position = {position})"
    );
    let statements = match database {
        Database::Sqlite(_) => format!("{trigger} BEGIN SELECT RAISE(ABORT, 'held'); END"),
        Database::Postgres(_) => format!(
            "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql \
             AS 'BEGIN RAISE ''held''; END'; \
             {trigger} EXECUTE FUNCTION hold()"
        ),
    };
    database.run(&statements).await;
}

pub(crate) fn release_statement(database: &Database) -> &'static str {
    match database {
        Database::Sqlite(_) => "DROP TRIGGER hold",
        Database::Postgres(_) => "DROP FUNCTION hold CASCADE",
    }
}

pub(crate) async fn release(database: &Database) {
    let statement = release_statement(database);
    // A busy server can keep SQLite's lock for longer than one try waits.
    until("the hold is lifted", async || {
        database.try_run(statement).await.is_ok()
    })
    .await;
}
