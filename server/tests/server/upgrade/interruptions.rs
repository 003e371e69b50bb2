//! The upgrade goes on from wherever it was cut off.

use super::files::Format;
use super::sample::{self, Sample};
use super::{compare, crowd};
use crate::harness::*;

/// Kills the server as soon as it logs each of the lines, and starts it again.
async fn kill_at_each(daybit: &mut Daybit, lines: &[&str]) {
    for line in lines {
        // A kill may come late, and the next start then has less to say.
        until(line, async || {
            assert!(daybit.process.exit_status().is_none(), "daybit exited");
            daybit.process.log().contains(line) || daybit.is_ready().await
        })
        .await;
        daybit.process.respawn();
    }
    sample::settle(daybit).await;
}

#[tokio::test]
async fn the_samples_survive_a_kill_at_each_step() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        let mut daybit = sample.setup().spawn();
        let lines = [
            "upgrading to format 3",
            "taking in the outbox",
            "converting users",
            "building the indexes",
        ];
        kill_at_each(&mut daybit, &lines).await;
        compare::all_reads(&daybit, &sample.answers).await;
        compare::writes(&daybit, &sample.answers).await;
    }
}

#[tokio::test]
async fn a_crowd_survives_kills_and_its_progress_is_logged() {
    const SIZE: usize = 4100;
    let sample = Sample::load(Format::Two).await;
    crowd::join(&sample, SIZE).await;
    let mut daybit = sample.setup_without_webhooks().spawn();
    kill_at_each(&mut daybit, &["converting users", "old keys"]).await;

    let log = daybit.process.log();
    let line = log.lines().find(|line| line.contains("converting users"));
    assert!(line.unwrap().contains("2000"), "{log}");
    let users = sample.database.count("users").await as usize;
    assert_eq!(users, SIZE + sample.answers.users().len());

    let months = "/months?from=2026-02&to=2026-03";
    let wanted = daybit.user(crowd::MODEL).get(months).await.ok();
    for member in (0..SIZE).step_by(100).chain([SIZE - 1]) {
        let found = daybit.user(&crowd::id(member)).get(months).await.ok();
        assert_eq!(found["months"], wanted["months"]);
    }
    assert!(wanted["months"].is_array());
    compare::ledgers(&daybit, &sample.answers).await;
    daybit.cli(&["verify"]).await;
}

/// A kill lands anywhere. These failures come at places where much is half done.
#[tokio::test]
async fn a_start_that_fails_halfway_is_finished_by_the_next() {
    let cases = [
        (Format::One, "DELETE ON events"),
        (Format::One, "INSERT ON tombstones"),
        (Format::Two, "INSERT ON tombstones"),
        (Format::Two, "DELETE ON uploads"),
    ];
    for (format, change) in cases {
        let sample = Sample::load(format).await;
        let trigger = format!("CREATE TRIGGER hold BEFORE {change} FOR EACH ROW");
        let (hold, release) = match *sample.database {
            Database::Sqlite(_) => (
                format!("{trigger} BEGIN SELECT RAISE(ABORT, 'held'); END"),
                "DROP TRIGGER hold",
            ),
            Database::Postgres(_) => (
                format!(
                    "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql \
                     AS 'BEGIN RAISE ''held''; END'; {trigger} EXECUTE FUNCTION hold()"
                ),
                "DROP FUNCTION hold CASCADE",
            ),
        };
        sample.database.run(&hold).await;
        let refusal = sample.setup().refusal().await;
        assert!(refusal.contains("held"), "{refusal}");

        sample.database.run(release).await;
        compare::all_reads(&sample.serve().await, &sample.answers).await;
    }
}

#[tokio::test]
async fn a_long_ledger_of_format_1_survives_a_kill_and_keeps_its_order() {
    const COPIES: usize = 11_000;
    let sample = Sample::load(Format::One).await;
    // That event changes no balance, so the ledger still adds up.
    let copy = format!(
        "WITH RECURSIVE copies (number) AS \
         (SELECT 1 UNION ALL SELECT number + 1 FROM copies WHERE number < {COPIES}) \
         INSERT INTO events SELECT 100 + number, 'copy_' || number, user_id, revision, kind, at, \
         points, freezes, cards, restored, replace(body, id, 'copy_' || number) \
         FROM copies, events WHERE position = 37; \
         UPDATE installation SET last_position = 100 + {COPIES}"
    );
    sample.database.run(&copy).await;
    let mut daybit = sample.setup_without_webhooks().spawn();
    kill_at_each(&mut daybit, &["converting events"]).await;

    let mut ids = texts(&daybit.user("traveller").ledger().await, "id");
    ids.retain(|id| id.starts_with("copy_"));
    assert!(
        ids.into_iter()
            .eq((1..=COPIES).map(|number| format!("copy_{number}")))
    );
    compare::reads(&daybit, &sample.answers).await;
    daybit.cli(&["verify"]).await;
}
