//! daybit's rules: days and offsets, streaks, make-ups, rewards and freezes.
//!
//! Nothing here reads a clock or does I/O, so the server and the browser run the same code.
//! Start at [`RulesEngine`], which decides every action.

mod amounts;
mod calendar;
mod code;
pub mod compact;
mod day_amounts;
mod engine;
#[cfg(feature = "wire")]
mod event;
mod event_details;
mod expiry;
mod forecast;
mod group_id;
mod history;
mod ids;
mod items;
mod pauses;
mod peaks;
mod preferences;
mod price;
mod refusal;
mod revision;
mod rules;
mod skipped_prizes;
mod stock;
mod table;
mod track_id;
mod undone_days;
mod user;
#[cfg(feature = "wire")]
pub mod wire;

pub use amounts::Amounts;
pub use calendar::{
    Day, DayRange, DayStart, LocalClock, Month, ParseError, TimeOfDay, Timestamp, UtcOffset,
    WallClock, Weekday,
};
pub use code::{Code, CodeError, ItemCode};
pub use day_amounts::{DayAmount, DayAmounts};
#[cfg(feature = "wire")]
pub use engine::{Allowances, ImportToUndo, ImportTrail, UndoOptions, UndoTrail};
pub use engine::{
    Change, ClientSnapshot, Correction, DaysToImport, GoalProgress, Imported, MonthPrize,
    NextReward, Outcome, Outlook, PastSchedule, Payment, PerfectDay, PerfectRun, PreferencesChange,
    RejectedDay, Reminder, RepairOffer, RulesEngine, Rung, SettingsChange, Upcoming, Warning,
    ZoneLimit,
};
#[cfg(feature = "wire")]
pub use event::{Event, EventMetadata, StreakAfter};
pub use event_details::{Earnings, EventDetails, EventType, UndoneWrite};
pub use expiry::{ExpiringPoints, Expiry, LivePoints, PointLots};
pub use forecast::{Forecast, MeanAmounts, Supply};
pub use group_id::GroupId;
pub use history::{
    BlankReason, DayCount, DaySet, Excuse, Excuses, History, HistoryStart, Member, MonthMarks,
    PeriodStatus, RecentFreeze, SharedStreak, Status, Streak, StreakBreak, StreakUnit, Summary,
    WeekRule, WeekSummary,
};
pub use ids::{DrawId, ItemId, OfferId};
pub use items::Items;
pub use pauses::{Pause, PausedBy, Pauses};
pub use peaks::Peaks;
pub use preferences::TrackPreferences;
pub use price::Price;
pub use refusal::Refusal;
pub use revision::Revision;
pub use rules::{
    Bounded, Catalog, DailyBy, DatedBoost, DaysOff, DaysOffId, Dice, Dispenser, Draw, DrawRow,
    DrawnRow, Extreme, FreezeRules, Goal, Item, MakeUpRules, MonthGoal, NoticeRules, Offer,
    PastCalendar, PastClock, PastGoal, PastPrizes, Percent, Phase, PointRange, PointsExpire, Prize,
    RemindAt, RestDays, Reward, RewardPart, RewardRule, RewardRules, Roll, RollPurpose, RuleChange,
    Rules, StreakRepairRules, Title, UserBoost,
};
pub use skipped_prizes::SkippedPrizes;
pub use stock::{ItemCounts, Stock, StockDispenser};
pub use table::Table;
pub use track_id::TrackId;
pub use undone_days::{PrizeTakenBack, UndoneDay};
pub use user::{Account, CheckInOrder, MonthlyCount, Settings, User};
