//! `daybit verify`: has the server compare the stores, page by page, and prints the differences.

use std::collections::HashSet;

use anyhow::ensure;
use daybit_shared::wire::{Difference, RepairReport, VerifyReport};
use reqwest::Method;

use super::{client::Client, progress};

#[derive(clap::Args)]
pub(super) struct Verify {
    /// Write Redis again where it differs, carry what a ledger lacks, clear days in the future, and
    /// balance the books
    #[arg(long)]
    repair: bool,
}

impl Verify {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let bar = progress::counter("users compared");
        let mut repaired = HashSet::new();
        let mut differing = HashSet::new();
        let mut are_books_off = false;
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
            let prefix = if self.repair { "mended " } else { "" };
            for difference in page.books {
                bar.suspend(|| println!("{prefix}{difference}"));
                are_books_off = !self.repair;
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
        ensure!(!are_books_off, "the books do not balance");
        Ok(())
    }

    async fn fetch_page(&self, client: &Client, after: Option<&str>) -> anyhow::Result<Page> {
        if self.repair {
            let page: RepairReport = client.page(Method::POST, "repair", after).await?;
            return Ok(Page {
                users: page.users,
                mended: page.mended,
                differences: page.differences,
                books: page.mended_books,
                next: page.next,
            });
        }
        let page: VerifyReport = client.page(Method::GET, "verify", after).await?;
        Ok(Page {
            users: page.users,
            mended: Vec::new(),
            differences: page.differences,
            books: page.books,
            next: page.next,
        })
    }
}

/// A page of a comparison or of a repair.
struct Page {
    users: u64,
    mended: Vec<Difference>,
    differences: Vec<Difference>,
    books: Vec<String>,
    next: Option<String>,
}

/// Masks control characters, because the name of a stray Redis key can contain anything.
fn describe(Difference { user, detail }: &Difference) -> String {
    format!("{}: {detail}", user.replace(char::is_control, "?"))
}
