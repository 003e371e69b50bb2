//! An event, as the server makes it and as the pages show it.
//!
//! A new event is flattened into a [`wire::Event`] to be stored. The feed, webhooks and exports
//! send that shape as they find it, so a restored event comes back exactly as it went in.

use chrono::{DateTime, Utc};

use crate::wire::{self, ImportId, KeyName, UserId};
use crate::{
    Amounts, Change, EventDetails, ItemCode, Month, Reward, RewardPart, RewardRule, RulesEngine,
    Table, TrackId,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub id: String,
    pub user: UserId,
    pub at: DateTime<Utc>,
    /// Only an event about days, freezes or preferences has a track.
    pub track: Option<TrackId>,
    pub details: EventDetails,
    /// The net change to the balances.
    pub amounts: Amounts,
    /// The codes that came with its items, or that an undo took back.
    pub codes: Vec<ItemCode>,
    /// Empty unless some of its points belong to an earlier month, where points expire.
    pub points_by_month: Table<Month, i64>,
    pub metadata: EventMetadata,
    /// Erasures, expiries, notices and the events that release 0.1 wrote have none.
    pub after: Option<StreakAfter>,
}

/// What the request that caused an event said about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EventMetadata {
    pub source: Option<String>,
    pub reason: Option<String>,
    pub idempotency_key: Option<String>,
    pub api_key: Option<KeyName>,
    pub happened_at: Option<DateTime<Utc>>,
    pub import: Option<ImportId>,
}

/// Where the user stood once the whole request had been applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreakAfter {
    pub current: u32,
    /// The checked days in the month of the event's day, or else in today's month.
    pub month_count: u32,
}

impl Event {
    /// Makes an event that changes no balance, and has no track or metadata.
    pub fn new(id: String, user: &UserId, at: DateTime<Utc>, details: EventDetails) -> Self {
        Self {
            id,
            user: user.clone(),
            at,
            track: None,
            details,
            amounts: Amounts::default(),
            codes: Vec::new(),
            points_by_month: Table::default(),
            metadata: EventMetadata::default(),
            after: None,
        }
    }

    /// `after` is the user as of today, once the whole request has been applied.
    pub fn of_change(
        id: String,
        user: &UserId,
        at: DateTime<Utc>,
        change: &Change,
        after: &RulesEngine<'_>,
    ) -> Self {
        let Change {
            details, amounts, ..
        } = change;
        let has_track = details.is_about_a_track() || amounts.freezes != 0;
        let month = details.day().unwrap_or(after.today()).month();
        Self {
            track: has_track.then_some(after.rules().track),
            amounts: amounts.clone(),
            codes: change.codes.clone(),
            after: Some(StreakAfter {
                current: after.streak().current,
                month_count: after.user().history.marks(month).checked.count(),
            }),
            ..Self::new(id, user, at, details.clone())
        }
    }

    /// All that a purchase gave. `None` for any other event.
    pub fn purchase_reward(&self) -> Option<Reward> {
        let EventDetails::Bought { cost, drawn, .. } = &self.details else {
            return None;
        };
        let mut listed = self.amounts.plus(&Amounts::points(i64::from(*cost)));
        if let Some(drawn) = drawn {
            listed.add(&drawn.amounts().negated());
        }
        let mut reward = Reward {
            codes: self.codes.clone(),
            ..Reward::default()
        };
        reward.add(RewardPart::new(RewardRule::Shop, None, listed));
        if let Some(drawn) = drawn {
            reward.add(drawn.clone());
        }
        Some(reward)
    }

    /// The reason for the day off, or else the one that the request gave.
    pub fn reason(&self) -> Option<&str> {
        match &self.details {
            EventDetails::Excused { reason, .. } => Some(reason),
            _ => self.metadata.reason.as_deref(),
        }
    }
}

impl From<Event> for wire::Event {
    fn from(event: Event) -> Self {
        let mut flat = Self {
            track: event.track,
            points: event.amounts.points,
            freezes: event.amounts.freezes,
            cards: event.amounts.cards,
            items: event.amounts.items,
            codes: event.codes,
            points_by_month: event.points_by_month,
            source: event.metadata.source,
            reason: event.metadata.reason,
            key: event.metadata.idempotency_key,
            api_key: event.metadata.api_key,
            happened_at: event.metadata.happened_at,
            import: event.metadata.import,
            ..Self::bare(event.id, event.details.event_type(), event.user, event.at)
        };
        if let Some(after) = event.after {
            flat.current = Some(after.current);
            flat.month_count = Some(after.month_count);
            // The API gives these two even when nothing was earned or charged.
            flat.parts = Some(Vec::new());
            flat.cost = Some(0);
        }
        flat.set_details(event.details);
        flat
    }
}

impl From<wire::Event> for Event {
    fn from(flat: wire::Event) -> Self {
        let counts = flat.current.zip(flat.month_count);
        Self {
            details: flat.details(),
            amounts: flat.amounts(),
            id: flat.id,
            user: flat.user,
            at: flat.at,
            track: flat.track,
            codes: flat.codes,
            points_by_month: flat.points_by_month,
            metadata: EventMetadata {
                source: flat.source,
                reason: flat.reason,
                idempotency_key: flat.key,
                api_key: flat.api_key,
                happened_at: flat.happened_at,
                import: flat.import,
            },
            after: counts.map(|(current, month_count)| StreakAfter {
                current,
                month_count,
            }),
        }
    }
}
