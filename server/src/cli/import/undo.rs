//! `daybit import --undo`.

use anyhow::ensure;
use daybit_shared::wire::{ImportId, UndoImport, UndoImportReport};

use super::mode::Mode;
use crate::cli::{client::Client, progress};

pub(super) async fn undo(client: &Client, id: ImportId, mode: Mode) -> anyhow::Result<()> {
    let mut request = UndoImport {
        id,
        after: None,
        dry_run: Some(mode.is_dry_run()),
    };
    let bar = progress::counter("days removed");
    let mut totals = UndoImportReport::default();
    loop {
        let page: UndoImportReport = client.post("import/undo", &request).await?;
        bar.inc(page.removed);
        request.after = totals.add(page);
        if request.after.is_none() {
            break;
        }
    }
    drop(bar);
    ensure!(totals.added > 0, "no import with that id has added a day");
    let (removed, left) = (totals.removed, totals.left());
    let remark = if mode.is_dry_run() {
        " (dry run: nothing was removed)"
    } else {
        ""
    };
    println!("removed {removed}, already changed {left}{remark}");
    Ok(())
}
