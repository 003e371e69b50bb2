//! `daybit verify`: has the server compare the stores, page by page, and prints the differences.

use std::collections::HashSet;

use anyhow::ensure;
use daybit_shared::wire::{Difference, RepairReport, VerifyReport};
use reqwest::Method;

use super::{client::Client, progress};

#[derive(clap::Args)]
pub(super) struct Verify {
    /// Write Redis again where it differs, carry what a ledger lacks, and clear days in the future
    #[arg(long)]
    repair: bool,
}

impl Verify {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let bar = progress::counter("users compared");
        let mut repaired = HashSet::new();
        let mut differing = HashSet::new();
        let mut after = None;
        loop {
            let page = self.fetch_page(client, after.as_deref()).await?;
            for difference in page.mended {
                bar.suspend(|| println!("mended {}", describe(&difference)));
                repaired.insert(difference.user);
            }
            for difference in page.differences {
                bar.suspend(|| println!("{}", describe(&difference)));
                differing.insert(difference.user);
            }
            bar.inc(page.users);
            after = page.next;
            if after.is_none() {
                break;
            }
        }
        let compared = bar.position();
        bar.finish_and_clear();

        if self.repair {
            println!("mended {}", repaired.len());
        }
        println!("compared {compared} users; {} differ", differing.len());
        ensure!(differing.is_empty(), "the stores disagree");
        Ok(())
    }

    async fn fetch_page(
        &self,
        client: &Client,
        after: Option<&str>,
    ) -> anyhow::Result<RepairReport> {
        if self.repair {
            return client.page(Method::POST, "repair", after).await;
        }
        let page: VerifyReport = client.page(Method::GET, "verify", after).await?;
        Ok(RepairReport {
            users: page.users,
            mended: Vec::new(),
            differences: page.differences,
            next: page.next,
        })
    }
}

/// Masks control characters, because the name of a stray Redis key can contain anything.
fn describe(Difference { user, detail }: &Difference) -> String {
    format!("{}: {detail}", user.replace(char::is_control, "?"))
}
