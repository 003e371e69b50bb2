//! Settling: deciding the days that have ended since the user's last write. Each is excused, frozen
//! or missed. No job runs at midnight, so this happens whenever the user is next loaded.

use super::RulesEngine;
use crate::{
    Amounts, Day, DayRange, DaySet, Dispenser, EventDetails, PeriodStatus, Rules, Status, User,
    WallClock,
};

/// How a day came to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DayEnding {
    Normal,
    /// A new zone or day start jumped over them, so the user had no chance to check them.
    Skipped,
}

/// Why a day froze by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FreezeCause {
    /// The day ended unchecked or the week ended short, and the user held a freeze.
    FreezeSpent,
    /// A change of zone or day start jumped over the day. This costs nothing.
    DaySkipped,
}

impl<'r> RulesEngine<'r> {
    /// Settles the days before `end`, and the rest of their week if streaks count weeks. Later days
    /// stay undecided.
    ///
    /// This is for background work, whose timing must change no answer: a first zone can still bring
    /// back the most recent days.
    pub fn settle_before(
        user: User,
        rules: &'r Rules,
        end: Day,
        clock: &dyn WallClock,
        dispenser: &dyn Dispenser,
    ) -> Self {
        let mut engine = Self::unsettled(user, rules, clock);
        let end = engine.user.history.period_of(end.plus(-1)).to.plus(1);
        engine.today = end.max(engine.user.account.last_today);
        engine.apply_days_off(engine.today, clock, dispenser);
        engine.settle(engine.today);
        engine
    }

    /// `old_today` is what today would be without any change of zone or day start that is being
    /// made.
    pub(super) fn settle(&mut self, old_today: Day) {
        if self.today < self.user.account.last_today {
            self.user.history.drop_excuses_from(self.today);
        }
        self.end_days_before(old_today.min(self.today), DayEnding::Normal);
        self.end_days_before(self.today, DayEnding::Skipped);
        self.user.account.last_today = self.today;
    }

    /// `ending` is for the days that no change of the default clock has jumped over.
    pub(super) fn end_days_before(&mut self, end: Day, ending: DayEnding) {
        let skipped = self.clock_moves.iter().filter_map(|moved| moved.skipped());
        for days in Vec::from_iter(skipped) {
            self.end_alike_before(days.from.min(end), ending);
            self.end_alike_before(days.to.plus(1).min(end), DayEnding::Skipped);
        }
        self.end_alike_before(end, ending);
    }

    /// Works month by month, because what is stored of one month decides whether a run reaches the
    /// next.
    fn end_alike_before(&mut self, end: Day, ending: DayEnding) {
        while self.user.account.last_today < end && self.may_change_without_action(ending) {
            let from = self.user.account.last_today;
            let days = DayRange {
                from,
                to: from.month().last_day().min(end.plus(-1)),
            };
            self.excuse(days);
            self.keep_streak_through(days, ending);
        }
        self.user.account.last_today = self.user.account.last_today.max(end);
    }

    /// Whether settling more days could excuse or freeze any of them.
    fn may_change_without_action(&self, ending: DayEnding) -> bool {
        let User { account, history } = &*self.user;
        let has_pause = account.pauses.not_over_by(account.last_today).count() > 0;
        if has_pause || (self.has_schedule() && history.has_days()) {
            return true;
        }
        let can_freeze = ending == DayEnding::Skipped || account.balances.freezes > 0;
        can_freeze && history.current(account.last_today) > 0
    }

    /// Stores the excuses of `days`, which must be the next to end and lie in one month.
    fn excuse(&mut self, days: DayRange) {
        let month = days.from.month();
        self.user.account.last_today = days.to.plus(1);
        let planned = self.planned(month);
        if planned.all().is_empty() {
            return;
        }
        if self.user.history.stored(month).is_some() {
            let marks = self.user.history.marks_mut(month);
            let new = planned.among(DaySet::of_range(days, month));
            marks.excuses = marks.excuses.union(new);
        } else if self.needs_stored(month) {
            self.store_month(month);
        }
    }

    /// Spends a freeze on each day or week that falls short, until the streak cannot be saved.
    fn keep_streak_through(&mut self, days: DayRange, ending: DayEnding) {
        for day in days.days() {
            if ending == DayEnding::Skipped {
                self.freeze_skipped_day(day);
            }
            let history = &self.user.history;
            let period = history.period_of(day);
            if period.to != day || history.period_status(day) != PeriodStatus::Short {
                continue;
            }
            let can_save_streak =
                self.user.account.balances.freezes > 0 && history.run_before(day) > 0;
            if !can_save_streak || self.was_after_the_end(day) {
                return;
            }
            self.freeze(period, FreezeCause::FreezeSpent);
        }
    }

    fn freeze_skipped_day(&mut self, day: Day) {
        let history = &self.user.history;
        if !history.is_covered(day) && history.current(day) > 0 && !self.rules.has_ended_by(day) {
            self.freeze(DayRange::one(day), FreezeCause::DaySkipped);
        }
    }

    /// Whether the track had ended, by the rules that were in force on that day.
    fn was_after_the_end(&self, day: Day) -> bool {
        let later_change = self.past.iter().find(|past| day < past.until);
        let ends = later_change.map_or(self.rules.ends, |past| past.ends);
        ends.is_some_and(|ends| ends < day)
    }

    /// Freezes the days that are not yet checked, frozen or excused.
    fn freeze(&mut self, period: DayRange, cause: FreezeCause) {
        let history = &self.user.history;
        let is_bare = |day: &Day| history.is_open(day.month()) && !history.is_covered(*day);
        let days: Vec<Day> = period.days().filter(is_bare).collect();
        let mut streak_length = 0;
        for &day in &days {
            streak_length = self.set_status(day, Status::Frozen);
            if cause == FreezeCause::DaySkipped {
                self.note_frozen_free(day);
            }
        }
        let amounts = match cause {
            FreezeCause::FreezeSpent => Amounts::freezes(-1),
            FreezeCause::DaySkipped => Amounts::default(),
        };
        self.record(
            EventDetails::Frozen {
                days,
                streak_length,
            },
            amounts,
        );
    }

    pub(super) fn note_frozen_free(&mut self, day: Day) {
        let marks = self.user.history.marks_mut(day.month());
        marks.frozen_free.insert(day.offset());
    }
}
