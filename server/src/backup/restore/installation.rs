//! Restores what an export holds besides the users and the rules.

use std::mem;

use daybit_shared::wire::{CutOffExport, Event, InstallationRows};
use daybit_shared::{EventDetails, EventType};

use super::{Restorer, parse};
use crate::db::Db;
use crate::groups::{check_group, restore_group};
use crate::ledger::{NewEvent, Origin, Owner, append_events, is_in_feed, restore_totals};
use crate::notices::store_nudge;
use crate::records::{CutOff, CutOffs, IdDigest, load_cut_offs, load_user, store_cut_offs};
use crate::shop::restore_codes;
use crate::support::error::{Error, Result, require};
use crate::support::store_error::StoreResult;
use crate::webhooks::restore_deliveries;

/// Each list is stored in one transaction.
const MOST_ROWS: usize = 1000;
/// PostgreSQL cannot index a much longer text.
const LONGEST_TEXT: usize = 2000;

impl Restorer {
    pub(crate) async fn restore_installation(&self, rows: &InstallationRows) -> Result<()> {
        check(rows)?;
        let cut_offs = rows
            .cut_offs
            .iter()
            .map(read_cut_off)
            .collect::<Result<_>>()?;
        restore_totals(&self.sql, &rows.totals).await?;
        let storing = self.sql.write(async |db| {
            add_cut_offs(db, cut_offs).await?;
            restore_codes(db, &rows.codes).await?;
            for group in &rows.groups {
                restore_group(db, group).await?;
            }
            add_to_feed(db, &rows.erasures).await?;
            add_to_feed(db, &rows.notices).await
        });
        storing.await?;
        let queuing = self
            .sql
            .write(async |db| restore_deliveries(db, &rows.deliveries).await);
        Ok(queuing.await?)
    }
}

fn check(rows: &InstallationRows) -> Result<()> {
    let of_groups = rows.groups.iter().map(|group| 1 + group.members.len());
    let count = rows.cut_offs.len()
        + of_groups.sum::<usize>()
        + rows.erasures.len()
        + rows.notices.len()
        + rows.codes.len()
        + rows.totals.len()
        + rows.deliveries.len();
    require!(
        count <= MOST_ROWS,
        "a request holds at most {MOST_ROWS} rows"
    );
    require!(
        rows.erasures
            .iter()
            .all(|event| event.kind == EventType::Erased),
        "erasures: an event has another type"
    );
    require!(
        rows.notices
            .iter()
            .all(|event| EventType::NOTICES.contains(&event.kind)),
        "notices: an event has another type"
    );
    rows.groups.iter().try_for_each(check_group)?;
    for event in rows.erasures.iter().chain(&rows.notices) {
        parse::check_event(event, &event.user)?;
    }
    let of_totals = rows
        .totals
        .iter()
        .flat_map(|total| [&total.cause, &total.source]);
    let of_deliveries = rows
        .deliveries
        .iter()
        .flat_map(|owed| [&owed.endpoint, &owed.error]);
    for text in of_totals.chain(of_deliveries) {
        require!(
            text.len() <= LONGEST_TEXT && !text.contains('\0'),
            "a text has a NUL character, or more than {LONGEST_TEXT} bytes"
        );
    }
    Ok(())
}

fn read_cut_off(export: &CutOffExport) -> Result<(IdDigest, CutOff)> {
    let digest = IdDigest::parse(&export.digest);
    let digest =
        digest.ok_or_else(|| Error::Invalid("cut_offs: a digest is not one of daybit's".into()))?;
    let cut_off = CutOff {
        tokens: export.tokens_ended.into(),
        erased_at: export.erased_at.map(Into::into),
    };
    Ok((digest, cut_off))
}

/// A cut-off that is here already stays as it is, because a user's record has a copy of it.
async fn add_cut_offs(db: &mut Db<'_>, mut cut_offs: CutOffs) -> StoreResult<()> {
    let known = load_cut_offs(db, &Vec::from_iter(cut_offs.keys().cloned())).await?;
    cut_offs.retain(|user, _| !known.contains_key(user));
    store_cut_offs(db, &cut_offs).await
}

async fn add_to_feed(db: &mut Db<'_>, events: &[Event]) -> StoreResult<()> {
    let mut rows = Vec::new();
    for event in events {
        // A notice would bring back the id of a user who was not restored.
        let is_wanted =
            event.kind == EventType::Erased || load_user(db, &event.user).await?.is_some();
        if !is_wanted || is_in_feed(db, event).await? {
            continue;
        }
        if event.kind == EventType::Nudged {
            // The earlier notices go first, so that the feed keeps its order.
            append_events(db, mem::take(&mut rows)).await?;
            restore_nudge(db, event).await?;
        } else {
            let owner = Owner::FeedOnly(event.user.clone());
            rows.push(NewEvent::new(owner, Origin::Restored, event));
        }
    }
    append_events(db, rows).await
}

/// It is left out if its sender was not restored.
async fn restore_nudge(db: &mut Db<'_>, event: &Event) -> StoreResult<()> {
    if let EventDetails::Nudged { day, from, .. } = event.details()
        && let Ok(sender) = from.parse()
        && load_user(db, &sender).await?.is_some()
    {
        store_nudge(db, &sender, day, event, Origin::Restored).await?;
    }
    Ok(())
}
