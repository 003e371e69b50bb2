//! The `daybit` binary. `docs/architecture.md` explains how it works.
//!
//! The modules are listed from the bottom up. Each may import only those listed before it, and
//! `tests/server/imports.rs` checks that.

// Time zones and their offsets.
mod zones;

// Errors, jobs, metrics and secrets.
mod support;

// SQLite and PostgreSQL: connections, transactions and migrations.
mod db;

// The current time, and whether it has jumped.
mod clock;

// The console's open sessions.
mod sessions;
// What staff have typed into the console and not saved.
mod drafts;

// A user as stored, and the change log.
mod records;

// The tracks, the catalog and the days off that are in force.
mod rules;

// The configuration file.
mod config;

// Groups, and who is in them.
mod groups;

// Events, the feed, and the totals of points.
mod ledger;

// The stock of items, and their codes.
mod shop;

// Sends events to other services.
mod webhooks;

// The copy of the recent days in Redis.
mod bitmaps;

// Leaderboards.
mod boards;

// Reminders and lost streaks.
mod notices;

// Reads one user, and is the only way to change one.
mod users;

// How a group's members are doing, and their nudges.
mod group_progress;

// Writes off expired points, and keeps the totals equal to what users hold.
mod books;

// Brings in days from files and other systems, and takes them back.
mod imports;

// Daily users and retention, from the bitmaps.
mod figures;

// Changes of the rules that involve stored users.
mod rule_changes;

// Export and restore.
mod backup;

// Compares the stores, and repairs differences.
mod verify;

// Removes old data and erased users.
mod retention;

// Readiness, and the state that operators watch.
mod health;

// Converts what earlier releases stored.
mod upgrade;

// Builds the components and starts their jobs.
mod app;

// The API and the pages.
mod http;

// The commands.
mod cli;

use std::process::ExitCode;

use clap::Parser;

use crate::support::outgoing;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let Some(folders) = outgoing::folders_to_keep_trusting() {
        #[expect(unsafe_code, reason = "three TLS clients share no other setting")]
        // SAFETY: no other thread has been started.
        unsafe {
            std::env::set_var(outgoing::CERTIFICATE_FOLDERS, folders);
        }
    }
    run()
}

#[tokio::main]
async fn run() -> ExitCode {
    #[expect(
        deprecated,
        reason = "the other provider adds a large C build to every install"
    )]
    let tls = rustls::crypto::ring::default_provider();
    tls.install_default()
        .expect("nothing else has chosen a TLS provider");
    match cli::Cli::parse().run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("daybit: {error:#}");
            ExitCode::FAILURE
        }
    }
}
