//! What Redis remembers of an idempotency key, and how that is found again in the ledger.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Amounts, ChangeKind, Timestamp, TrackId};
use ring::digest::{SHA256, digest};

use super::{Note, Users};
use crate::actor::Actor;
use crate::clock::RealTime;
use crate::store::redis::{Fingerprint, RememberedRequest};
use crate::store::{EventId, Incarnation, Position, StoreResult};

const KEPT_FOR: Duration = Duration::from_hours(24);
/// An activity can be two days late, and a day can last longer than 24 hours.
const ACTIVITY_KEPT_FOR: Duration = Duration::from_hours(72);
const EVENTS_PER_PAGE: u32 = 1000;

impl Users {
    /// The fingerprint of the request that has used this key, if one has. `name` is the key's
    /// stored name.
    pub(super) async fn earlier_request(
        &self,
        user: &UserId,
        incarnation: Incarnation,
        request: KeyedRequest<'_>,
        name: &str,
    ) -> StoreResult<Option<Fingerprint>> {
        let now = self.clock.now();
        let old_name = request.name_with_quotes(incarnation);
        let mut names = vec![name];
        names.extend(old_name.as_deref());
        let stored = self.redis.stored_request(user, &names).await?;
        if self.clock.time_without_leap(ACTIVITY_KEPT_FOR).is_none() {
            let live = stored.filter(|stored| stored.ends_at.is_none_or(|end| now < end));
            return Ok(live.map(|stored| stored.fingerprint));
        }
        // After a leap no key has ended, and one may have been deleted as if it had.
        if let Some(stored) = stored {
            return Ok(Some(stored.fingerprint));
        }
        let events = self.recent_keyed_events(user).await?;
        let mut requests = events
            .iter()
            .filter_map(|event| remembered_as(incarnation, event));
        let earlier = requests.find(|request| request.name == name);
        Ok(earlier.map(|request| request.fingerprint))
    }

    /// The events whose keys still count, as far as they have reached SQL.
    pub(crate) async fn recent_keyed_events(&self, user: &UserId) -> StoreResult<Vec<Event>> {
        let unleapt = self.clock.time_without_leap(ACTIVITY_KEPT_FOR);
        let now = unleapt.map_or(RealTime::now(), |unleapt| unleapt.min(RealTime::now()));
        let since = now - ACTIVITY_KEPT_FOR;
        let mut events = Vec::new();
        let mut after = Position::START;
        loop {
            let page = self
                .sql
                .keyed_events_since(Some(user), since, after, EVENTS_PER_PAGE)
                .await?;
            let is_full = page.len() == EVENTS_PER_PAGE as usize;
            for event in page {
                after = event.position;
                if has_live_key(&event.item, now) {
                    events.push(event.item);
                }
            }
            if !is_full {
                return Ok(events);
            }
        }
    }
}

/// Any key that was used before this may be used again.
pub(crate) fn keys_kept_since() -> RealTime {
    RealTime::now() - ACTIVITY_KEPT_FOR
}

/// Whether the event's key may not be used again yet.
pub(crate) fn has_live_key(event: &Event, now: RealTime) -> bool {
    let Some(written) = EventId::revision_in(&event.id) else {
        return false;
    };
    now < RealTime::from_unix_millis(written.get()) + kept_for(event.kind)
}

fn kept_for(kind: ChangeKind) -> Duration {
    match kind {
        ChangeKind::ActivityAdded => ACTIVITY_KEPT_FOR,
        _ => KEPT_FOR,
    }
}

/// What the event's commit left in Redis. `None` for an event with no key.
pub(crate) fn remembered_as(incarnation: Incarnation, event: &Event) -> Option<RememberedRequest> {
    let key = event.key.as_deref()?;
    let track = event.track.unwrap_or_default();
    let source = event.source.as_deref();
    let request = match event.kind {
        ChangeKind::Bought => KeyedRequest::Purchase {
            key,
            offer: event.offer.as_deref()?,
        },
        ChangeKind::ActivityAdded => KeyedRequest::Activity {
            key,
            track,
            amount: event.amount?,
            happened_at: event.happened_at.map(Timestamp::from),
            source,
        },
        _ => KeyedRequest::Adjustment {
            key,
            track,
            amounts: &event.amounts(),
            reason: event.reason.as_deref()?,
            source,
        },
    };
    Some(request.remembered(incarnation, event.at.into()))
}

