//! The commands. All but `serve` are clients of a running server.

mod client;
mod demo;
mod export;
mod import;
mod serve;
mod upkeep;

use clap::{Parser, Subcommand};
use daybit_shared::wire::UserId;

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
    Serve(serve::Serve),
    /// Bring in days from a CSV or TSV file or from another Redis, or restore an export
    Import(import::Import),
    /// Write every user to standard output
    Export(export::Export),
    /// Move old months from Redis to SQL now
    Archive,
    /// Compare bitmaps, summaries, archive and ledger
    Verify,
    /// Print a token for a user
    Token {
        user: UserId,
        /// Seconds until it expires [default: a day]
        #[arg(long, value_name = "SECONDS")]
        expires_in: Option<u32>,
        /// Print the link that opens their calendar instead
        #[arg(long)]
        link: bool,
    },
    /// Fill an empty server with generated users and a year of history
    Demo(demo::Demo),
}

impl Cli {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let client = || self.connect.client();
        match self.command {
            Command::Serve(serve) => serve.run(&self.connect.data_dir).await,
            Command::Import(import) => import.run(&client()?).await,
            Command::Export(export) => export.run(&client()?).await,
            Command::Archive => upkeep::archive(&client()?).await,
            Command::Verify => upkeep::verify(&client()?).await,
            Command::Demo(demo) => demo.run(&client()?).await,
            Command::Token {
                user,
                expires_in,
                link,
            } => {
                let minted = client()?.token(&user, expires_in).await?;
                println!("{}", if link { minted.url } else { minted.token });
                Ok(())
            }
        }
    }
}
