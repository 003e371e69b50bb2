//! Looks up the writes that undos are about, for showing them.

use std::collections::HashSet;

use daybit_shared::wire::UserId;
use daybit_shared::{Event, EventDetails, Timestamp};

use super::Ledger;
use super::reader::visit_events;
use crate::support::store_error::StoreResult;

impl Ledger {
    /// Returns the ids of the user's writes that have been undone since this time.
    pub(crate) async fn undone_since(
        &self,
        user: &UserId,
        since: Timestamp,
    ) -> StoreResult<HashSet<String>> {
        let mut ids = HashSet::new();
        visit_events(&self.sql, user, Some(since), |event| {
            if let EventDetails::Undone { undoes, .. } = event.details {
                ids.insert(undoes);
            }
        })
        .await?;
        Ok(ids)
    }

    /// Returns them oldest first.
    pub(crate) async fn events_with_ids(
        &self,
        user: &UserId,
        ids: &HashSet<&str>,
    ) -> StoreResult<Vec<Event>> {
        let mut found = Vec::new();
        visit_events(&self.sql, user, None, |event| {
            if ids.contains(event.id.as_str()) {
                found.push(event);
            }
        })
        .await?;
        Ok(found)
    }
}