/// A repeat of its key has to agree with it in every field.
#[derive(Clone, Copy)]
pub(super) enum KeyedRequest<'a> {
    Adjustment {
        key: &'a str,
        track: TrackId,
        amounts: &'a Amounts,
        reason: &'a str,
        source: Option<&'a str>,
    },
    Purchase {
        key: &'a str,
        offer: &'a str,
    },
    Activity {
        key: &'a str,
        track: TrackId,
        amount: u32,
        happened_at: Option<Timestamp>,
        source: Option<&'a str>,
    },
}

impl<'a> KeyedRequest<'a> {
    pub(super) fn note(self, actor: Actor) -> Note<'a> {
        match self {
            Self::Adjustment {
                key,
                reason,
                source,
                ..
            } => Note {
                actor,
                source,
                reason: Some(reason),
                key: Some(key),
                happened_at: None,
            },
            Self::Purchase { key, .. } => Note {
                key: Some(key),
                ..Note::by(actor)
            },
            Self::Activity {
                key,
                happened_at,
                source,
                ..
            } => Note {
                actor,
                source,
                reason: None,
                key: Some(key),
                happened_at,
            },
        }
    }

    /// The texts that are digested here are part of the stored format. No text that a caller gives
    /// holds a line break or a tab, so those keep the fields apart.
    pub(super) fn remembered(self, incarnation: Incarnation, at: Timestamp) -> RememberedRequest {
        let (name, body) = match self {
            Self::Adjustment {
                key,
                track,
                amounts,
                reason,
                source,
            } => {
                let body = adjustment_text(track, amounts, reason, source);
                (key.into(), body)
            }
            // Users choose these keys, and must not be able to use up one of the operator's.
            Self::Purchase { key, offer } => (format!("{key}\npurchase"), offer.into()),
            // One lesson may count in several tracks, under its one id.
            Self::Activity {
                key,
                track,
                amount,
                happened_at,
                source,
            } => {
                let seconds = happened_at.map(|at| at.seconds().to_string());
                let body = format!(
                    "{amount}\t{}\t{}",
                    seconds.unwrap_or_default(),
                    source.unwrap_or_default()
                );
                (format!("{key}\nactivity {track}"), body)
            }
        };
        RememberedRequest {
            name: stored_name(incarnation, &name),
            fingerprint: short_digest(&body),
            ends_at: at.plus_seconds(kept_for(self.kind()).as_secs().cast_signed()),
        }
    }

    fn kind(self) -> ChangeKind {
        match self {
            Self::Adjustment { .. } => ChangeKind::Adjusted,
            Self::Purchase { .. } => ChangeKind::Bought,
            Self::Activity { .. } => ChangeKind::ActivityAdded,
        }
    }

    /// Format 1 took a key's quotes for part of it, and a repeat may come after the upgrade.
    fn name_with_quotes(self, incarnation: Incarnation) -> Option<String> {
        match self {
            Self::Adjustment { key, .. } => Some(stored_name(incarnation, &format!("\"{key}\""))),
            Self::Purchase { .. } | Self::Activity { .. } => None,
        }
    }
}

fn adjustment_text(
    track: TrackId,
    amounts: &Amounts,
    reason: &str,
    source: Option<&str>,
) -> String {
    let Amounts {
        points,
        freezes,
        cards,
        items,
    } = amounts;
    let mut text = format!("{points} {freezes} {cards} {reason}");
    if let Some(source) = source {
        text.push('\n');
        text.push_str(source);
    }
    for (item, count) in items.iter() {
        text.push_str(&format!("\t{item} {count}"));
    }
    if !track.is_default() {
        text.push_str(&format!("\t{track}"));
    }
    text
}

fn stored_name(incarnation: Incarnation, name: &str) -> String {
    URL_SAFE_NO_PAD.encode(short_digest(&format!("{incarnation} {name}")))
}

fn short_digest(text: &str) -> Fingerprint {
    let digest = digest(&SHA256, text.as_bytes());
    *digest.as_ref().first_chunk().expect("it has 32 bytes")
}
