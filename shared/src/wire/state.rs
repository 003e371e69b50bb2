//! What is read about one user.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Boost, UserId};
use crate::{
    Day, DayRange, DayStart, ExpiringPoints, GoalProgress, Items, Month, MonthMarks, RemindAt,
    RepairOffer, RulesEngine, Status, Streak, Table, Title, TrackId, TrackPreferences, Upcoming,
};

/// One user's streak, balances and settings, in one track.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct State {
    /// The user's id.
    pub user: UserId,
    /// The track that the streak, the days and the freezes belong to.
    pub track: TrackId,
    /// The name that leaderboards show.
    pub name: Option<String>,
    /// Whether your app or your staff have hidden the user from the leaderboards.
    pub hidden_from_boards: bool,
    /// The time zone that decides the user's today.
    pub zone: String,
    /// Whether the user has a stored zone of their own.
    pub zone_set: bool,
    /// The time at which the user's day starts.
    pub day_start: DayStart,
    /// The reminder time that the user chose. If it is null, each track's own time applies.
    pub remind_at: Option<RemindAt>,
    /// The goal and the reminder time that the user chose for this track.
    pub preferences: TrackPreferences,
    /// The time on the server's clock.
    pub now: DateTime<Utc>,
    /// The user's date, by their zone and day start.
    pub today: Day,
    /// When the user's today begins on their clock. It lies ahead for a user who has just moved
    /// west, because their today does not go back.
    pub today_starts_at: DateTime<Utc>,
    /// When the user's today ends.
    pub today_ends_at: DateTime<Utc>,
    /// Whether today is checked.
    pub checked_today: bool,
    /// It is 128 if the user was the 128th to check in today. It is left out unless they have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order_today: Option<u32>,
    /// The latest day that is checked.
    pub last_checked: Option<Day>,
    /// The lengths of the current and the longest streak, and the total of checked days. A streak
    /// stays current while today is still open.
    pub streak: Streak,
    /// The offer to buy a lost streak back. It is left out unless one was lost recently enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak_repair: Option<RepairOffer>,
    /// The progress of this week. Only a weekly track has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub week: Option<WeekState>,
    /// The progress towards today's goal. Only a track with a goal has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<GoalProgress>,
    /// The user's points, which all tracks share.
    pub points: i64,
    /// The points that expire next. It is left out if none will.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expiring: Option<ExpiringPoints>,
    /// The user's freezes in this track. A freeze keeps the streak going over a missed day.
    pub freezes: i64,
    /// The user's make-up cards, which all tracks share.
    pub cards: i64,
    /// How many the user holds of each item. Items at 0 are left out.
    pub items: Items,
    /// The user's own boost. It is null if they have none, or if it has ended.
    pub boost: Option<Boost>,
    /// What is left of this month's allowance of make-ups, plus the user's cards.
    pub make_ups_left: i64,
    /// The pauses that are not over yet, earliest first.
    pub pauses: Vec<DayRange>,
    /// How many days the user may still pause in this calendar year.
    pub pause_days_left: u32,
    /// The month that was asked for, or that of the day that was written, or else today's.
    pub month: MonthState,
    /// The daily and monthly prizes that lie ahead.
    pub upcoming: Upcoming,
    /// This is private to daybit's own calendar. It is given only under `/v1/me`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<String>,
}

/// The week that holds today, on a weekly track.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WeekState {
    /// The first day of the week.
    pub from: Day,
    /// The last day of the week.
    pub to: Day,
    /// How many of its days are checked.
    pub count: u32,
    /// How many checked days the week needs.
    pub goal: u32,
}

impl WeekState {
    pub fn of(engine: &RulesEngine<'_>) -> Option<Self> {
        let rule = engine.user().history.week_rule()?;
        let week = rule.week_of(engine.today());
        Some(Self {
            from: week.from,
            to: week.to,
            count: engine.count_in(week).checked,
            goal: rule.goal,
        })
    }
}

/// One user's days in one month. Days are numbered from 1.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MonthState {
    /// The month that the days are in.
    pub month: Month,
    /// How many days are checked.
    pub count: u32,
    /// The days that are checked, including those in `made_up`.
    pub checked: Vec<u32>,
    /// The days that were checked by a make-up.
    pub made_up: Vec<u32>,
    /// The missed days that are frozen, and so keep the streak going.
    pub frozen: Vec<u32>,
    /// The days that need no check-in. This includes today and later days that will be excused if
    /// they are left unchecked.
    pub excused: Vec<u32>,
    /// The sum of each day's activities, by the day's number. Only `/months` gives it, on a track
    /// with a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<std::collections::HashMap<String, u32>>)]
    pub amounts: Option<Table<u32, u32>>,
    /// The past days that came before the user's first. Do not draw them as missed. Only `/months`
    /// gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_first: Option<Vec<u32>>,
}

impl MonthState {
    pub fn new(month: Month, marks: MonthMarks) -> Self {
        Self {
            month,
            count: marks.checked.count(),
            checked: marks.checked.numbers(),
            made_up: marks.made_up.numbers(),
            frozen: marks.frozen.numbers(),
            excused: marks.excused().numbers(),
            amounts: None,
            before_first: None,
        }
    }
}

/// A range of months, earliest first.
#[derive(Debug, Serialize, ToSchema)]
pub struct Months {
    /// The user's days in each month.
    pub months: Vec<MonthState>,
}

/// One user's day.
#[derive(Debug, Serialize, ToSchema)]
pub struct DayState {
    /// The date.
    pub day: Day,
    /// The day's bit in its month's bitmap. The first day of a month is bit 0.
    pub offset: u32,
    /// What became of the day. Today is `open` until it is checked.
    pub status: Status,
    /// The length of the streak as of this day.
    pub streak_length: u32,
}

/// A user's state in every track that is running for them.
#[derive(Debug, Serialize, ToSchema)]
pub struct TrackStates {
    /// The user's state in each of those tracks.
    pub states: Vec<State>,
    /// There is one for each state, in the same order.
    pub tracks: Vec<RunningTrack>,
}

/// A track's title, and its first and last day if it has them.
#[derive(Debug, Serialize, ToSchema)]
pub struct RunningTrack {
    /// The track's id.
    pub id: TrackId,
    /// What users see the track called.
    pub title: Option<Title>,
    /// The first day that takes check-ins.
    pub starts: Option<Day>,
    /// The last day that takes check-ins.
    pub ends: Option<Day>,
}
