//! A ledger that is too long for one request comes ahead of its user, in parts.

use daybit_shared::wire::{Restore, RestoreEvents, Upload, UserId};

use super::{Restorer, invalid_user, parse};
use crate::error::{Result, require};
use crate::users::Mode;

impl Restorer {
    pub(crate) async fn receive_part(&self, part: &RestoreEvents) -> Result<()> {
        for event in &part.events {
            parse::check_event(event, &part.user)
                .map_err(|error| invalid_user(&part.user, error))?;
        }
        if Mode::of_request(part.dry_run) == Mode::Store {
            self.sql
                .store_upload_part(&part.upload, &part.user, part.first, &part.events)
                .await?;
        }
        Ok(())
    }

    pub(super) async fn require_whole(&self, upload: &Upload, user: &UserId) -> Result<()> {
        let expected = upload.events;
        let found = self.sql.upload_length(&upload.id, user).await?;
        require!(
            found == Some(expected),
            "upload: parts are missing or overlap, so they do not make the {expected} events"
        );
        Ok(())
    }
}

/// The request's upload, and the user whom it is for.
pub(super) fn upload_of(request: &Restore) -> Result<Option<(&Upload, &UserId)>> {
    let Some(upload) = &request.upload else {
        return Ok(None);
    };
    require!(
        request.users.len() == 1 && request.users[0].events.is_empty(),
        "with `upload`, `users` must be one user whose `events` is empty"
    );
    Ok(Some((upload, &request.users[0].user)))
}
