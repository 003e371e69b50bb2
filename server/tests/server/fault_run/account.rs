//! What a user must have, going by the writes that were acknowledged.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{Datelike, NaiveDate};
use serde_json::{Value, json};

use super::write::{ACTIVITY, GIFT, Write};
use crate::harness::ABSENT;

/// The constants below repeat these.
pub(super) const RULES: &str = r#"
rewards = { daily = [10], milestones = {} }
make_up = { per_month = 31, cost = 4, window_days = 7, before_first = true }
freezes.earn_every = 0
items.coupon = { codes = true }
shop.coupon = { price = 6, gives.items.coupon = 1 }

[tracks.gym]
rewards = { daily = [10], milestones = {} }
freezes.earn_every = 0
pause_days_per_year = 366

[tracks.steps]
rewards = { daily = [10], milestones = {} }
freezes.earn_every = 0
goal = 50
"#;
pub(super) const TRACKS: [&str; 3] = ["default", "gym", "steps"];
const REWARD: i64 = 10;
const MAKE_UP_COST: i64 = 4;
const COUPON_PRICE: i64 = 6;
const GOAL: u32 = 50;

#[derive(Clone, Default)]
pub(super) struct Account {
    pub(super) id: String,
    /// Whether the user is ever erased.
    pub(super) is_fickle: bool,
    pub(super) was_erased: bool,
    pub(super) points: i64,
    /// Those since the last erasure, in order, each with only the fields that it must have.
    pub(super) events: Vec<Value>,
    coupons: u64,
    name: Option<String>,
    checked: BTreeSet<(&'static str, NaiveDate)>,
    pauses: BTreeSet<NaiveDate>,
    steps: BTreeMap<NaiveDate, u32>,
}

impl Account {
    pub(super) fn new(id: String, is_fickle: bool) -> Self {
        Self {
            id,
            is_fickle,
            ..Self::default()
        }
    }

    pub(super) fn is_checked(&self, track: &'static str, day: NaiveDate) -> bool {
        self.checked.contains(&(track, day))
    }

    /// Whether the rules take the write, and it changes something. So any refusal is a failure.
    pub(super) fn is_changed_by(&self, write: &Write) -> bool {
        match *write {
            Write::CheckIn { track, day } => !self.is_checked(track, day),
            Write::MakeUp(day) => self.points >= MAKE_UP_COST && !self.is_checked("default", day),
            Write::Revoke { track, day } => self.is_checked(track, day),
            Write::Import(day) => !self.is_checked("default", day),
            Write::Buy { .. } => self.points >= COUPON_PRICE,
            Write::Pause(day) => !self.pauses.contains(&day),
            Write::Erase => self.is_fickle && !self.events.is_empty(),
            Write::Adjust { .. } | Write::Activity { .. } | Write::Rename(_) => true,
        }
    }

    pub(super) fn acknowledge(&mut self, write: &Write) {
        match write {
            &Write::CheckIn { track, day } => self.check("day.checked", track, day, REWARD),
            &Write::MakeUp(day) => self.check("day.made_up", "default", day, -MAKE_UP_COST),
            &Write::Revoke { track, day } => {
                self.checked.remove(&(track, day));
                self.add_event("day.corrected", 0, json!({ "track": track, "day": day }));
            }
            &Write::Import(day) => {
                self.checked.insert(("default", day));
                self.add_event("days.imported", 0, json!({ "days": [day] }));
            }
            Write::Adjust { key } => {
                self.add_event("balance.adjusted", GIFT, json!({ "key": key }))
            }
            Write::Buy { key } => {
                self.coupons += 1;
                self.add_event("offer.bought", -COUPON_PRICE, json!({ "key": key }));
            }
            Write::Activity { key, day } => self.add_activity(key, *day),
            &Write::Pause(day) => {
                self.pauses.insert(day);
                self.add_event("pause.set", 0, json!({ "pause": { "to": day } }));
            }
            Write::Rename(name) => {
                self.name = Some(name.clone());
                self.add_event("settings.changed", 0, json!({}));
            }
            Write::Erase => {
                *self = Self::new(self.id.clone(), self.is_fickle);
                self.was_erased = true;
            }
        }
    }

    fn add_activity(&mut self, key: &str, day: NaiveDate) {
        self.add_event("activity.added", 0, json!({ "key": key }));
        let steps = self.steps.entry(day).or_default();
        *steps += ACTIVITY;
        if *steps >= GOAL && !self.is_checked("steps", day) {
            self.check("day.checked", "steps", day, REWARD);
        }
    }

    fn check(&mut self, kind: &str, track: &'static str, day: NaiveDate, points: i64) {
        self.checked.insert((track, day));
        self.add_event(kind, points, json!({ "track": track, "day": day }));
    }

    fn add_event(&mut self, kind: &str, points: i64, mut fields: Value) {
        fields["type"] = kind.into();
        fields["points"] = points.into();
        self.points += points;
        self.events.push(fields);
    }

    fn days_in(&self, track: &str) -> impl Iterator<Item = NaiveDate> {
        let in_track = self
            .checked
            .iter()
            .filter(move |(other, _)| *other == track);
        in_track.map(|(_, day)| *day)
    }

    /// The numbers of the checked days in the month that holds `day`.
    pub(super) fn month(&self, track: &str, day: NaiveDate) -> Vec<u32> {
        let is_in_month = |other: &NaiveDate| other.with_day(1) == day.with_day(1);
        let days = self.days_in(track).filter(is_in_month);
        days.map(|day| day.day()).collect()
    }

    /// The fields that the user's state must have.
    pub(super) fn state(&self, track: &str, today: NaiveDate) -> Value {
        let month = self.month(track, today);
        let coupons = match self.coupons {
            0 => json!(ABSENT),
            count => json!(count),
        };
        json!({
            "user": self.id,
            "name": self.name,
            "points": self.points,
            "items": { "coupon": coupons },
            "streak": { "total": self.days_in(track).count() },
            "month": { "count": month.len(), "checked": month },
        })
    }
}
