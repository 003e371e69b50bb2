use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{KeyName, UserId};
use crate::{
    Amounts, Change, ChangeKind, Day, DayRange, Items, OfferId, Reward, RewardPart, RulesEngine,
    Status, TrackId,
};

// A line break in a doc comment would show in the OpenAPI document.
#[doc = "One line of the ledger. The amounts are net changes, so a user's events add up to \
         their stored balances."]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    pub id: String,
    /// The version of this format: 1.
    pub version: u32,
    #[serde(rename = "type")]
    pub kind: ChangeKind,
    pub user: UserId,
    pub at: DateTime<Utc>,
    /// The `at` that the request gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub happened_at: Option<DateTime<Utc>>,
    pub points: i64,
    pub freezes: i64,
    pub cards: i64,
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
    /// What `day` and `days` became. An import of checked days has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// The streak as of `day`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak_length: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub milestones: Vec<u32>,
    /// The days that an import added, or all that one freeze covered if they are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub days: Vec<Day>,
    /// The frozen days that were cleared, because they turned out to need no freeze.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thawed: Vec<Day>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What was bought.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub offer: Option<OfferId>,
    /// The days that were paused, or taken out of a pause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<DayRange>,
    /// What an activity added to its day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// The `Idempotency-Key` of an adjustment, a purchase or an activity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The named API key that asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub api_key: Option<KeyName>,
    /// In a reminder: there is a streak, and no freeze would save it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_risk: Option<bool>,
    /// When a reminder's day ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<DateTime<Utc>>,
    /// Which rule paid what. An erasure, and an event from release 0.1, lack this and all below.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<RewardPart>>,
    /// Only an event about days or freezes has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<TrackId>,
    /// The points charged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u32>,
    /// The current streak after the write.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<u32>,
    /// The checked days after the write, in the month of `day` or else in today's.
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
        Self::bare(id, ChangeKind::Erased, user.clone(), at)
    }

    /// With nothing but what every event has.
    pub fn bare(id: String, kind: ChangeKind, user: UserId, at: DateTime<Utc>) -> Self {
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
            || self.kind == ChangeKind::Imported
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

#[derive(Debug, Serialize, ToSchema)]
pub struct EventPage {
    pub events: Vec<Event>,
    /// Pass this as `after`, also when the page is empty.
    pub next: String,
}
