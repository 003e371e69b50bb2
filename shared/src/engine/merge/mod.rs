//! Taking in another user's days. This pays nothing, and what either had reached stays reached.

mod with_ledger;

use crate::{
    Amounts, Day, DayAmount, DayRange, DaysToImport, EventDetails, History, Pause, PausedBy,
    RulesEngine, Status, TrackPreferences,
};

/// Whether a user may gain by the other's allowances of make-ups, repairs and pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowances {
    /// Made-up days become ordinary checked days, and every pause moves.
    Both,
    /// Made-up and repaired days are left out, and so are the paused days ahead that this user has
    /// no room for.
    OwnOnly,
}

impl RulesEngine<'_> {
    /// Moves today forward, as a new zone would.
    pub fn advance_to(&mut self, day: Day) {
        let old_today = self.today;
        if day > old_today {
            self.today = day;
            self.settle(old_today);
            self.finish_action();
        }
    }

    /// Joins a guest's days and pauses to this user's, and returns how many checked days that adds.
    /// The guest's today must not be later, and both need every month open that is still kept.
    pub fn merge_guest(&mut self, guest: &Self, allowances: Allowances) -> u32 {
        let days = self.merge_days(guest, allowances);
        // Both may have reported the same activities, so a day gets the higher sum.
        let account = &mut self.user.account;
        for theirs in guest.user.account.activity.all() {
            let own = account.activity.get(theirs.day);
            let own_goal = own.and_then(|own| own.goal).or(account.preferences.goal);
            account.activity.set(DayAmount {
                day: theirs.day,
                amount: theirs.amount.max(account.activity.on(theirs.day)),
                goal: own_goal.or(theirs.goal),
            });
        }
        days
    }

    /// What every merge does. Returns how many checked days it adds.
    fn merge_days(&mut self, other: &Self, allowances: Allowances) -> u32 {
        let total = self.streak().total;
        if allowances == Allowances::Both || !self.user.history.has_days() {
            self.merge_forgotten_days(&other.user.history);
            self.merge_preferences(other.user.account.preferences);
        }
        self.import(&other.days_to_hand_over(allowances, self.today));
        self.merge_pauses(other, allowances);
        self.merge_what_is_used_up(other);
        self.finish_action();
        self.streak().total - total
    }

    /// Ends a merge, once every track has been joined. `from` is the other user's id.
    pub fn note_merged(&mut self, from: &str) {
        self.record(
            EventDetails::Merged { from: from.into() },
            Amounts::default(),
        );
        self.finish_action();
    }

    /// Days past the retention limit are only a summary, which cannot tell the days that both users
    /// checked. So each count becomes the higher of the two.
    fn merge_forgotten_days(&mut self, theirs: &History) {
        let until = self
            .user
            .history
            .summary()
            .until
            .max(theirs.summary().until);
        let mut theirs = theirs.clone();
        theirs.summarize_before(until);
        self.user.summarize_before(until);
        let history = &self.user.history;
        let summary = history.summary().higher_of_each(theirs.summary());
        self.user.history = History::new(summary, history.months().iter().copied());
    }

    fn merge_preferences(&mut self, theirs: TrackPreferences) {
        let own = &mut self.user.account.preferences;
        own.goal = own.goal.or(theirs.goal);
        own.remind_at = own.remind_at.or(theirs.remind_at);
    }

    /// `new_today` is today for the user who takes them.
    fn days_to_hand_over(&self, allowances: Allowances, new_today: Day) -> DaysToImport {
        let mut days = DaysToImport::default();
        for &(month, marks) in self.user.history.months() {
            for day in month.days() {
                let may_be_repaired =
                    self.rules.streak_repair.is_some() && marks.frozen_free.contains(day.offset());
                match marks.status(day, self.today) {
                    Status::MadeUp if allowances == Allowances::OwnOnly => {}
                    Status::Frozen if allowances == Allowances::OwnOnly && may_be_repaired => {}
                    Status::Checked | Status::MadeUp => days.checked.push(day),
                    Status::Frozen => days.frozen.push(day),
                    Status::Excused => days.excused.push(day),
                    Status::Missed | Status::Open | Status::Future => {}
                }
            }
        }
        // This user could still have checked these, but they have ended for the other.
        if self.streak().current > 0 {
            let jumped = self.today.until(new_today);
            days.frozen
                .extend(jumped.filter(|day| self.rules.runs_on(*day)));
        }
        days
    }

    fn merge_pauses(&mut self, other: &Self, allowances: Allowances) {
        for theirs in other.user.account.pauses.all() {
            let own = &self.user.account.pauses;
            let is_new = |day: &Day| own.overlapping(DayRange::one(*day)).is_none();
            let mut new_days = Vec::from_iter(theirs.days.days().filter(is_new));
            if allowances == Allowances::OwnOnly && theirs.by == PausedBy::User {
                new_days = self.within_pause_allowance(&new_days);
            }
            for days in DayRange::stretches(&new_days) {
                self.user.account.pauses.add(Pause { days, ..*theirs });
                if days.to >= self.today {
                    self.record(EventDetails::PauseSet { days }, Amounts::default());
                }
            }
        }
    }

    /// Days that have ended stay, because the other user's streak rests on them.
    fn within_pause_allowance(&self, days: &[Day]) -> Vec<Day> {
        let mut kept = Vec::new();
        for &day in days {
            let year = DayRange::year_of(day);
            let used = kept.iter().filter(|kept| year.contains(**kept)).count() as u32;
            if day < self.today || used < self.pause_days_left_in_year_of(day) {
                kept.push(day);
            }
        }
        kept
    }

    fn merge_what_is_used_up(&mut self, other: &Self) {
        let account = &mut self.user.account;
        let theirs = &other.user.account;
        account.best_streak = account.best_streak.max(theirs.best_streak);
        account.peaks.include(&theirs.peaks);
        if account.order.map(|own| own.day) < theirs.order.map(|theirs| theirs.day) {
            account.order = theirs.order;
        }
        account
            .make_ups
            .include(theirs.make_ups, self.today.month());
        account
            .streak_repairs
            .include(theirs.streak_repairs, self.today.month());
        for &(month, marks) in other.user.history.months() {
            if !marks.revoked.is_empty() && self.user.history.is_open(month) {
                self.store_month(month);
                let own = self.user.history.marks_mut(month);
                own.revoked = own.revoked.union(marks.revoked);
            }
        }
    }
}
