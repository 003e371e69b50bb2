//! Every kind of write. Each can be sent any number of times.

use chrono::{Days, NaiveDate};
use rand::{RngExt, rngs::StdRng};

use crate::harness::*;

pub(super) const GIFT: i64 = 5;
pub(super) const ACTIVITY: u32 = 30;

/// No write reaches further back.
pub(super) const REACH: Days = Days::new(4);

#[derive(Clone, Debug)]
pub(super) enum Write {
    CheckIn { track: &'static str, day: NaiveDate },
    MakeUp(NaiveDate),
    Revoke { track: &'static str, day: NaiveDate },
    Import(NaiveDate),
    Adjust { key: String },
    Buy { key: String },
    Activity { key: String, day: NaiveDate },
    Pause(NaiveDate),
    Rename(String),
    Erase,
}

impl Write {
    pub(super) fn random(rng: &mut StdRng, today: NaiveDate) -> Self {
        let key = format!("{:x}", rng.random::<u64>());
        let track = if rng.random() { "default" } else { "gym" };
        let past_day = today - REACH + Days::new(rng.random_range(0..4));
        match rng.random_range(0..24) {
            0..6 => Self::CheckIn { track, day: today },
            6..9 => Self::MakeUp(past_day),
            9..13 => Self::Revoke {
                track,
                day: past_day,
            },
            13..15 => Self::Import(past_day),
            15..17 => Self::Adjust { key },
            17..19 => Self::Buy { key },
            19..21 => Self::Activity { key, day: today },
            21 => Self::Pause(today + Days::new(1)),
            22 => Self::Rename(key),
            _ => Self::Erase,
        }
    }

    pub(super) async fn send(&self, user: &User) -> Reply {
        match self {
            Self::CheckIn { track, day } => {
                user.track(track).check_in_with(json!({ "day": day })).await
            }
            Self::MakeUp(day) => user.make_up(&day.to_string()).await,
            Self::Revoke { track, day } => {
                user.track(track).correct(&day.to_string(), "missed").await
            }
            Self::Import(day) => user.import(&day.to_string()).await,
            Self::Adjust { key } => user.adjust_once(key, json!({ "points": GIFT })).await,
            Self::Buy { key } => user.buy(key, json!({ "offer": "coupon" })).await,
            Self::Activity { key, .. } => {
                let activity = json!({ "amount": ACTIVITY });
                user.track("steps").activity(key, activity).await
            }
            Self::Pause(day) => {
                let day = day.to_string();
                user.track("gym").pause(&day, &day).await
            }
            Self::Rename(name) => user.settings(json!({ "name": name })).await,
            Self::Erase => user.erase().await,
        }
    }

    /// Whether a repeat changes nothing, even after other writes of the same day.
    pub(super) fn is_remembered(&self) -> bool {
        matches!(
            self,
            Self::CheckIn { .. } | Self::Adjust { .. } | Self::Buy { .. } | Self::Activity { .. }
        )
    }
}
