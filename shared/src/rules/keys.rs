//! The keys of a track. Each is declared once, as a field of [`Rules`] or of one of its tables.
//!
//! To add a key, add a field with a doc comment, and give it a value in the struct's `Default`. Use
//! [`Bounded`] for a number that has a range. The configuration file, the API, stored versions,
//! exports, the OpenAPI document and the browser's snapshot all follow from the field.
//!
//! Stored versions hold only the keys that were given. So a new key's default has to keep the
//! behaviour that existing tracks have, and a released range must not shrink.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::past::{PastClock, PastGoal};
use crate::{
    Bounded, DatedBoost, Day, DayStart, DaysOff, GroupId, LocalClock, PastCalendar, PastPrizes,
    RestDays, RewardRules, TimeOfDay, Title, TrackId, WeekRule, Weekday,
};

/// The amount that checks a day.
pub type Goal = Bounded<1, 1_000_000_000>;

/// The rules that are in force in one track.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Rules {
    /// The track's id.
    pub track: TrackId,
    /// What users see the track called.
    pub title: Option<Title>,
    /// If it is set, the track exists only for the members of this group. Only an API key is told it.
    #[cfg_attr(feature = "wire", schema(value_type = Option<String>))]
    pub audience: Option<GroupId>,
    /// The first day on which anyone but an API key can see the track. It is `starts` if left out.
    pub announce_from: Option<Day>,
    /// The first day that takes check-ins, on each user's own calendar.
    pub starts: Option<Day>,
    /// The last day that takes check-ins. If it is the day before `starts`, no day takes any.
    pub ends: Option<Day>,
    /// The days of the week that need no check-in.
    #[cfg_attr(feature = "wire", schema(value_type = Vec<crate::Weekday>))]
    pub rest_days: RestDays,
    /// How many days of a calendar year a user may pause.
    pub pause_days_per_year: Bounded<0, 366>,
    /// How many minutes late the API key may report a check-in or an activity.
    pub late_minutes: Bounded<0, 10_080>,
    /// If it is set, a day is checked when its activities add up to this amount.
    #[cfg_attr(feature = "wire", schema(value_type = Option<u32>, minimum = 1, maximum = 1_000_000_000))]
    pub goal: Option<Goal>,
    /// The goals that a user may choose for themselves. The API key may set any.
    #[cfg_attr(feature = "wire", schema(value_type = Vec<u32>))]
    pub goals: Vec<Goal>,
    /// What the goal counts, such as `XP` or `steps`.
    pub goal_unit: Option<Title>,
    /// If it is set, a streak counts the weeks that have this many checked days.
    pub days_per_week: Option<Bounded<1, 7>>,
    /// The day on which a week begins, in a track that has `days_per_week`.
    pub week_start: Weekday,
    /// Which notices the track sends.
    pub notices: NoticeRules,
    /// The zone of users who have none. It is the same in every track.
    pub zone: String,
    /// When a day starts for users who have not chosen. It is the same in every track.
    pub day_start: DayStart,
    /// Whether users may have their own zone and day start. It is the same in every track.
    pub user_zones: bool,
    /// How often a user may change their zone in a month. It is the same in every track.
    pub zone_changes_per_month: u32,
    /// Whether users may check in and report activities themselves. If not, only the API key can. A
    /// track that leaves this out follows the track `default`.
    pub self_check_in: bool,
    /// Whether users may undo their own check-in, on the same day.
    pub self_undo: bool,
    /// How users make up for missed days.
    pub make_up: MakeUpRules,
    /// If it is set, users can buy a lost streak back. A weekly track cannot have it.
    pub streak_repair: Option<StreakRepairRules>,
    /// What check-ins earn.
    pub rewards: RewardRules,
    /// The days on which everyone earns more points.
    pub boosts: Vec<DatedBoost>,
    /// How users earn freezes.
    pub freezes: FreezeRules,

    // The rest are not keys. The server works them out from the stored versions.
    /// Which days needed a check-in under earlier versions, oldest first.
    #[serde(skip)]
    pub past_calendars: Vec<PastCalendar>,
    /// The goals of earlier versions, oldest first.
    #[serde(skip)]
    pub past_goals: Vec<PastGoal>,
    /// The prizes of earlier versions, oldest first.
    #[serde(skip)]
    pub past_prizes: Vec<Arc<PastPrizes>>,
    /// The earlier default clocks, oldest first. They are the same in every track.
    #[serde(skip)]
    pub past_clocks: Arc<[PastClock]>,
    /// The days off of all tracks, oldest first.
    #[serde(skip)]
    pub days_off: Arc<[DaysOff]>,
}

impl Rules {
    /// The rules as a user gets them. The audience may be a group that is hidden from its members.
    pub fn shown_to_users(&self) -> Self {
        Self {
            audience: None,
            ..self.clone()
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            track: TrackId::DEFAULT,
            title: None,
            audience: None,
            announce_from: None,
            starts: None,
            ends: None,
            rest_days: RestDays::default(),
            pause_days_per_year: Bounded::new(0),
            late_minutes: Bounded::new(0),
            goal: None,
            goals: Vec::new(),
            goal_unit: None,
            days_per_week: None,
            week_start: Weekday::MONDAY,
            notices: NoticeRules::default(),
            zone: "UTC".into(),
            day_start: DayStart::default(),
            user_zones: true,
            zone_changes_per_month: 4,
            self_check_in: true,
            self_undo: false,
            make_up: MakeUpRules::default(),
            streak_repair: None,
            rewards: RewardRules::default(),
            boosts: Vec::new(),
            freezes: FreezeRules::default(),
            past_calendars: Vec::new(),
            past_goals: Vec::new(),
            past_prizes: Vec::new(),
            past_clocks: Arc::default(),
            days_off: Arc::default(),
        }
    }
}

