//! The `daybit` binary. `docs/architecture.md` is the map.

mod app;
mod backup;
mod bitmaps;
mod boards;
mod cli;
mod clock;
mod config;
mod db;
mod figures;
mod health;
mod http;
mod ledger;
mod notices;
mod records;
mod retention;
mod rule_changes;
mod rules;
mod sessions;
mod support;
mod upgrade;
mod users;
mod verify;
mod webhooks;
mod zones;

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
