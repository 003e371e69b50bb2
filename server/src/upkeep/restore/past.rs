//! A backup over a user whose past was lost with SQL. It brings back their archived months and
//! their old events, and changes nothing that has happened since.

use daybit_shared::{History, Revision, User};

use super::Restoring;
use crate::error::Result;
use crate::store::{Cause, EventId, Record};
use crate::users::Update;

impl Restoring<'_> {
    /// `None` unless the user lacks a past, and this backup is of it.
    pub(super) async fn past_of(&self, stored: &Record) -> Result<Option<Update>> {
        let restorer = self.restorer;
        let Some(gap_until) = restorer.sql.carried(&self.export.user).await?.gap_until else {
            return Ok(None);
        };
        let here = restorer.users.reopen(stored, &stored.user.history).await?;
        let backup = &self.record.user.history;
        let has_older_months = backup.summary().until < stored.forgotten.until;
        if !(has_older_months || self.has_events_before(gap_until)) || !leads_to(backup, &here) {
            return Ok(None);
        }

        let mut update = Update {
            record: stored.followed_by(stored.user.clone()),
            events: self.export.events.clone(),
            cause: Cause::PastRestored {
                upload: self.upload.map(|upload| upload.id.to_string()),
            },
            reopened: None,
            extra_steps: Vec::new(),
        };
        if has_older_months {
            let whole = joined(backup, &here);
            update.record.forgotten = backup.summary();
            update.record.user = User {
                account: stored.user.account.clone(),
                history: whole.clone(),
            };
            update.reopened = Some(whole);
        }
        self.add_past_of_other_tracks(&mut update.record).await?;
        Ok(Some(update))
    }

    async fn add_past_of_other_tracks(&self, record: &mut Record) -> Result<()> {
        let opened = self.restorer.users.opened(record).await?;
        for mut backup in self
            .record
            .each_track()
            .filter(|track| !track.track.is_default())
        {
            if !opened.has_track(backup.track) {
                // It had ended, and only SQL held it. The balances were taken without its freezes.
                backup.user.account.balances.freezes = 0;
                record.take_progress(backup);
                continue;
            }
            let mut here = opened.only(backup.track);
            let past = &backup.user.history;
            if past.summary().until < here.forgotten.until && leads_to(past, &here.user.history) {
                here.user.history = joined(past, &here.user.history);
                here.forgotten = past.summary();
                record.take_progress(here);
            }
        }
        Ok(())
    }

    fn has_events_before(&self, revision: Revision) -> bool {
        let is_older = |id| EventId::revision_in(id).is_none_or(|written| written < revision);
        self.upload.is_some() || self.export.events.iter().any(|event| is_older(&event.id))
    }
}

/// The older months come back as open ones, which the next pass archives.
fn joined(backup: &History, here: &History) -> History {
    let older = backup
        .months()
        .iter()
        .filter(|(month, _)| !here.is_open(*month));
    History::new(backup.summary(), older.chain(here.months()).copied())
}

/// Whether the backup's months add up to what is left of them, and its later days are still known.
fn leads_to(backup: &History, here: &History) -> bool {
    let mut folded = backup.clone();
    folded.fold(here.summary().until);
    let adds_up =
        folded.summary().until > here.summary().until || folded.summary() == here.summary();
    adds_up
        && folded.months().iter().all(|(month, marks)| {
            let now = here.marks(*month);
            marks
                .checked
                .without(now.checked.union(now.revoked))
                .is_empty()
        })
}
