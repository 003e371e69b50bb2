//! Imports the opening balances in a table.

use anyhow::{Context, ensure};
use daybit_import::{Input, ReadOptions, read_balances};
use daybit_shared::{Amounts, Catalog, TrackId, wire::RejectedOpening};

use super::{answers::until_answered, mode::Mode};
use crate::cli::{client::Client, progress};
use crate::imports::{DayResolver, OpeningTotals, Openings};
use crate::zones::Zones;

/// Opening balances cannot be taken back, so the server tries them all before it stores any.
pub(super) async fn import(
    client: &Client,
    input: &Input,
    mut options: ReadOptions,
    mode: Mode,
) -> anyhow::Result<()> {
    let openings = read(client, input, &mut options).await?;
    describe(&openings);

    let trial = send(&openings, client, Mode::DryRun).await;
    let trial = trial.context("nothing was imported")?;
    if mode.is_dry_run() {
        return report(&trial, mode);
    }
    if trial.rejected > 0 && !options.skips_bad_rows() {
        let refusal = "nothing was imported; to import the rest, pass --skip-bad-rows";
        return report(&trial, Mode::DryRun).context(refusal);
    }
    let totals = send(&openings, client, mode).await;
    let advice = "the import stopped part of the way; run it again, and nobody is paid twice";
    report(&totals.context(advice)?, mode)
}

async fn read(
    client: &Client,
    input: &Input,
    options: &mut ReadOptions,
) -> anyhow::Result<Openings> {
    let catalog: Catalog = client.get("catalog").await?;
    let rules = client.rules(TrackId::DEFAULT).await?;
    let resolver = DayResolver {
        rules: &rules,
        zones: &Zones::load(None)?,
        // Expiry goes by the default zone.
        fallback_zone: Some(Zones::name(&rules.zone)?),
    };
    let (summary, openings) = until_answered(options, async |options| {
        let mut openings = Openings::new()?;
        let summary = read_balances(input, options, &catalog, |row| {
            openings.add(&row, &resolver)
        })?;
        Ok((summary, openings))
    })
    .await?;
    eprintln!("{}", summary.join("\n"));
    Ok(openings)
}

/// Prints the sums, to compare with the books of the old system.
fn describe(openings: &Openings) {
    let Amounts {
        points,
        cards,
        items,
        ..
    } = &openings.sum;
    let items = String::from_iter(items.iter().map(|(id, count)| format!(", {id} {count}")));
    let users = openings.users;
    eprintln!("in the file: users {users}, points {points}, cards {cards}{items}");
    if openings.repeats > 0 {
        eprintln!(
            "rows left out because they repeat another: {}",
            openings.repeats
        );
    }
    if openings.empty > 0 {
        eprintln!(
            "users left out because they hold nothing: {}",
            openings.empty
        );
    }
}

async fn send(openings: &Openings, client: &Client, mode: Mode) -> anyhow::Result<OpeningTotals> {
    let doing = match mode {
        Mode::DryRun => "trying",
        Mode::Store => "importing",
    };
    let bar = progress::bar(doing, openings.users);
    let on_progress = |users| bar.inc(users);
    openings.send(client, mode.is_dry_run(), on_progress).await
}

fn report(totals: &OpeningTotals, mode: Mode) -> anyhow::Result<()> {
    let OpeningTotals {
        added,
        expired_points,
        existing,
        rejected,
        first_rejected,
    } = totals;
    for RejectedOpening { user, code } in first_rejected {
        eprintln!("rejected the balances of {user}: {code}");
    }
    if *expired_points > 0 {
        eprintln!("points that were earned so long ago that they expire at once: {expired_points}");
    }
    if *existing > 0 {
        eprintln!("users who have had opening balances before, and get no more: {existing}");
    }
    let remark = mode.remark();
    println!("added {added}, existing {existing}, rejected {rejected}{remark}");
    ensure!(*rejected == 0, "some users were rejected");
    Ok(())
}
