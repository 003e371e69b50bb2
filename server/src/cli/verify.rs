//! `daybit verify`.

use std::collections::HashSet;

use anyhow::ensure;
use daybit_shared::wire::{Difference, VerifyReport};
use reqwest::Method;

use super::{client::Client, progress};

pub(super) async fn run(client: &Client) -> anyhow::Result<()> {
    let bar = progress::counter("users compared");
    let mut differing = HashSet::new();
    let mut after = None;
    loop {
        let page: VerifyReport = client.page(Method::GET, "verify", after.as_deref()).await?;
        for Difference { user, detail } in page.differences {
            // A stray key's name can hold anything.
            let printable = user.replace(char::is_control, "?");
            bar.suspend(|| println!("{printable}: {detail}"));
            differing.insert(user);
        }
        bar.inc(page.users);
        after = page.next;
        if after.is_none() {
            break;
        }
    }
    let compared = bar.position();
    bar.finish_and_clear();

    println!("compared {compared} users; {} differ", differing.len());
    ensure!(differing.is_empty(), "the stores disagree");
    Ok(())
}
