//! The command line, with a file for each subcommand. Those that are given a `Client` call a
//! running server.

mod archive;
mod backup;
mod check_config;
mod client;
mod demo;
mod export;
mod exported_user;
mod health;
mod import;
mod openapi;
mod reload;
mod rules;
mod sample_activities;
mod sample_days;
mod sample_groups;
mod sample_people;
mod sample_rules;
mod serve;
mod stop;
mod stores;
mod token;
mod transient_errors;
mod verify;

use clap::{Parser, Subcommand};
use daybit_import::progress;

use self::client::Connect;

/// A self-hosted daily check-in and streak service.
#[derive(Parser)]
#[command(version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    connect: Connect,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(Box<serve::Serve>),
    /// Say whether a configuration file can be used, and if not, why
    CheckConfig(check_config::CheckConfig),
    /// Print the OpenAPI document, to generate a client from
    Openapi(openapi::Openapi),
    /// Copy the SQLite database and the secrets to a file, even while the server runs
    Backup(backup::Backup),
    /// Put a backup into an empty data folder
    Restore(backup::Restore),
    /// Export the rules, or apply those of a file
    #[command(subcommand)]
    Rules(rules::Rules),
    /// Bring in days from a table or from another Redis, or restore an export
    Import(Box<import::Import>),
    /// Write every user to standard output
    Export(export::Export),
    /// Remove old months and absent users from Redis now
    Archive,
    /// Compare each user with their ledger and their bitmaps
    Verify(verify::Verify),
    /// Say whether the server can take a check-in. It needs no key
    Health(health::Health),
    /// Print a token for a user
    Token(token::Token),
    /// Fill an empty server with generated users and a year of history
    Demo(demo::Demo),
}

impl Cli {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let client = || self.connect.client();
        match self.command {
            Command::Serve(serve) => serve.run(&self.connect.data_dir).await,
            Command::CheckConfig(check) => check.run(),
            Command::Openapi(openapi) => openapi.run(),
            Command::Backup(backup) => backup.run(&self.connect.data_dir),
            Command::Restore(restore) => restore.run(&self.connect.data_dir),
            Command::Rules(rules) => rules.run(&client()?).await,
            Command::Import(import) => import.run(&client()?).await,
            Command::Export(export) => export.run(&client()?).await,
            Command::Archive => archive::run(&client()?).await,
            Command::Verify(verify) => verify.run(&client()?).await,
            Command::Health(health) => health.run(&self.connect.url).await,
            Command::Demo(demo) => demo.run(&client()?).await,
            Command::Token(token) => token.run(&client()?).await,
        }
    }
}
