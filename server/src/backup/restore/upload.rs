//! Receives a ledger that is too long for one request. It arrives in parts, before its user.

use daybit_shared::wire::{Restore, RestoreEvents, Upload, UserExport};

use super::{Restorer, invalid_user, parse};
use crate::ledger::{EVENTS_PER_PART, store_upload};
use crate::support::error::{Result, require};
use crate::users::{Mode, UploadedLedger};

impl Restorer {
    pub(crate) async fn receive_part(&self, part: &RestoreEvents) -> Result<()> {
        for event in &part.events {
            parse::check_event(event, &part.user)
                .map_err(|error| invalid_user(&part.user, error))?;
        }
        if Mode::of_request(part.dry_run) == Mode::Store {
            store_upload(
                &self.sql,
                &part.upload,
                &part.user,
                part.first,
                &part.events,
            )
            .await?;
        }
        Ok(())
    }

    /// Returns the upload that holds the user's ledger, and makes one for a long ledger that came
    /// inline. Returns `None` if the ledger is short enough to be stored with the user.
    pub(super) async fn upload_for(
        &self,
        export: &UserExport,
        sent: Option<&Upload>,
    ) -> Result<Option<UploadedLedger>> {
        if let Some(Upload { id, events }) = sent {
            return Ok(Some(UploadedLedger {
                id: id.to_string(),
                events: *events,
            }));
        }
        if export.events.len() <= EVENTS_PER_PART {
            return Ok(None);
        }
        let id = format!("{:032x}", rand::random::<u128>());
        store_upload(&self.sql, &id, &export.user, 0, &export.events).await?;
        let events = export.events.len() as u64;
        Ok(Some(UploadedLedger { id, events }))
    }
}

pub(super) fn check_upload(request: &Restore) -> Result<()> {
    let is_one_bare_user = matches!(&request.users[..], [user] if user.events.is_empty());
    require!(
        request.upload.is_none() || is_one_bare_user,
        "with `upload`, `users` must be one user whose `events` is empty"
    );
    Ok(())
}
