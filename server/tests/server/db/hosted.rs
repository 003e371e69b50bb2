//! PostgreSQL as hosts run it: replicated, pooled, and tuned for speed.

use std::{convert::Infallible, sync::Arc};

use futures_util::future::join_all;
use nix::sys::signal::Signal;

use crate::harness::*;

fn on(url: &str) -> Setup {
    Setup::bare("").with("DATABASE_URL", url)
}

#[tokio::test]
async fn every_table_has_the_key_that_logical_replication_needs() {
    let postgres = Postgres::start_with(&["wal_level=logical"], &[]).await;
    let database = Arc::new(Database::Postgres(postgres.into()));
    let publish = "CREATE PUBLICATION everything FOR ALL TABLES";
    database.run(publish).await;

    let daybit = Setup::bare("").on_database(&database).start().await;
    daybit.user("42").check_in().await.is(201);
    assert_eq!(daybit.user("42").ledger().await.len(), 1);
    let without_key = "pg_tables WHERE schemaname = 'public' AND NOT EXISTS ( \
        SELECT FROM pg_index WHERE indisprimary AND indrelid = tablename::text::regclass)";
    assert_eq!(database.count(without_key).await, 0);
}

#[tokio::test]
async fn only_an_encoding_that_holds_every_name_is_taken() {
    let database = Database::Postgres(Postgres::start().await.into());
    let in_encoding = async |encoding: &str| {
        let create =
            format!("CREATE DATABASE \"{encoding}\" ENCODING {encoding} TEMPLATE template0");
        database.run(&create).await;
        on(&database.url().replace("postgres?", &format!("{encoding}?")))
    };

    let refusal = in_encoding("LATIN1").await.refusal().await;
    assert!(refusal.contains("encoding is LATIN1"), "{refusal}");

    let daybit = in_encoding("SQL_ASCII").await.start().await;
    daybit.user("签到").check_in().await.is(201);
    let ledger = daybit.user("签到").ledger().await;
    assert_eq!(texts(&ledger, "user"), ["签到"]);
}

#[tokio::test]
async fn an_answered_write_outlives_a_crash_though_commits_are_set_not_to_wait() {
    let settings = ["synchronous_commit=off", "wal_writer_delay=10s"];
    let mut postgres = Postgres::start_with(&settings, &[]).await;
    let daybit = on(&postgres.url()).start().await;
    for user in ["1", "2", "3"] {
        daybit.user(user).check_in().await.is(201);
    }

    postgres.process.stop(Signal::SIGQUIT);
    postgres.come_up().await;
    let database = Database::Postgres(postgres.into());
    assert_eq!(database.count("events").await, 3);
}

/// Each sees that no setting and no lock of daybit's has outlived its transaction. The pooler
/// itself sets the zone and the style of dates.
async fn keep_busy(url: &str) -> Infallible {
    const LEFT_BEHIND: &str = "SELECT CONCAT( \
        (SELECT STRING_AGG(name, ' ') FROM pg_settings \
         WHERE source = 'session' AND name NOT IN ('TimeZone', 'DateStyle')), \
        (SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()))";
    let mut connection = Connection::open(url).await.unwrap();
    loop {
        connection.run("SELECT pg_sleep(0.002)").await.unwrap();
        assert_eq!(connection.text(LEFT_BEHIND).await.unwrap(), "0");
    }
}

#[tokio::test]
async fn servers_start_and_work_through_a_busy_transaction_pooler() {
    let postgres = Postgres::start().await;
    let pooler = Pooler::start(&postgres, "").await;
    let redis = RedisServer::start(&[]).await;
    let start = || on(&pooler.url).with("REDIS_URL", &redis.url()).start();

    let work = async {
        let (mut first, second) = tokio::join!(start(), start());
        for day in days("2026-08-07..2026-08-09") {
            first.restart(NOW).await;
            tokio::join!(first.noon(&day), second.noon(&day));
            tokio::join!(first.check_in_many(50), async {
                second.user("gone").check_in().await.is(201);
                second.user("gone").erase().await.is(204);
            });
        }
        let reads = join_all((0..20).map(|_| second.all_events("/v1/events"))).await;
        assert!(reads.iter().all(|events| events.len() == 3 * (50 + 1)));
        second
            .get("/v1/leaderboard?limit=1")
            .await
            .has(json!({ "entries": [{ "user": "0", "value": 3 }] }));
        second.cli(&["archive"]).await;
        second.cli(&["verify"]).await;
    };
    let others = join_all((0..8).map(|_| keep_busy(&pooler.url)));
    tokio::select! {
        () = work => {}
        _ = others => {}
    }
}

