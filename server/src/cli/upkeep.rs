//! `daybit archive` and `daybit verify`.

use std::collections::HashSet;

use anyhow::ensure;
use daybit_shared::wire::{ArchiveReport, Difference, VerifyReport};
use reqwest::Method;

use super::client::{Client, progress};

pub(super) async fn archive(client: &Client) -> anyhow::Result<()> {
    let (bar, mut total) = (
        progress("users archived", None),
        ArchiveReport {
            next: Some(String::new()),
            ..Default::default()
        },
    );
    while let Some(after) = total.next {
        let page: ArchiveReport = client.page(Method::POST, "archive", &after).await?;
        total = ArchiveReport {
            users: total.users + page.users,
            months_archived: total.months_archived + page.months_archived,
            months_forgotten: total.months_forgotten + page.months_forgotten,
            events_forgotten: total.events_forgotten + page.events_forgotten,
            users_left: total.users_left + page.users_left,
            next: page.next,
        };
        bar.set_position(total.users);
    }
    drop(bar);
    let ArchiveReport {
        users,
        months_archived,
        months_forgotten,
        events_forgotten,
        users_left,
        ..
    } = total;
    println!(
        "archived {months_archived} months of {users} users; forgot {months_forgotten} months and {events_forgotten} events"
    );
    println!("{users_left} users left");
    ensure!(
        users_left == 0,
        "some users were being written to, or could not be read; run it again"
    );
    Ok(())
}

pub(super) async fn verify(client: &Client) -> anyhow::Result<()> {
    let (bar, mut next, mut differing) = (
        progress("users compared", None),
        Some(String::new()),
        HashSet::new(),
    );
    while let Some(after) = next {
        let page: VerifyReport = client.page(Method::GET, "verify", &after).await?;
        for Difference { user, detail } in page.differences {
            // A stray key's name can hold anything.
            bar.suspend(|| println!("{}: {detail}", user.replace(char::is_control, "?")));
            differing.insert(user);
        }
        bar.inc(page.users);
        next = page.next;
    }
    bar.finish_and_clear();
    println!(
        "compared {} users; {} differ",
        bar.position(),
        differing.len()
    );
    ensure!(differing.is_empty(), "the stores disagree");
    Ok(())
}
