use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{KeyName, UserId};
use crate::{
    Amounts, Change, Day, DayRange, EventType, Items, OfferId, Reward, RewardPart, RulesEngine,
    Status, TrackId,
};

// A line break in a doc comment would show in the OpenAPI document.
#[doc = "One thing that happened to a user. The amounts are net changes, so a user's events add \
         up to their stored balances. Erasures, reminders, lost streaks and the events that \
         release 0.1 wrote have no `parts`, `cost`, `current` or `month_count`."]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    /// The event's id, which is opaque. Use it to skip an event that you have already handled.
    pub id: String,
    /// The version of this format, which is 1.
    pub version: u32,
    /// What happened. The type decides which of the optional fields the event has.
    #[serde(rename = "type")]
    pub kind: EventType,
    /// The user whom the event is about.
    pub user: UserId,
    /// When the event was written.
    pub at: DateTime<Utc>,
    /// When the check-in or activity took place, if the request gave that as `at`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub happened_at: Option<DateTime<Utc>>,
    /// The net change to the user's points.
    pub points: i64,
    /// The net change to the user's freezes in `track`.
    pub freezes: i64,
    /// The net change to the user's make-up cards.
    pub cards: i64,
    /// The net change to each of the user's items.
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
    /// The day that the event is about. If one freeze covered several days, this is the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
    /// The status that `day` and `days` now have. An import of checked days leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// The length of the streak as of `day`. In `streak.lost`, it is the length that was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak_length: Option<u32>,
    /// The streak lengths whose milestone the event reached.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub milestones: Vec<u32>,
    /// The days that an import added, or the days of one freeze if it covered several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub days: Vec<Day>,
    /// The frozen days that turned out to need no freeze. Their one freeze was given back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thawed: Vec<Day>,
    /// The `source` that the request gave. A click on daybit's calendar gives `calendar`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Why the change was made. In `day.excused`, it is the reason for the day off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The id of the offer that was bought.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub offer: Option<OfferId>,
    /// The days that were paused, or that were taken out of a pause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<DayRange>,
    /// The amount that an activity added to the progress of `day`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// The `Idempotency-Key` of the adjustment, purchase or activity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The name of the API key that made the request, if it was a named key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub api_key: Option<KeyName>,
    /// In `reminder.due`, this is true if the user has a streak that no freeze would save.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_risk: Option<bool>,
    /// In `reminder.due`, this is when `day` ends for the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<DateTime<Utc>>,
    /// What each reward rule paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<RewardPart>>,
    /// The track that the event is about. Only an event about days or freezes has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<TrackId>,
    /// The points that were charged for a make-up or a purchase. It is 0 in other events.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u32>,
    /// The user's current streak, once the whole request had been applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<u32>,
    /// How many days were then checked in the month of `day`, or else in today's month.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub month_count: Option<u32>,
}

impl Event {
    pub const VERSION: u32 = 1;