#[tokio::test]
async fn a_pooler_that_loses_prepared_statements_is_refused_with_the_setting_to_change() {
    let postgres = Postgres::start().await;
    let pooler = Pooler::start(&postgres, "max_prepared_statements = 0").await;
    // The second also meets the statements that the first left behind.
    for _ in 0..2 {
        let refusal = on(&pooler.url).refusal().await;
        assert!(refusal.contains("max_prepared_statements"), "{refusal}");
    }
}

/// A plan that is made while the tables are empty is kept when they have grown.
#[tokio::test]
async fn writes_scan_no_table_that_grows_with_the_users() {
    const CROWD: usize = 1000;
    let database = Arc::new(Database::Postgres(Postgres::start().await.into()));
    let setup = Setup::bare("notices.remind_at = '20:00'").on_database(&database);
    let mut daybit = setup.start().await;
    database.run("ANALYZE").await;
    let write = async |id: &str| {
        let user = daybit.user(id);
        user.check_in().await.is(201);
        user.adjust_once("key", json!({ "points": 1 })).await.ok();
        daybit.get("/v1/leaderboard?limit=1").await.is(200);
    };
    for number in 0..10 {
        write(&format!("guest-early-{number}")).await;
    }
    daybit.import_many(CROWD, "2026-08-06").await;
    for number in 0..50 {
        write(&format!("guest-late-{number}")).await;
    }

    // A connection reports its reads when it ends.
    daybit.process.kill();
    let others =
        "pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()";
    until("they have ended", async || {
        database.count(others).await == 0
    })
    .await;
    let most_read = "SELECT relname || ' ' || seq_tup_read FROM pg_stat_user_tables \
                     WHERE relname <> 'installation' ORDER BY seq_tup_read DESC LIMIT 1";
    let most_read = database.text(most_read).await;
    let (_table, rows) = most_read.split_once(' ').unwrap();
    assert!(rows.parse::<usize>().unwrap() < 5 * CROWD, "{most_read}");
}

#[tokio::test]
async fn a_url_that_asks_for_tls_gets_it_or_nothing_and_other_parameters_are_named() {
    let postgres = Postgres::start().await;
    let with_query = |query| on(&postgres.url().replace("sslmode=disable", query));

    let refusal = with_query("ssl=true").refusal().await;
    assert!(refusal.contains("does not support TLS"), "{refusal}");

    let daybit = with_query("ssl=false&schema=private").start().await;
    let log = daybit.process.log();
    assert!(log.contains("is ignored parameter=schema"), "{log}");
    assert!(!log.contains("private"), "{log}");
}

#[tokio::test]
async fn a_missing_certificate_is_named_and_not_waited_for() {
    let url = Postgres::url_at(free_port()).replace("disable", "verify-full&sslrootcert=typo.pem");
    let refusal = on(&url).refusal().await;
    assert!(refusal.contains("the sslrootcert, typo.pem"), "{refusal}");
}

#[tokio::test]
async fn another_programs_tables_are_named_with_the_way_to_a_schema_of_ones_own() {
    let database = Database::Postgres(Postgres::start().await.into());
    for table in ["users", "_sqlx_migrations"] {
        let create = format!("CREATE TABLE {table} AS SELECT 20260101000000 AS version");
        database.run(&create).await;

        let refusal = on(&database.url()).refusal().await;
        assert!(
            refusal.contains(&format!("program's table `{table}`")),
            "{refusal}"
        );
        assert!(
            refusal.contains("options=-csearch_path%3Ddaybit"),
            "{refusal}"
        );
    }

    database.run("CREATE SCHEMA daybit").await;
    let in_schema = database.url() + "&options=-csearch_path%3Ddaybit";
    let daybit = on(&in_schema).start().await;
    daybit.user("42").check_in().await.is(201);
    assert_eq!(database.count("daybit.users").await, 1);
    assert_eq!(database.count("public.users WHERE version > 0").await, 1);
}
