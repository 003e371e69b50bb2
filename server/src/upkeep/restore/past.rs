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
        let backup = &self.user.history;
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
            // They come back as open months, which the next pass archives.
            let older = backup
                .months()
                .iter()
                .filter(|(month, _)| !here.is_open(*month));
            let whole = History::new(backup.summary(), older.chain(here.months()).copied());
            update.record.forgotten = backup.summary();
            update.record.user = User {
                account: stored.user.account.clone(),
                history: whole.clone(),
            };
            update.reopened = Some(whole);
        }
        Ok(Some(update))
    }

    fn has_events_before(&self, revision: Revision) -> bool {
        let is_older = |id| EventId::revision_in(id).is_none_or(|written| written < revision);
        self.upload.is_some() || self.export.events.iter().any(|event| is_older(&event.id))
    }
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
