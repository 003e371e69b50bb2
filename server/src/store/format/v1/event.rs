//! An event, which is stored as JSON.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{self, UserId};
use daybit_shared::{ChangeKind, Day, Status};
use serde::{Deserialize, Serialize};

use crate::store::format::FormatError;

#[derive(Serialize, Deserialize)]
struct Event {
    id: String,
    version: u32,
    #[serde(rename = "type")]
    kind: ChangeKind,
    user: UserId,
    at: DateTime<Utc>,
    points: i64,
    freezes: i64,
    cards: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    day: Option<Day>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    streak_length: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    milestones: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    days: Vec<Day>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
}

pub(in crate::store) fn encode_event(event: &wire::Event) -> String {
    let event = event.clone();
    let stored = Event {
        id: event.id,
        version: event.version,
        kind: event.kind,
        user: event.user,
        at: event.at,
        points: event.points,
        freezes: event.freezes,
        cards: event.cards,
        day: event.day,
        status: event.status,
        streak_length: event.streak_length,
        milestones: event.milestones,
        days: event.days,
        source: event.source,
        reason: event.reason,
        key: event.key,
    };
    serde_json::to_string(&stored).expect("an event has only text keys")
}

pub(in crate::store) fn decode_event(json: &str) -> Result<wire::Event, FormatError> {
    let stored: Event = serde_json::from_str(json).map_err(|_| FormatError::Damaged)?;
    Ok(wire::Event {
        id: stored.id,
        version: stored.version,
        kind: stored.kind,
        user: stored.user,
        at: stored.at,
        points: stored.points,
        freezes: stored.freezes,
        cards: stored.cards,
        day: stored.day,
        status: stored.status,
        streak_length: stored.streak_length,
        milestones: stored.milestones,
        days: stored.days,
        source: stored.source,
        reason: stored.reason,
        key: stored.key,
    })
}
