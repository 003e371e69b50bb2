//! An event as JSON, and as the ledger stores it. It is one flat object, because client generators
//! cannot read unions.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Boost, ImportId, KeyName, UserId};
use crate::{
    Amounts, Day, DayRange, Earnings, EventDetails, EventType, GroupId, ItemCode, ItemId, Items,
    Month, OfferId, RewardPart, Status, Table, TrackId, TrackPreferences, UndoneWrite,
};

// A line break in a doc comment would show in the OpenAPI document.
#[doc = "One thing that happened to a user. The amounts are net changes, so a user's events add \
         up to their stored balances. Erasures, expiries, notices and the events that \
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
    /// The codes that came with the items, or that an undo took back. They are secrets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<ItemCode>,
    /// The ids of the items that a prize could not give, because they had run out or the user is a
    /// guest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>)]
    pub sold_out: Vec<ItemId>,
    /// In `item.low`, this is the id of the item.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub item: Option<ItemId>,
    /// In `item.low`, this is how many are left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<i64>,
    /// The day that the event is about. If one freeze covered several days, this is the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
    /// The status that `day` and `days` now have. An import of checked days leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// The length of the streak as of `day`. In `streak.lost`, it is the length that was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak_length: Option<u32>,
    /// In `day.checked`, this is 128 for the 128th user to check in to `track` on `day`. A late
    /// check-in has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u32>,
    /// The streak lengths whose milestone the event reached.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub milestones: Vec<u32>,
    /// The days that an import added or its undo removed, those of a streak repair, or those of a
    /// freeze that covered several.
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
    /// In `balance.opened`, this is the day on which the points count as earned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earned_on: Option<Day>,
    /// The days that were paused, or that were taken out of a pause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<DayRange>,
    /// The amount that an activity added to the progress of `day`, or that its undo took away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// The boost that the user was given, if that is the setting that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boost: Option<Boost>,
    /// The user's preferences in `track`, if those are the settings that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preferences: Option<TrackPreferences>,
    /// In `write.undone`, this is the id of the event that was undone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<String>,
    /// In `write.undone`, this is the type of the event that was undone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes_type: Option<EventType>,
    /// Where points expire, this splits `points` by the month that they belong to. It is left out
    /// if they all belong to the month of `at`.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schema(value_type = std::collections::HashMap<String, i64>)]
    pub points_by_month: Table<Month, i64>,
    /// In `user.merged`, this is the id of the user who was moved into this one. In
    /// `user.nudged`, it is the id of the user who sent the nudge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The id of the group in which the user was nudged.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub group: Option<GroupId>,
    /// The `Idempotency-Key` of the adjustment, purchase, activity or streak repair.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The name of the API key that made the request, if it was a named key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub api_key: Option<KeyName>,
    /// The id of the import that the event belongs to, or that it takes back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub import: Option<ImportId>,
    /// In `reminder.due`, this is true if the user has a streak that no freeze would save.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_risk: Option<bool>,
    /// In `reminder.due` and `user.nudged`, this is when `day` ends for the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<DateTime<Utc>>,
    /// What each reward rule paid. A purchase and an adjustment list only what a draw gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<RewardPart>>,
    /// The track that the event is about. Only an event about days, freezes or preferences has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<TrackId>,
    /// The points that were charged for a make-up, a purchase or a streak repair. It is 0 in
    /// other events.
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

    /// Makes an event with no amounts and none of the optional fields.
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
            codes: Vec::new(),
            sold_out: Vec::new(),
            item: None,
            left: None,
            day: None,
            status: None,
            streak_length: None,
            order: None,
            milestones: Vec::new(),
            days: Vec::new(),
            thawed: Vec::new(),
            source: None,
            reason: None,
            offer: None,
            earned_on: None,
            pause: None,
            amount: None,
            boost: None,
            preferences: None,
            undoes: None,
            undoes_type: None,
            points_by_month: Table::default(),
            from: None,
            group: None,
            key: None,
            api_key: None,
            import: None,
            at_risk: None,
            expires_at: None,
            parts: None,
            track: None,
            cost: None,
            current: None,
            month_count: None,
        }
    }

    /// Writes the fields that belong to the event's type. [`Self::details`] reads them back.
    pub(crate) fn set_details(&mut self, details: EventDetails) {
        self.day = details.day();
        match details {
            EventDetails::Checked {
                streak_length,
                earnings,
                thawed,
                order,
                ..
            } => {
                self.set_status(Status::Checked, streak_length);
                self.order = order;
                self.set_earnings(earnings);
                self.thawed = thawed;
            }
            EventDetails::MadeUp {
                streak_length,
                earnings,
                cost,
                ..
            } => {
                self.set_status(Status::MadeUp, streak_length);
                self.set_earnings(earnings);
                self.cost = Some(cost);
            }
            EventDetails::Frozen {
                days,
                streak_length,
            } => {
                self.set_status(Status::Frozen, streak_length);
                self.set_days_if_several(days);
            }
            EventDetails::StreakRepaired {
                days,
                streak_length,
                earnings,
                cost,
            } => {
                self.set_status(Status::Frozen, streak_length);
                self.set_earnings(earnings);
                self.days = days;
                self.cost = Some(cost);
            }
            EventDetails::Corrected {
                days,
                status,
                streak_length,
            } => {
                self.set_status(status, streak_length);
                self.set_days_if_several(days);
            }
            EventDetails::Imported { days, status } => {
                self.days = days;
                self.status = (status != Status::Checked).then_some(status);
            }
            EventDetails::ImportUndone { days, status } => {
                self.days = days;
                self.status = Some(status);
            }
            EventDetails::Bought { offer, cost, drawn } => {
                self.offer = Some(offer);
                self.cost = Some(cost);
                self.parts = Some(Vec::from_iter(drawn));
            }
            EventDetails::CorrectionPaid { drawn, sold_out } => {
                self.parts = Some(drawn);
                self.sold_out = sold_out;
            }
            EventDetails::ItemLow { item, left } => {
                self.item = Some(item);
                self.left = Some(left);
            }
            EventDetails::PauseSet { days } | EventDetails::PauseEnded { days } => {
                self.pause = Some(days);
            }
            EventDetails::Excused {
                status,
                streak_length,
                earnings,
                thawed,
                reason,
                ..
            } => {
                self.set_status(status, streak_length);
                self.set_earnings(earnings);
                self.thawed = thawed;
                self.reason = Some(reason);
            }
            EventDetails::BoostSet { boost } => self.boost = Some(boost.into()),
            EventDetails::PreferencesSet { preferences } => self.preferences = Some(preferences),
            EventDetails::ActivityAdded { amount, .. } => self.amount = Some(amount),
            EventDetails::ReminderDue {
                streak_length,
                at_risk,
                expires_at,
                ..
            } => {
                self.streak_length = Some(streak_length);
                self.at_risk = Some(at_risk);
                self.expires_at = Some(expires_at.to_date_time());
            }
            EventDetails::StreakLost { streak_length, .. } => {
                self.streak_length = Some(streak_length)
            }
            EventDetails::Undone { undoes, write } => {
                self.undoes = Some(undoes);
                self.set_undone_write(write);
            }
            EventDetails::Merged { from } => self.from = Some(from),
            EventDetails::Nudged {
                group,
                from,
                expires_at,
                ..
            } => {
                self.expires_at = Some(expires_at.to_date_time());
                self.group = Some(group);
                self.from = Some(from);
            }
            EventDetails::Opened { earned_on } => self.earned_on = Some(earned_on),
            EventDetails::Adjusted
            | EventDetails::PointsExpired
            | EventDetails::SettingsChanged
            | EventDetails::Erased
            | EventDetails::Incomplete(_) => {}
        }
    }

    fn set_undone_write(&mut self, write: UndoneWrite) {
        self.undoes_type = Some(write.event_type());
        match write {
            UndoneWrite::CheckIn { status, .. } | UndoneWrite::MakeUp { status, .. } => {
                self.status = Some(status);
            }
            UndoneWrite::Activity { amount, .. } => self.amount = Some(amount),
            UndoneWrite::Purchase { offer } => self.offer = Some(offer),
            UndoneWrite::Adjustment => {}
            UndoneWrite::StreakRepair { days } => {
                self.status = Some(Status::Missed);
                self.days = days;
            }
        }
    }

    fn set_status(&mut self, status: Status, streak_length: u32) {
        self.status = Some(status);
        self.streak_length = Some(streak_length);
    }

    fn set_earnings(&mut self, earnings: Earnings) {
        self.milestones = earnings.milestones;
        self.parts = Some(earnings.parts);
        self.sold_out = earnings.sold_out;
    }

    fn set_days_if_several(&mut self, days: Vec<Day>) {
        if days.len() > 1 {
            self.days = days;
        }
    }

    /// Reads the fields that belong to the event's type, and ignores any others.
    pub fn details(&self) -> EventDetails {
        self.complete_details()
            .unwrap_or(EventDetails::Incomplete(self.kind))
    }

    fn complete_details(&self) -> Option<EventDetails> {
        let streak_length = self.streak_length.unwrap_or_default();
        let cost = self.cost.unwrap_or_default();
        Some(match self.kind {
            EventType::Checked => EventDetails::Checked {
                day: self.day?,
                streak_length,
                earnings: self.earnings(),
                thawed: self.thawed.clone(),
                order: self.order,
            },
            EventType::MadeUp => EventDetails::MadeUp {
                day: self.day?,
                streak_length,
                earnings: self.earnings(),
                cost,
            },
            EventType::Frozen => EventDetails::Frozen {
                days: self.one_or_several_days(),
                streak_length,
            },
            EventType::StreakRepaired => EventDetails::StreakRepaired {
                days: self.one_or_several_days(),
                streak_length,
                earnings: self.earnings(),
                cost,
            },
            EventType::Corrected => EventDetails::Corrected {
                days: self.one_or_several_days(),
                status: self.status?,
                streak_length,
            },
            EventType::Imported => EventDetails::Imported {
                days: self.days.clone(),
                status: self.status.unwrap_or(Status::Checked),
            },
            EventType::ImportUndone => EventDetails::ImportUndone {
                days: self.days.clone(),
                status: self.status?,
            },
            EventType::Adjusted => {
                let drawn = self.parts.clone().unwrap_or_default();
                let sold_out = self.sold_out.clone();
                if drawn.is_empty() && sold_out.is_empty() {
                    EventDetails::Adjusted
                } else {
                    EventDetails::CorrectionPaid { drawn, sold_out }
                }
            }
            EventType::Opened => EventDetails::Opened {
                earned_on: self.earned_on?,
            },
            EventType::Undone => EventDetails::Undone {
                undoes: self.undoes.clone()?,
                write: self.undone_write()?,
            },
            EventType::PointsExpired => EventDetails::PointsExpired,
            EventType::SettingsChanged => match (self.boost, self.preferences) {
                (Some(boost), _) => EventDetails::BoostSet {
                    boost: boost.into(),
                },
                (None, Some(preferences)) => EventDetails::PreferencesSet { preferences },
                (None, None) => EventDetails::SettingsChanged,
            },
            EventType::Erased => EventDetails::Erased,
            EventType::Merged => EventDetails::Merged {
                from: self.from.clone()?,
            },
            EventType::Nudged => EventDetails::Nudged {
                day: self.day?,
                group: self.group.clone()?,
                expires_at: self.expires_at?.into(),
                from: self.from.clone()?,
            },
            EventType::Bought => EventDetails::Bought {
                offer: self.offer.clone()?,
                cost,
                drawn: self.parts.iter().flatten().next().cloned(),
            },
            EventType::ItemLow => EventDetails::ItemLow {
                item: self.item.clone()?,
                left: self.left?,
            },
            EventType::PauseSet => EventDetails::PauseSet { days: self.pause? },
            EventType::PauseEnded => EventDetails::PauseEnded { days: self.pause? },
            EventType::Excused => EventDetails::Excused {
                day: self.day?,
                status: self.status?,
                streak_length,
                earnings: self.earnings(),
                thawed: self.thawed.clone(),
                reason: self.reason.clone().unwrap_or_default(),
            },
            EventType::ActivityAdded => EventDetails::ActivityAdded {
                day: self.day?,
                amount: self.amount?,
            },
            EventType::ReminderDue => EventDetails::ReminderDue {
                day: self.day?,
                streak_length,
                at_risk: self.at_risk?,
                expires_at: self.expires_at?.into(),
            },
            EventType::StreakLost => EventDetails::StreakLost {
                day: self.day?,
                streak_length,
            },
        })
    }

    fn undone_write(&self) -> Option<UndoneWrite> {
        Some(match self.undoes_type? {
            EventType::Checked => UndoneWrite::CheckIn {
                day: self.day?,
                status: self.status?,
            },
            EventType::MadeUp => UndoneWrite::MakeUp {
                day: self.day?,
                status: self.status?,
            },
            EventType::ActivityAdded => UndoneWrite::Activity {
                day: self.day?,
                amount: self.amount?,
            },
            EventType::Bought => UndoneWrite::Purchase {
                offer: self.offer.clone()?,
            },
            EventType::Adjusted => UndoneWrite::Adjustment,
            EventType::StreakRepaired => UndoneWrite::StreakRepair {
                days: self.days.clone(),
            },
            _ => return None,
        })
    }

    fn earnings(&self) -> Earnings {
        Earnings {
            milestones: self.milestones.clone(),
            parts: self.parts.clone().unwrap_or_default(),
            sold_out: self.sold_out.clone(),
        }
    }

    fn one_or_several_days(&self) -> Vec<Day> {
        if self.days.is_empty() {
            Vec::from_iter(self.day)
        } else {
            self.days.clone()
        }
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
