//! An event of format 1, which is stored as JSON.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{self, UserId};
use daybit_shared::{Day, EventType, Status};
use serde::Deserialize;

use crate::records::FormatError;

#[derive(Deserialize)]
struct Event {
    id: String,
    version: u32,
    #[serde(rename = "type")]
    kind: EventType,
    user: UserId,
    at: DateTime<Utc>,
    points: i64,
    freezes: i64,
    cards: i64,
    day: Option<Day>,
    status: Option<Status>,
    streak_length: Option<u32>,
    #[serde(default)]
    milestones: Vec<u32>,
    #[serde(default)]
    days: Vec<Day>,
    source: Option<String>,
    reason: Option<String>,
    key: Option<String>,
}

pub(in crate::upgrade) fn decode_event(json: &str) -> Result<wire::Event, FormatError> {
    let stored: Event = serde_json::from_str(json).map_err(|_| FormatError::Damaged)?;
    Ok(wire::Event {
        version: stored.version,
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
        ..wire::Event::bare(stored.id, stored.kind, stored.user, stored.at)
    })
}
