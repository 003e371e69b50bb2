//! The rules engine, which decides what every action does. Each action has a file of its own.
//!
//! An action goes in three steps. [`RulesEngine::begin`] settles the days that have ended since the
//! user's last write. A method such as [`RulesEngine::check_in`] then changes the user, and records
//! each [`Change`]. Last, the caller stores the user and turns the changes into events.

mod activity;
mod adjust;
mod boost;
mod buy;
mod check_in;
mod client_snapshot;
mod correct;
mod days_off;
mod default_clock;
mod first_zone;
mod import;
mod late_check_in;
mod make_up;
#[cfg(feature = "wire")]
mod merge;
mod notices;
mod outcome;
mod pause;
mod preferences;
mod repair;
mod rewards;
mod rewind;
mod schedule;
mod settings;
mod settle;
mod streak_end;
mod thaw;
#[cfg(feature = "wire")]
mod undo;

pub use activity::GoalProgress;
pub use client_snapshot::ClientSnapshot;
pub use correct::Correction;
pub use import::{DaysToImport, Imported, RejectedDay};
#[cfg(feature = "wire")]
pub use import::{ImportToUndo, ImportTrail};
pub use make_up::Payment;
#[cfg(feature = "wire")]
pub use merge::Allowances;
pub use notices::Reminder;
pub use outcome::Outcome;
pub use preferences::PreferencesChange;
pub use repair::RepairOffer;
pub use rewards::{MonthPrize, NextReward, PerfectDay, PerfectRun, Rung, Upcoming, Warning};
pub use schedule::PastSchedule;
pub use settings::{SettingsChange, ZoneLimit};
pub use streak_end::Outlook;
#[cfg(feature = "wire")]
pub use undo::{UndoOptions, UndoTrail};

use self::default_clock::{ClockMove, today_at};
use crate::{
    Amounts, Day, DaysOff, Dispenser, EventDetails, Extreme, ItemCode, Month, PeriodStatus, Reward,
    Rules, Status, Streak, Table, User, UserBoost, WallClock,
};

/// Applies one track's rules to one user at one instant.
///
/// It begins by spending the freezes that are due and applying new days off, so a read shows what
/// the next write will store. Store the user only if [`RulesEngine::acted`] is true. Reads, repeats
/// and refusals store nothing.
///
/// ```
/// # use daybit_shared::*;
/// let rules = Rules::default();
/// let today = Day::new(2026, 8, 1).unwrap();
/// let mut engine = RulesEngine::begin(User::default(), &rules, &today, None);
/// assert_eq!(engine.check_in(None).unwrap().reward.points, 10);
/// assert!(!engine.check_in(None).unwrap().new);
/// assert_eq!(engine.streak().current, 1);
/// ```
#[derive(Clone, Debug)]
pub struct RulesEngine<'r> {
    /// Boxed, because a request moves the engine from one future to the next many times.
    user: Box<User>,
    rules: &'r Rules,
    today: Day,
    /// Oldest first.
    past: Vec<PastSchedule>,
    /// The changes of the default clock since the user's last write.
    clock_moves: Vec<ClockMove>,
    /// Oldest first. It may include the days off of other tracks.
    days_off: &'r [DaysOff],
    /// The user's own boost, unless it has run out.
    boost: Option<UserBoost>,
    changes: Vec<Change>,
    acted: bool,
}

/// One thing that the rules did to a user. Each becomes an event in the ledger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub details: EventDetails,
    /// The net change to the balances: what was earned, less what was paid.
    pub amounts: Amounts,
    /// The codes that an undo takes back, or that come again with their prize. Any other item that
    /// needs a code takes one from its pool.
    pub codes: Vec<ItemCode>,
    /// The points that an undo moves or that come again, by the month that they belong to.
    pub points_by_month: Table<Month, i64>,
}

impl Change {
    /// What all of these changes do to the balances.
    pub fn net(changes: &[Self]) -> Amounts {
        let all = changes.iter().map(|change| &change.amounts);
        all.fold(Amounts::default(), |sum, amounts| sum.plus(amounts))
    }
}

impl<'r> RulesEngine<'r> {
    /// Like [`RulesEngine::begin_with`], but any random reward for a day off is at its minimum.
    pub fn begin(user: User, rules: &'r Rules, clock: &dyn WallClock, hint: Option<&str>) -> Self {
        Self::begin_with(user, rules, clock, &Extreme::Least, hint)
    }

    /// Brings the user up to today. `hint` becomes their zone if they have none yet, and is
    /// otherwise ignored.
    pub fn begin_with(
        user: User,
        rules: &'r Rules,
        clock: &dyn WallClock,
        dispenser: &dyn Dispenser,
        hint: Option<&str>,
    ) -> Self {
        let mut engine = Self::up_to_days_off(user, rules, clock, dispenser);
        let old_today = engine.today;
        if let Some(zone) = hint
            && engine.takes_first_zone()
        {
            engine.user.account.settings.zone = Some(zone.into());
            engine.today = engine.first_zone_today(clock);
        }
        engine.settle(old_today);
        engine
    }

