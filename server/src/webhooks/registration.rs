//! Matches the configured endpoints with the stored ones, when a server starts.

use super::queue::{Registered, load_registered, mark_removed, register_endpoint, rename_endpoint};
use crate::config::Webhook;
use crate::db::Sql;
use crate::support::store_error::StoreResult;

/// An endpoint whose name or URL has changed keeps its waiting events. A new one gets only the
/// events that are stored after this.
pub(crate) async fn register_endpoints(sql: &Sql, webhooks: &[Webhook]) -> StoreResult<()> {
    sql.write(async |db| {
        let stored = load_registered(db).await?;
        let is_stored = |webhook: &&Webhook| stored.iter().any(|old| old.name == webhook.name());
        let is_configured = |old: &&Registered| webhooks.iter().any(|new| new.name() == old.name);
        let added = Vec::from_iter(webhooks.iter().filter(|webhook| !is_stored(webhook)));
        let mut missing = Vec::from_iter(stored.iter().filter(|old| !is_configured(old)));

        for webhook in &added {
            if let Some(earlier) = earlier_name(webhook, &added, &missing) {
                rename_endpoint(db, earlier, &webhook.name()).await?;
                missing.retain(|old| old.name != earlier);
            }
        }
        for webhook in webhooks {
            register_endpoint(db, webhook).await?;
        }
        for old in missing {
            mark_removed(db, &old.name).await?;
        }
        Ok(())
    })
    .await
}

/// The name under which an added endpoint was stored until now. It is `None` if there is any doubt,
/// because events must not go to the wrong receiver.
fn earlier_name<'s>(
    webhook: &Webhook,
    added: &[&Webhook],
    missing: &[&'s Registered],
) -> Option<&'s str> {
    let unnamed = webhook.default_name();
    if let Some(old) = missing.iter().find(|old| old.name == unnamed) {
        return Some(&old.name);
    }
    let candidates = Vec::from_iter(missing.iter().filter(|old| may_replace(webhook, old)));
    let [old] = candidates[..] else {
        return None;
    };
    let claimants = added.iter().filter(|other| may_replace(other, old));
    (claimants.count() == 1).then_some(&old.name)
}

fn may_replace(webhook: &Webhook, old: &Registered) -> bool {
    let fingerprint = old.fingerprint.as_ref();
    !old.is_removed && fingerprint.is_some_and(|old| webhook.fingerprints().contains(old))
}
