//! `daybit token`: prints a token or a login link for a user.

use daybit_shared::wire::UserId;

use super::client::Client;

#[derive(clap::Args)]
pub(super) struct Token {
    user: UserId,
    /// Seconds until it expires [default: a day]
    #[arg(long, value_name = "SECONDS")]
    expires_in: Option<u32>,
    /// Print the link that opens their calendar instead
    #[arg(long)]
    link: bool,
}

impl Token {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let minted = client.token(&self.user, self.expires_in).await?;
        if self.link {
            println!("{}", minted.url);
        } else {
            println!("{}", minted.token);
        }
        Ok(())
    }
}
