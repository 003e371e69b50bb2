//! What Redis remembers of an idempotency key, and how that is found again in the ledger.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::Amounts;
use daybit_shared::wire::{Event, UserId};
use ring::digest::{SHA256, digest};

use super::{Note, Users};
use crate::clock::RealTime;
use crate::store::redis::RememberedRequest;
use crate::store::{Incarnation, Position, StoreResult};

const KEPT_FOR: Duration = Duration::from_hours(24);
const EVENTS_PER_PAGE: u32 = 1000;

impl Users {
    /// The fingerprint of the request that has used this key, if one has.
    pub(super) async fn earlier_request(
        &self,
        user: &UserId,
        incarnation: Incarnation,
        name: &str,
    ) -> StoreResult<Option<Vec<u8>>> {
        let in_redis = self.redis.remembered(user, name).await?;
        // Redis drops keys by its clock, so a leap may have ended them all.
        if in_redis.is_some() || self.clock.time_without_leap(KEPT_FOR).is_none() {
            return Ok(in_redis);
        }
        let adjustments = self.recent_adjustments(user).await?;
        let mut requests = adjustments
            .iter()
            .filter_map(|event| remembered_as(incarnation, event));
        let earlier = requests.find(|request| request.name == name);
        Ok(earlier.map(|request| request.fingerprint))
    }

    /// Those whose keys still count, as far as they have reached SQL.
    pub(crate) async fn recent_adjustments(&self, user: &UserId) -> StoreResult<Vec<Event>> {
        let mut since = keys_kept_since();
        if let Some(unleapt) = self.clock.time_without_leap(KEPT_FOR) {
            since = since.min(unleapt - KEPT_FOR);
        }
        let mut adjustments = Vec::new();
        let mut after = Position::START;
        loop {
            let page = self
                .sql
                .adjustments_since(Some(user), since, after, EVENTS_PER_PAGE)
                .await?;
            let is_full = page.len() == EVENTS_PER_PAGE as usize;
            for event in page {
                after = event.position;
                adjustments.push(event.item);
            }
            if !is_full {
                return Ok(adjustments);
            }
        }
    }
}

/// A key that was used before this may be used again.
pub(crate) fn keys_kept_since() -> RealTime {
    RealTime::now() - KEPT_FOR
}

/// What the adjustment's commit left in Redis. `None` for an event with no key.
pub(crate) fn remembered_as(incarnation: Incarnation, event: &Event) -> Option<RememberedRequest> {
    let request = KeyedRequest {
        key: event.key.as_deref()?,
        amounts: &event.amounts(),
        reason: event.reason.as_deref()?,
        source: event.source.as_deref(),
    };
    Some(request.remembered(incarnation))
}

/// An adjustment. A repeat of its key has to agree with it in every field.
#[derive(Clone, Copy)]
pub(super) struct KeyedRequest<'a> {
    pub(super) key: &'a str,
    pub(super) amounts: &'a Amounts,
    pub(super) reason: &'a str,
    pub(super) source: Option<&'a str>,
}

impl<'a> KeyedRequest<'a> {
    pub(super) fn note(self) -> Note<'a> {
        Note {
            source: self.source,
            reason: Some(self.reason),
            key: Some(self.key),
        }
    }

    /// The texts that are digested here are part of the stored format.
    pub(super) fn remembered(self, incarnation: Incarnation) -> RememberedRequest {
        let Amounts {
            points,
            freezes,
            cards,
            items,
        } = self.amounts;
        let mut body = format!("{points} {freezes} {cards} {}", self.reason);
        if let Some(source) = self.source {
            // No reason holds a line break, so none can pass for a source.
            body.push('\n');
            body.push_str(source);
        }
        for (item, count) in items.iter() {
            // Nor does a reason or a source hold a tab.
            body.push_str(&format!("\t{item} {count}"));
        }
        let name = short_digest(&format!("{incarnation} {}", self.key));
        RememberedRequest {
            name: URL_SAFE_NO_PAD.encode(name),
            fingerprint: short_digest(&body),
        }
    }
}

fn short_digest(text: &str) -> Vec<u8> {
    digest(&SHA256, text.as_bytes()).as_ref()[..16].into()
}
