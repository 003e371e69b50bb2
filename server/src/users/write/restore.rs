//! Decides whether an exported user is restored.

use std::collections::HashSet;

use daybit_shared::MonthMarks;
use daybit_shared::wire::UserId;

use super::batch::Batch;
use super::command::{Restored, RestoredUser, UploadedLedger};
use super::draft::Draft;
use super::{Command, Mode};
use crate::db::Db;
use crate::ledger::upload_length;
use crate::records::Record;
use crate::support::error::{Result, require};
use crate::support::store_error::StoreResult;

impl Batch<'_> {
    pub(super) fn restore(
        &mut self,
        db: &mut Db<'_>,
        user: &UserId,
        restored: Box<RestoredUser>,
    ) -> Result<Restored> {
        if let Some(entry) = self.users.get(user) {
            // An unreadable record is a conflict too, so that it is never silently overwritten.
            return Ok(match &entry.record {
                Ok(stored) if is_same_user(stored, &restored.record) => Restored::Already,
                _ => Restored::Conflict,
            });
        }
        let was_erased = self
            .cut_off(user)
            .is_some_and(|cut_off| cut_off.erased_since(&restored.record));
        if was_erased && !restored.include_erased {
            return Ok(Restored::Erased);
        }
        if let Some(UploadedLedger { id, events }) = &restored.upload {
            require!(
                self.complete_uploads.contains(id),
                "upload: parts are missing or overlap, so they do not make the {events} events"
            );
        }
        if restored.mode == Mode::Store {
            let mut draft = Draft::new(self.snapshot, user, None, self.inventory.stock());
            draft.restore(&restored.record);
            let known = self.cut_off(user).map(|cut_off| cut_off.tokens);
            let both = [known, restored.record.tokens_ended].into_iter().flatten();
            if let Some(latest) = both.max_by_key(|tokens| tokens.at) {
                self.set_token_cut_off(&mut draft, latest);
            }
            let entry = self.accept(db, user, draft, None);
            entry.is_restoring = restored.upload.is_some();
            self.restores.push((user.clone(), restored));
        }
        Ok(if was_erased {
            Restored::DespiteErasure
        } else {
            Restored::Now
        })
    }
}

pub(super) async fn complete_uploads(
    db: &mut Db<'_>,
    commands: &[(UserId, Command)],
) -> StoreResult<HashSet<String>> {
    let mut complete = HashSet::new();
    for (user, command) in commands {
        if let Command::Restore(restored) = command
            && let Some(upload) = &restored.upload
            && upload_length(db, &upload.id, user).await? == Some(upload.events)
        {
            complete.insert(upload.id.clone());
        }
    }
    Ok(complete)
}

/// Whether the two records have the same days, settings and balances.
fn is_same_user(one: &Record, other: &Record) -> bool {
    let comparable = |record: &Record, track| {
        let user = record.user_in(track);
        let mut months = user.history.months().to_vec();
        months.retain(|(_, marks)| *marks != MonthMarks::default());
        (months, user.account.settings, user.account.balances)
    };
    let mut tracks = one.track_ids().into_iter().chain(other.track_ids());
    tracks.all(|track| comparable(one, track) == comparable(other, track))
}
