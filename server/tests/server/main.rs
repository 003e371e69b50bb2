//! The real binary, driven from outside, on real Redis and SQL.
//!
//! `DAYBIT_TEST_DATABASE=postgres` gives each test a PostgreSQL instead of SQLite.
//! `DAYBIT_TEST_REDIS` names the Redis program, which is otherwise found on `PATH`.

mod access;
mod archive;
mod bad_input;
mod batches;
mod bitmaps;
mod boosts;
mod calendar;
mod clock;
mod cluster;
mod days_off;
mod erasure;
mod excused_days;
mod explained_events;
mod export;
mod failover;
mod fault_run;
mod fault_run_replicated;
mod faults;
mod feed;
mod figures;
mod finances;
mod format_1;
mod harness;
mod idle;
mod import_files;
mod import_redis;
mod items;
mod late_and_goals;
mod leaderboards;
mod ledger;
mod ledger_size;
mod limits;
mod long_ledgers;
mod manual;
mod moderation;
mod notices;
mod pages;
mod places;
mod prizes;
mod recovery;
mod rewards;
mod rule_changes;
mod sentinel;
mod shared_streaks;
mod shop;
mod start_up;
mod tls;
mod track_upkeep;
mod tracks;
mod user_list;
mod webhook_pace;
mod webhooks;
mod weekly;