    /// Continues from a state that the server has settled, so the browser needs no code to settle
    /// days.
    pub(crate) fn resume(snapshot: &'r ClientSnapshot) -> Self {
        Self {
            user: Box::new(snapshot.user.clone()),
            rules: &snapshot.rules,
            today: snapshot.today,
            past: snapshot.past.clone(),
            clock_moves: Vec::new(),
            days_off: &snapshot.days_off,
            boost: snapshot.user.account.settings.boost,
            changes: Vec::new(),
            acted: false,
        }
    }

    /// Finds today, but leaves the days before it to [`RulesEngine::settle`].
    fn unsettled(mut user: User, rules: &'r Rules, clock: &dyn WallClock) -> Self {
        user.history.count_by(rules.week_rule());
        let is_new = user.account.last_today == Day::default();
        if is_new {
            user.account.clock_changes_before = rules.past_clocks.len() as u32;
        }
        let account = &user.account;
        let clock_moves = ClockMove::all(account, rules, clock);
        let earliest = ClockMove::earliest_today(&clock_moves).max(account.last_today);
        let today = clock.day_in(account.settings.clock(rules)).max(earliest);
        let day_of = |instant| today_at(instant, account, rules, &clock_moves, clock);
        let boost = user.account.settings.boost;
        Self {
            past: PastSchedule::all(rules, day_of),
            clock_moves,
            days_off: &rules.days_off,
            user: Box::new(user),
            rules,
            today,
            boost: boost.filter(|boost| boost.is_on(clock)),
            changes: Vec::new(),
            acted: false,
        }
    }

    /// Sets a day's status, and returns the streak as of that day.
    fn set_status(&mut self, day: Day, status: Status) -> u32 {
        self.change_day(day, status);
        self.user.history.streak_as_of(day)
    }

    /// The only way in which a day's mark changes, so that no lap is lost or regained unseen.
    fn change_day(&mut self, day: Day, status: Status) {
        self.prepare_month(day.month());
        let old = self.user.history.period_status(day);
        self.user.history.set(day, status);
        self.note_laps(day, old);
    }

    /// The only way in which balances change, so the ledger always adds up to them.
    fn record_change(&mut self, change: Change) {
        self.user.account.balances.add(&change.amounts);
        self.changes.push(change);
    }

    fn record(&mut self, details: EventDetails, amounts: Amounts) {
        self.record_change(Change {
            details,
            amounts,
            codes: Vec::new(),
            points_by_month: Table::default(),
        });
    }

    /// `besides` is what the action charges or refunds.
    fn record_reward(&mut self, details: EventDetails, reward: &Reward, besides: &Amounts) {
        self.record_change(Change {
            details,
            amounts: reward.amounts().plus(besides),
            codes: reward.codes.clone(),
            points_by_month: reward.points_by_month.clone(),
        });
    }

    /// Follows the caller's own write-off of points that came back to a month that has ended.
    pub fn drop_expired_points(&mut self, points: i64) {
        self.user.account.balances.points -= points;
    }

    /// Ends every action that changed something.
    fn finish_action(&mut self) {
        self.note_best_streak();
        self.acted = true;
    }

    fn note_best_streak(&mut self) {
        let longest = self.user.history.totals().longest;
        let account = &mut self.user.account;
        account.best_streak = account.best_streak.max(longest);
    }

    pub fn user(&self) -> &User {
        &self.user
    }

    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    pub fn today(&self) -> Day {
        self.today
    }

    pub fn past(&self) -> &[PastSchedule] {
        &self.past
    }

    pub fn streak(&self) -> Streak {
        self.user.history.streak(self.today)
    }

    /// Leaves out days that a wrong clock checked in the future.
    pub fn last_checked(&self) -> Option<Day> {
        self.user.history.last_checked_by(self.today)
    }

    /// The next prize for the streak. `None` if there is none, or if the track ends before it can
    /// be reached.
    pub fn next_reward(&self) -> Option<NextReward> {
        let current = self.user.history.current(self.today);
        let next = NextReward::after(current, &self.user.account, self.rules)?;
        let first_day = self.today.max(self.rules.dates().from);
        let period = self.user.history.period_of(first_day);
        let is_open = self.user.history.period_status(first_day) != PeriodStatus::Met;
        let periods_ahead = i64::from(next.at_streak - current) - i64::from(is_open);
        let earliest = period.from.plus(periods_ahead * i64::from(period.length()));
        (!self.rules.has_ended_by(earliest.max(self.today))).then_some(next)
    }

    /// Whether the user can check today with one click.
    pub fn user_can_check_in(&self) -> bool {
        self.is_open_to_user() && self.rules.goal.is_none()
    }

    /// Whether the user can make up days for themselves.
    pub fn user_can_make_up(&self) -> bool {
        self.rules.users_may_make_up() && self.rules.runs_on(self.today)
    }

    /// Whether the user can earn today for themselves.
    pub fn is_open_to_user(&self) -> bool {
        self.rules.self_check_in && self.rules.runs_on(self.today)
    }

    /// Whether an action changed anything.
    pub fn acted(&self) -> bool {
        self.acted
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub fn into_user(self) -> User {
        *self.user
    }
}
