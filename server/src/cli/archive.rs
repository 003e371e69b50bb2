//! `daybit archive`: has the server run an archive pass, page by page.

use anyhow::ensure;
use daybit_shared::wire::ArchiveReport;
use reqwest::Method;

use super::{client::Client, progress};

pub(super) async fn run(client: &Client) -> anyhow::Result<()> {
    let bar = progress::counter("users archived");
    let mut total = ArchiveReport::default();
    let mut after = None;
    loop {
        let page: ArchiveReport = client
            .page(Method::POST, "archive", after.as_deref())
            .await?;
        total.users += page.users;
        total.months_archived += page.months_archived;
        total.months_forgotten += page.months_forgotten;
        total.events_forgotten += page.events_forgotten;
        total.users_left += page.users_left;
        bar.inc(page.users);
        after = page.next;
        if after.is_none() {
            break;
        }
    }
    bar.finish_and_clear();

    println!(
        "archived {} months of {} users; forgot {} months and {} events",
        total.months_archived, total.users, total.months_forgotten, total.events_forgotten
    );
    println!("{} users left", total.users_left);
    ensure!(
        total.users_left == 0,
        "some users were being written to, or could not be read; run it again"
    );
    Ok(())
}
