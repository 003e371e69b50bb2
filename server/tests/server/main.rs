//! The real binary, driven from outside, on real Redis and SQL. The folders follow those of
//! `server/src`.
//!
//! `DAYBIT_TEST_DATABASE=postgres` gives each test a PostgreSQL instead of SQLite.
//! `DAYBIT_TEST_REDIS` names the Redis program, which is otherwise found on `PATH`.
//!
//! The tests whose names start with `any_redis_` also run on each supported version of Redis.
//! Between them they must use every script and command that daybit sends.

mod backup;
mod bitmaps;
mod boards;
mod books;
mod cli;
mod clock;
mod db;
mod fault_run;
mod figures;
mod groups;
mod harness;
mod http;
mod imports;
mod ledger;
mod manual;
mod notices;
mod retention;
mod rule_changes;
mod rules;
mod shop;
mod upgrade;
mod users;
mod webhooks;
