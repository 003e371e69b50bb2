//! PostgreSQL as hosts run it: replicated, pooled, and tuned for speed.

use std::sync::Arc;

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
async fn a_drained_event_outlives_a_crash_though_commits_are_set_not_to_wait() {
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

#[tokio::test]
async fn a_pooler_works_in_session_mode_and_is_told_so_in_transaction_mode() {
    let postgres = Postgres::start().await;
    let by_transaction = Pooler::start(&postgres, "transaction").await;
    // The second also meets the statements that the first left behind.
    for more in ["", "&statement-cache-capacity=0"] {
        let refusal = on(&format!("{}{more}", by_transaction.url)).refusal().await;
        assert!(refusal.contains("pool_mode = session"), "{refusal}");
    }

    let by_session = Pooler::start(&postgres, "session").await;
    let daybit = on(&by_session.url).start().await;
    daybit.check_in_many(20).await;
    let reads = (0..20).map(|_| daybit.all_events("/v1/events"));
    assert!(join_all(reads).await.iter().all(|feed| feed.len() == 20));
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
