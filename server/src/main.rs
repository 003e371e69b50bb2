//! The `daybit` binary. `docs/architecture.md` is the map.

mod actor;
mod app;
mod boards;
mod cache;
mod cli;
mod clock;
mod config;
mod data_dir;
mod error;
mod export_json;
mod figures;
mod horizons;
mod http;
mod jobs;
mod ledger;
mod metrics;
mod monitor;
mod notices;
mod outgoing;
mod readiness;
mod rule_editor;
mod rules;
mod secrets;
mod sessions;
mod spreadsheet;
mod store;
mod upgrade;
mod upkeep;
mod users;
mod webhooks;
mod zones;

use std::process::ExitCode;

use clap::Parser;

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
