//! Recognises a repeated request by its idempotency key and a fingerprint of its fields.
//!
//! The strings that are hashed here are part of the stored format. Line breaks and tabs separate
//! their fields, because no text from a caller can contain one.

use std::time::Duration;

use daybit_shared::{Amounts, Timestamp, TrackId};
use ring::digest::{SHA256, digest};

use super::used_keys::{Digest, UsedKey};
use crate::db::UserNumber;
use crate::rules::RulesSnapshot;

const KEPT_FOR: Duration = Duration::from_hours(24);

pub(crate) struct RequestKey {
    key: String,
    /// A digest of the request. A repeat must match the original in every field.
    pub(crate) fingerprint: Digest,
    kept_for: Duration,
}

impl RequestKey {
    /// An activity can arrive two days late, and a day can last longer than 24 hours.
    pub(crate) const LONGEST_KEPT: Duration = Duration::from_hours(72);

    pub(crate) fn of_adjustment(
        key: &str,
        track: TrackId,
        amounts: &Amounts,
        reason: &str,
        source: Option<&str>,
    ) -> Self {
        let Amounts {
            points,
            freezes,
            cards,
            items,
        } = amounts;
        let mut request = format!("{track} {points} {freezes} {cards} {reason}");
        if let Some(source) = source {
            request += &format!("\n{source}");
        }
        for (item, count) in items.iter() {
            request += &format!("\t{item} {count}");
        }
        Self {
            key: key.into(),
            fingerprint: short_digest(&request),
            kept_for: KEPT_FOR,
        }
    }

    /// Users choose these keys. The suffix stops a user from using up one of the operator's keys.
    pub(crate) fn of_purchase(key: &str, offer: &str) -> Self {
        Self {
            key: format!("{key}\npurchase"),
            fingerprint: short_digest(offer),
            kept_for: KEPT_FOR,
        }
    }

    /// The key includes the track, because one lesson may count in several tracks under the same
    /// id.
    pub(crate) fn of_activity(
        key: &str,
        track: TrackId,
        amount: u32,
        happened_at: Option<Timestamp>,
        source: Option<&str>,
    ) -> Self {
        let seconds = happened_at.map(|at| at.seconds().to_string());
        let request = format!(
            "{amount}\t{}\t{}",
            seconds.unwrap_or_default(),
            source.unwrap_or_default()
        );
        Self {
            key: format!("{key}\nactivity {track}"),
            fingerprint: short_digest(&request),
            kept_for: Self::LONGEST_KEPT,
        }
    }

    pub(crate) fn name(&self, UserNumber(user): UserNumber) -> Digest {
        short_digest(&format!("{user} {}", self.key))
    }

    pub(crate) fn used_by(&self, user: UserNumber, at: Timestamp) -> UsedKey {
        UsedKey {
            name: self.name(user),
            fingerprint: self.fingerprint,
            ends_at: at.plus_seconds(self.kept_for.as_secs().cast_signed()),
        }
    }
}

/// Whether a used key is still in force. After a recent jump of the clock, no key counts as
/// expired.
pub(crate) fn is_key_live(key: &UsedKey, snapshot: &RulesSnapshot) -> bool {
    let clock = &snapshot.context.clock;
    key.ends_at > snapshot.moment.now.into() || clock.has_jumped_within(RequestKey::LONGEST_KEPT)
}

fn short_digest(text: &str) -> Digest {
    let digest = digest(&SHA256, text.as_bytes());
    *digest.as_ref().first_chunk().expect("it has 32 bytes")
}
