//! The keys of a track.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    DatedBoost, Day, DayStart, DaysOff, LocalClock, PastCalendar, PastPrizes, RestDays,
    RewardRules, TimeOfDay, Title, TrackId, WeekRule, Weekday,
};

/// What decides outcomes in one track. The four fields about zones are the same in every track.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Rules {
    #[serde(default)]
    pub track: TrackId,
    pub title: Option<Title>,
    /// The first day, on each user's own calendar.
    pub starts: Option<Day>,
    /// The last day.
    pub ends: Option<Day>,
    #[serde(default)]
    #[cfg_attr(feature = "wire", schema(value_type = Vec<crate::Weekday>))]
    pub rest_days: RestDays,
    #[serde(default)]
    pub pause_days_per_year: u32,
    #[serde(default)]
    pub late_minutes: u32,
    /// With it, a day is checked when its activities add up to so much.
    pub goal: Option<u32>,
    /// With it, streaks count weeks.
    pub days_per_week: Option<u32>,
    #[serde(default)]
    pub week_start: Weekday,
    #[serde(default)]
    pub notices: NoticeRules,
    /// Oldest first.
    #[serde(skip)]
    pub past_calendars: Vec<PastCalendar>,
    /// Oldest first.
    #[serde(skip)]
    pub past_prizes: Vec<Arc<PastPrizes>>,
    /// Those of all tracks, oldest first.
    #[serde(skip)]
    pub days_off: Arc<[DaysOff]>,
    pub zone: String,
    pub day_start: DayStart,
    pub user_zones: bool,
    pub zone_changes_per_month: u32,
    pub self_check_in: bool,
    pub make_up: MakeUpRules,
    #[serde(default)]
    pub rewards: RewardRules,
    #[serde(default)]
    pub boosts: Vec<DatedBoost>,
    pub freezes: FreezeRules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MakeUpRules {
    pub window_days: u32,
    pub per_month: u32,
    pub cost: u32,
    /// Whether a day before the user's first checked one can be made up.
    pub before_first: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FreezeRules {
    pub earn_every: u32,
    pub max_held: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct NoticeRules {
    /// On each user's own clock.
    pub remind_at: Option<TimeOfDay>,
    /// Users with no streak are reminded for so many days after their last checked one.
    pub remind_for_days: u32,
    pub streak_lost: bool,
}

impl NoticeRules {
    pub fn are_on(self) -> bool {
        self.remind_at.is_some() || self.streak_lost
    }
}

impl Rules {
    /// Whether the day is within the track's dates.
    pub fn runs_on(&self, day: Day) -> bool {
        self.starts.is_none_or(|starts| starts <= day) && !self.has_ended_by(day)
    }

    pub fn has_ended_by(&self, day: Day) -> bool {
        self.ends.is_some_and(|ends| ends < day)
    }

    pub fn week_rule(&self) -> Option<WeekRule> {
        Some(WeekRule {
            goal: self.days_per_week?,
            start: self.week_start,
        })
    }

    /// How many days back a month has to be open. A week is settled whole, once it has ended.
    pub fn open_days(&self) -> u32 {
        const TWO_WEEKS: u32 = 14;
        let for_weeks = self.days_per_week.map_or(0, |_| TWO_WEEKS);
        self.make_up.window_days.max(for_weeks)
    }

    /// The earliest that `ends` is or ever was.
    pub fn earliest_end(&self) -> Option<Day> {
        let past = self.past_calendars.iter().filter_map(|past| past.ends);
        past.chain(self.ends).min()
    }

    /// The default zone and day start.
    pub fn clock(&self) -> LocalClock<'_> {
        LocalClock {
            zone: &self.zone,
            day_start: self.day_start,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            track: TrackId::DEFAULT,
            title: None,
            starts: None,
            ends: None,
            rest_days: RestDays::default(),
            pause_days_per_year: 0,
            late_minutes: 0,
            goal: None,
            days_per_week: None,
            week_start: Weekday::MONDAY,
            notices: NoticeRules::default(),
            past_calendars: Vec::new(),
            past_prizes: Vec::new(),
            days_off: Arc::default(),
            zone: "UTC".into(),
            day_start: DayStart::default(),
            user_zones: true,
            zone_changes_per_month: 4,
            self_check_in: true,
            make_up: MakeUpRules::default(),
            rewards: RewardRules::default(),
            boosts: Vec::new(),
            freezes: FreezeRules::default(),
        }
    }
}

impl Default for MakeUpRules {
    fn default() -> Self {
        Self {
            window_days: 30,
            per_month: 3,
            cost: 0,
            before_first: true,
        }
    }
}

impl Default for FreezeRules {
    fn default() -> Self {
        Self {
            earn_every: 0,
            max_held: 2,
        }
    }
}