    /// With no source, reason or key. `after` is the user once the whole write is done.
    pub fn new(
        id: String,
        user: &UserId,
        change: &Change,
        after: &RulesEngine<'_>,
        at: DateTime<Utc>,
    ) -> Self {
        let amounts = change.amounts();
        let event = Self {
            points: amounts.points,
            freezes: amounts.freezes,
            cards: amounts.cards,
            items: amounts.items,
            parts: Some(Vec::new()),
            cost: Some(0),
            current: Some(after.streak().current),
            ..Self::bare(id, change.kind(), user.clone(), at)
        };
        let event = match change {
            Change::Checked {
                day,
                streak_length,
                reward,
                thawed,
            } => Self {
                thawed: thawed.clone(),
                ..event
                    .about_day(*day, Status::Checked, *streak_length)
                    .earning(reward)
            },
            Change::MadeUp {
                day,
                streak_length,
                reward,
                payment,
            } => Self {
                cost: Some(payment.cost()),
                ..event
                    .about_day(*day, Status::MadeUp, *streak_length)
                    .earning(reward)
            },
            Change::Frozen {
                days,
                streak_length,
                ..
            } => event.about_days(days, Status::Frozen, *streak_length),
            Change::Excused {
                day,
                status,
                streak_length,
                reward,
                thawed,
                reason,
            } => Self {
                thawed: thawed.clone(),
                reason: Some(reason.clone()),
                ..event
                    .about_day(*day, *status, *streak_length)
                    .earning(reward)
            },
            Change::Thawed { days, .. } => event.about_days(days, Status::Missed, 0),
            Change::Corrected {
                day,
                streak_length,
                status,
            } => event.about_day(*day, *status, *streak_length),
            Change::Imported { days, status } => Self {
                days: days.clone(),
                status: (*status != Status::Checked).then_some(*status),
                ..event
            },
            Change::Bought { offer, cost, .. } => Self {
                offer: Some(offer.clone()),
                cost: Some(*cost),
                ..event
            },
            Change::ActivityAdded(added) => Self {
                day: Some(added.day),
                amount: Some(added.amount),
                ..event
            },
            Change::PauseSet { days } | Change::PauseEnded { days } => Self {
                pause: Some(*days),
                ..event
            },
            Change::Adjusted { .. } | Change::SettingsChanged => event,
        };
        let month = event.day.unwrap_or(after.today()).month();
        Self {
            track: event.is_about_a_track().then_some(after.rules().track),
            month_count: Some(after.user().history.marks(month).checked.count()),
            ..event
        }
    }

    /// It says nothing of the user but their id.
    pub fn erasure(id: String, user: &UserId, at: DateTime<Utc>) -> Self {
        Self::bare(id, EventType::Erased, user.clone(), at)
    }

    /// With nothing but what every event has.
    pub fn bare(id: String, kind: EventType, user: UserId, at: DateTime<Utc>) -> Self {
        Self {
            id,
            version: Self::VERSION,
            kind,
            user,
            at,
            happened_at: None,
            points: 0,
            freezes: 0,
            cards: 0,
            items: Items::default(),
            day: None,
            status: None,
            streak_length: None,
            milestones: Vec::new(),
            days: Vec::new(),
            thawed: Vec::new(),
            source: None,
            reason: None,
            offer: None,
            pause: None,
            amount: None,
            key: None,
            api_key: None,
            at_risk: None,
            expires_at: None,
            parts: None,
            track: None,
            cost: None,
            current: None,
            month_count: None,
        }
    }

    fn earning(self, reward: &Reward) -> Self {
        Self {
            milestones: reward.milestones.clone(),
            parts: Some(reward.parts.clone()),
            ..self
        }
    }

    fn about_day(self, day: Day, status: Status, streak_length: u32) -> Self {
        Self {
            day: Some(day),
            status: Some(status),
            streak_length: Some(streak_length),
            ..self
        }
    }

    /// Its `day` is the last of them.
    fn about_days(self, days: &[Day], status: Status, streak_length: u32) -> Self {
        let several = (days.len() > 1).then(|| days.to_vec());
        Self {
            day: days.last().copied(),
            days: several.unwrap_or_default(),
            status: Some(status),
            streak_length: Some(streak_length),
            ..self
        }
    }

    /// What `days` became. An import of checked days names no status.
    pub fn status_of_days(&self) -> Status {
        self.status.unwrap_or(Status::Checked)
    }

    /// Each day whose status it tells, with that status.
    pub fn statuses(&self) -> impl Iterator<Item = (Day, Status)> {
        let status = self.status_of_days();
        let listed = self.days.iter().map(move |day| (*day, status));
        let thawed = self.thawed.iter().map(|day| (*day, Status::Missed));
        thawed.chain(listed).chain(self.day.zip(self.status))
    }

    /// Whether it tells of days or freezes.
    pub fn is_about_a_track(&self) -> bool {
        self.day.is_some()
            || self.pause.is_some()
            || self.kind == EventType::Imported
            || self.freezes != 0
    }

    pub fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points,
            freezes: self.freezes,
            cards: self.cards,
            items: self.items.clone(),
        }
    }
}

/// One page of the feed, or of a user's ledger.
#[derive(Debug, Serialize, ToSchema)]
pub struct EventPage {
    /// The events, oldest first.
    pub events: Vec<Event>,
    /// Pass this as `after` to read the next page. It is given even if this page is empty.
    pub next: String,
}
