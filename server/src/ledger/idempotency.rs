//! Recognises a repeated request by its idempotency key and a fingerprint of its fields.
//!
//! The ledger stores a key when it stores the request's event, so a restore brings it back too.
//!
//! The strings that are hashed here are part of the stored format. Line breaks and tabs separate
//! their fields, because no text from a caller can contain one.

use std::time::Duration;

use daybit_shared::{Amounts, Day, EventType, Timestamp, TrackId, wire::Event};
use ring::digest::{SHA256, digest};

use super::used_keys::{Digest, UsedKey};
use crate::db::UserNumber;
use crate::rules::RulesSnapshot;

#[derive(Clone)]
pub(crate) struct RequestKey {
    key: String,
    /// A digest of the request. A repeat must match the original in every field.
    pub(crate) fingerprint: Digest,
    /// `None` keeps it for as long as its event.
    kept_for: Option<Duration>,
}

impl RequestKey {
    /// A day can last longer than 24 hours, and a retry may come after it.
    const ACTIVITY_KEPT_FOR: Duration = Duration::from_hours(72);
    /// An activity with `at` is accepted for up to a week, and so is a repeat of it.
    pub(crate) const LATE_ACTIVITY_KEPT_FOR: Duration = Duration::from_hours(8 * 24);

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
            kept_for: None,
        }
    }

    /// Users choose these keys. The suffix stops a user from using up one of the operator's keys.
    pub(crate) fn of_purchase(key: &str, offer: &str) -> Self {
        Self {
            key: format!("{key}\npurchase"),
            fingerprint: short_digest(offer),
            kept_for: None,
        }
    }

    /// Users choose these keys too.
    pub(crate) fn of_streak_repair(key: &str, track: TrackId) -> Self {
        Self {
            key: format!("{key}\nstreak repair"),
            fingerprint: short_digest(&track),
            kept_for: None,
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
            kept_for: Some(match happened_at {
                Some(_) => Self::LATE_ACTIVITY_KEPT_FOR,
                None => Self::ACTIVITY_KEPT_FOR,
            }),
        }
    }

    /// The key of the request that made the event, if it had one.
    fn of_event(event: &Event) -> Option<Self> {
        let mut key = event.key.as_deref()?;
        // Format 1, whose events have no parts, kept a key's quotes as part of the key.
        if event.parts.is_none() {
            key = key
                .strip_prefix('"')
                .and_then(|key| key.strip_suffix('"'))
                .unwrap_or(key);
        }
        let track = event.track.unwrap_or_default();
        let source = event.source.as_deref();
        Some(match event.kind {
            EventType::Bought => Self::of_purchase(key, event.offer.as_deref()?),
            EventType::StreakRepaired => Self::of_streak_repair(key, track),
            EventType::ActivityAdded => {
                let happened_at = event.happened_at.map(Timestamp::from);
                Self::of_activity(key, track, event.amount?, happened_at, source)
            }
            _ => Self::of_adjustment(
                key,
                track,
                &event.amounts(),
                event.reason.as_deref()?,
                source,
            ),
        })
    }

    pub(crate) fn name(&self, UserNumber(user): UserNumber) -> Digest {
        short_digest(&format!("{user} {}", self.key))
    }

    pub(crate) fn used_by(&self, user: UserNumber, at: Timestamp, day: Option<Day>) -> UsedKey {
        UsedKey {
            day,
            name: self.name(user),
            fingerprint: self.fingerprint,
            ends_at: self
                .kept_for
                .map(|time| at.plus_seconds(time.as_secs().cast_signed())),
        }
    }
}

impl UsedKey {
    pub(crate) fn of_event(user: UserNumber, event: &Event) -> Option<Self> {
        Some(RequestKey::of_event(event)?.used_by(user, event.at.into(), event.day))
    }
}

/// Whether a used key is still in force. After a recent jump of the clock, no key counts as
/// expired.
pub(crate) fn is_key_live(key: &UsedKey, snapshot: &RulesSnapshot) -> bool {
    let clock = &snapshot.context.clock;
    key.ends_at
        .is_none_or(|ends_at| ends_at > snapshot.moment.now.into())
        || clock.has_jumped_within(RequestKey::LATE_ACTIVITY_KEPT_FOR)
}

fn short_digest(text: &str) -> Digest {
    let digest = digest(&SHA256, text.as_bytes());
    *digest.as_ref().first_chunk().expect("it has 32 bytes")
}
