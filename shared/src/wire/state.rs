//! What is read about one user.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Boost, UserId};
use crate::{
    Day, DayRange, DayStart, GoalProgress, Items, Month, MonthMarks, RemindAt, RulesEngine, Status,
    Streak, Title, TrackId, Upcoming,
};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct State {
    pub user: UserId,
    pub track: TrackId,
    pub name: Option<String>,
    /// Whether an operator keeps the user off the leaderboards.
    pub hidden_from_boards: bool,
    pub zone: String,
    /// Whether the user has a stored zone of their own.
    pub zone_set: bool,
    pub day_start: DayStart,
    /// The user's own choice. Null leaves it to each track.
    pub remind_at: Option<RemindAt>,
    pub now: DateTime<Utc>,
    pub today: Day,
    pub today_ends_at: DateTime<Utc>,
    pub checked_today: bool,
    pub last_checked: Option<Day>,
    pub streak: Streak,
    /// Only a weekly track has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub week: Option<WeekState>,
    /// Only a track with a goal has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<GoalProgress>,
    pub points: i64,
    pub freezes: i64,
    pub cards: i64,
    /// How many are held of each item. Those at 0 are left out.
    pub items: Items,
    /// The user's own, unless it has run out.
    pub boost: Option<Boost>,
    /// The allowance left this month, plus cards.
    pub make_ups_left: i64,
    /// Those that are not over yet, earliest first.
    pub pauses: Vec<DayRange>,
    /// How many days the user may still pause in this calendar year.
    pub pause_days_left: u32,
    pub month: MonthState,
    pub upcoming: Upcoming,
    /// Under `/v1/me` only, for daybit's own calendar. Its content is not public.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<String>,
}

/// Today's week.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WeekState {
    pub from: Day,
    pub to: Day,
    /// Its checked days.
    pub count: u32,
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

/// Days are numbered from 1.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MonthState {
    pub month: Month,
    pub count: u32,
    /// Includes `made_up`.
    pub checked: Vec<u32>,
    pub made_up: Vec<u32>,
    pub frozen: Vec<u32>,
    /// Includes today and later days that will be excused if they are left unchecked.
    pub excused: Vec<u32>,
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
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Months {
    pub months: Vec<MonthState>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DayState {
    pub day: Day,
    pub offset: u32,
    pub status: Status,
    /// The streak as of this day.
    pub streak_length: u32,
}

/// A user in every track that is running for them.
#[derive(Debug, Serialize, ToSchema)]
pub struct TrackStates {
    pub states: Vec<State>,
    /// One for each state, in the same order.
    pub tracks: Vec<RunningTrack>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RunningTrack {
    pub id: TrackId,
    pub title: Option<Title>,
    pub starts: Option<Day>,
    pub ends: Option<Day>,
}