/// How users make up missed days. This is the table `make_up` of a track's rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MakeUpRules {
    /// How many days back a make-up can reach.
    pub window_days: Bounded<0, 3660>,
    /// How many make-ups a user may make in a month.
    pub per_month: u32,
    /// What a make-up costs in points.
    pub cost: u32,
    /// Whether a day before the user's first checked one can be made up.
    pub before_first: bool,
    /// Whether users may make up days themselves. It is `self_check_in` if left out.
    pub by_user: Option<bool>,
}

impl Default for MakeUpRules {
    fn default() -> Self {
        Self {
            window_days: Bounded::new(30),
            per_month: 3,
            cost: 0,
            before_first: true,
            by_user: None,
        }
    }
}

/// How users buy a lost streak back. This is the table `streak_repair` of a track's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct StreakRepairRules {
    /// What a repair costs in points, however many days it freezes.
    pub price: u32,
    /// For how many days after the first missed one a repair is offered. It is 2 if left out.
    #[serde(default = "two_days")]
    pub within_days: Bounded<1, 30>,
    /// How many repairs a user may buy in a month. There is no limit if it is left out.
    pub per_month: Option<u32>,
}

fn two_days() -> Bounded<1, 30> {
    Bounded::new(2)
}

/// How users earn freezes. This is the table `freezes` of a track's rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FreezeRules {
    /// A streak earns a freeze at each multiple of this length. With 0, it earns none.
    pub earn_every: u32,
    /// A user who holds this many freezes cannot earn or buy more. An adjustment can still give
    /// them more.
    pub max_held: Bounded<0, 10_000>,
}

impl Default for FreezeRules {
    fn default() -> Self {
        Self {
            earn_every: 0,
            max_held: Bounded::new(2),
        }
    }
}

/// Which reminders and notices of lost streaks a track sends. This is the table `notices` of its
/// rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct NoticeRules {
    /// When to remind a user who has not checked in, on their own clock. Without it, nobody is
    /// reminded.
    pub remind_at: Option<TimeOfDay>,
    /// Users with no streak are reminded for this many days after their last checked one.
    pub remind_for_days: Bounded<0, 366>,
    /// Whether to send a notice when a streak is lost.
    pub streak_lost: bool,
    /// How many minutes after the missed day that notice comes. It is `late_minutes` if left out.
    pub lost_after_minutes: Option<Bounded<0, 10_080>>,
}

impl Default for NoticeRules {
    fn default() -> Self {
        Self {
            remind_at: None,
            remind_for_days: Bounded::new(0),
            streak_lost: false,
            lost_after_minutes: None,
        }
    }
}

impl NoticeRules {
    pub fn are_on(self) -> bool {
        self.remind_at.is_some() || self.streak_lost
    }
}

impl Rules {
    /// The serialized fields that a track cannot set: its id, and the installation's own keys.
    pub const FIXED_FIELDS: [&str; 5] = [
        "track",
        "zone",
        "day_start",
        "user_zones",
        "zone_changes_per_month",
    ];

    pub fn week_rule(&self) -> Option<WeekRule> {
        Some(WeekRule {
            goal: self.days_per_week?.get(),
            start: self.week_start,
        })
    }

    /// How long `streak.lost` waits for a late check-in.
    pub fn lost_after_minutes(&self) -> u32 {
        let own = self.notices.lost_after_minutes;
        own.unwrap_or(self.late_minutes).get()
    }

    /// The lengths of streak at whose multiples a prize or a freeze is paid.
    pub(crate) fn lap_lengths(&self) -> impl Iterator<Item = u32> {
        let for_freezes = Some(self.freezes.earn_every).filter(|length| *length > 0);
        let for_prizes = self.rewards.every.iter().map(|(length, _)| *length);
        for_prizes.chain(for_freezes)
    }

    /// Whether a user has a goal or a reminder time to choose.
    pub fn has_preferences(&self) -> bool {
        !self.goals.is_empty() || self.notices.remind_at.is_some()
    }

    pub fn users_may_make_up(&self) -> bool {
        self.make_up.by_user.unwrap_or(self.self_check_in)
    }

    /// Whether a user whose today is `day` can spend a make-up card here, now or later.
    pub fn takes_cards_from(&self, day: Day) -> bool {
        self.users_may_make_up() && self.make_up.window_days.get() > 0 && !self.has_ended_by(day)
    }

    /// How many days back a month has to be open. A week is settled whole, once it has ended.
    pub fn open_days(&self) -> u32 {
        const TWO_WEEKS: u32 = 14;
        let for_weeks = self.days_per_week.map_or(0, |_| TWO_WEEKS);
        let for_repairs = self
            .streak_repair
            .map_or(0, |rules| rules.within_days.get());
        self.make_up
            .window_days
            .get()
            .max(for_weeks)
            .max(for_repairs)
    }

    /// The default zone and day start.
    pub fn clock(&self) -> LocalClock<'_> {
        LocalClock {
            zone: &self.zone,
            day_start: self.day_start,
        }
    }
}
