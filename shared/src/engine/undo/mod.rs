//! Undoes a write: takes back what it paid, and returns what it cost.
//!
//! An [`UndoTrail`] finds the write in the ledger. The prizes that are taken back wait in an
//! [`UndoneDay`](crate::UndoneDay) until the user reaches them again.

mod freeze;
mod kept_days;
mod reversal;
mod trail;

use self::reversal::Reversal;
pub use self::trail::UndoTrail;
use super::RulesEngine;
use crate::{
    Amounts, Day, DayAmount, Event, EventDetails, Expiry, Month, Refusal, Status, Timestamp,
    UndoneWrite, WallClock,
};

/// The most writes that one undo takes, and that a user may undo in a day. Every other write waits
/// for an undo.
const MOST_WRITES: usize = 1000;

#[derive(Clone, Copy)]
pub struct UndoOptions<'a> {
    /// Whether to take what is there from a user who no longer holds all that was paid.
    pub force: bool,
    pub expiry: &'a Expiry,
    pub clock: &'a dyn WallClock,
}

impl RulesEngine<'_> {
    /// Refuses what a user may not undo for themselves.
    pub fn require_undo_by_user(&self, trail: &UndoTrail) -> Result<(), Refusal> {
        let today = self.today;
        if trail.day() != Some(today) {
            return Err(Refusal::OnlyTodayCanBeUndone { today });
        }
        let more = trail.targets().len();
        if more > 0 && trail.writes_undone() + more > MOST_WRITES {
            return Err(Refusal::TooManyUndos { most: MOST_WRITES });
        }
        Ok(())
    }

    /// Every month that is still kept must be open. After a refusal, drop the engine.
    pub fn undo(&mut self, trail: &UndoTrail, options: UndoOptions<'_>) -> Result<(), Refusal> {
        let targets = trail.targets();
        if targets.len() > MOST_WRITES {
            return Err(Refusal::TooManyWritesToUndo { most: MOST_WRITES });
        }
        self.undo_writes(&targets, trail, options)?;
        if let [event] = targets[..]
            && let EventDetails::ActivityAdded { day, .. } = event.details
            && self.is_below_goal(day, options.clock)
        {
            // A goal that the user raised after the check-in does not count against it.
            let check_ins = trail.check_ins_by_more_than(self.user.account.activity.on(day));
            self.undo_writes(&check_ins, trail, options)?;
        }
        Ok(())
    }

    fn undo_writes(
        &mut self,
        events: &[&Event],
        trail: &UndoTrail,
        options: UndoOptions<'_>,
    ) -> Result<(), Refusal> {
        for event in events {
            self.require_kept(event)?;
        }
        let unchecked = trail.day().filter(|_| trail.is_unchecked_by(events));
        if let Some(day) = unchecked {
            self.uncheck(day, trail);
        }
        for event in events {
            self.undo_write(event, options)?;
        }
        // The refund of a freeze is undone last, when a prize's freeze has been taken back.
        for event in events.iter().filter(|_| unchecked.is_some()) {
            self.freeze_again(event.details.thawed(), options)?;
        }
        Ok(())
    }

    fn require_kept(&self, event: &Event) -> Result<(), Refusal> {
        let marked = event.details.statuses().into_iter().map(|(day, _)| day);
        let mut days = marked.chain(event.details.day());
        match days.find(|day| !self.user.history.is_open(day.month())) {
            Some(day) => Err(Refusal::DayForgotten { day }),
            None => Ok(()),
        }
    }

    fn is_below_goal(&self, day: Day, clock: &dyn WallClock) -> bool {
        let goal = self.goal_on(day, clock);
        let goal = goal.or(self.rules.goal.map(|goal| goal.get()));
        goal.is_none_or(|goal| self.user.account.activity.on(day) < goal)
    }

    fn undo_write(&mut self, event: &Event, options: UndoOptions<'_>) -> Result<(), Refusal> {
        let users_month = self.users_month_at(event.at.into(), options.clock);
        let written_in = options
            .clock
            .day_at(event.at.into(), self.rules.clock())
            .month();
        let reversal = Reversal::of(event, written_in, &self.user.account.balances, options)?;

        let write = match &event.details {
            EventDetails::Checked { day, .. } => UndoneWrite::CheckIn {
                day: *day,
                status: self.take_prizes_of(*day, &reversal),
            },
            EventDetails::MadeUp { day, .. } => {
                self.return_allowance(event, users_month);
                UndoneWrite::MakeUp {
                    day: *day,
                    status: self.take_prizes_of(*day, &reversal),
                }
            }
            &EventDetails::ActivityAdded { day, amount } => {
                self.remove_amount(day, amount);
                UndoneWrite::Activity { day, amount }
            }
            EventDetails::Bought { offer, .. } => {
                self.user.account.uncount_purchase(offer, users_month);
                let offer = offer.clone();
                UndoneWrite::Purchase { offer }
            }
            EventDetails::StreakRepaired { days, .. } => {
                self.user.account.streak_repairs.return_one(users_month);
                let days = self.unfreeze(days, &reversal);
                UndoneWrite::StreakRepair { days }
            }
            _ => UndoneWrite::Adjustment,
        };
        self.record_change(reversal.into_change(write));
        self.finish_action();
        Ok(())
    }

    /// The month whose allowances a write used. Today can be ahead of the user's clock.
    fn users_month_at(&self, instant: Timestamp, clock: &dyn WallClock) -> Month {
        let local = self.user.account.settings.clock(self.rules);
        let day = clock.day_at(instant, local);
        let is_today = day == clock.day_in(local);
        if is_today { self.today } else { day }.month()
    }

    /// Gives the day the status that it had before it was checked.
    fn uncheck(&mut self, day: Day, trail: &UndoTrail) {
        if self.user.history.is_checked(day) {
            self.note_peaks(day);
            let revoked = self.user.history.marks(day.month()).revoked;
            let freeze = trail.freeze();
            let status = if freeze.was_frozen() {
                Status::Frozen
            } else {
                Status::Missed
            };
            self.change_day(day, status);
            if freeze.was_frozen_free() {
                self.note_frozen_free(day);
            }
            self.user.history.marks_mut(day.month()).revoked = revoked;
        }
    }

    /// Returns the day's status.
    fn take_prizes_of(&mut self, day: Day, reversal: &Reversal<'_>) -> Status {
        let status = self.status(day);
        self.keep_undone(reversal.undone_day(day, !status.is_checked()));
        status
    }

    /// A make-up that used a card gets that back with its amounts.
    fn return_allowance(&mut self, make_up: &Event, month: Month) {
        let earnings = make_up.details.earnings().into_iter();
        let cards_earned: i64 = earnings
            .flat_map(|earned| &earned.parts)
            .map(|part| part.cards)
            .sum();
        if make_up.amounts.cards == cards_earned {
            self.user.account.make_ups.return_one(month);
        }
    }

    fn remove_amount(&mut self, day: Day, amount: u32) {
        let activity = &mut self.user.account.activity;
        if let Some(progress) = activity.get(day) {
            activity.set(DayAmount {
                amount: progress.amount.saturating_sub(amount),
                ..progress
            });
        }
    }

    /// Returns those of a repair's days that were still frozen.
    fn unfreeze(&mut self, days: &[Day], reversal: &Reversal<'_>) -> Vec<Day> {
        let mut frozen = days.to_vec();
        // After a merge, the other user may have spent a freeze on one of them.
        let history = &self.user.history;
        frozen.retain(|day| {
            self.status(*day) == Status::Frozen && !history.is_frozen_at_a_cost(*day)
        });
        self.thaw(&frozen);
        if let Some(&last) = days.last() {
            self.keep_undone(reversal.undone_day(last, false));
        }
        frozen
    }

    /// Spends the freeze again that a late check-in had made needless.
    fn freeze_again(&mut self, thawed: &[Day], options: UndoOptions<'_>) -> Result<(), Refusal> {
        let mut days = thawed.to_vec();
        days.retain(|day| !self.user.history.is_covered(*day));
        if days.is_empty() {
            return Ok(());
        }
        if self.user.account.balances.freezes <= 0 {
            return options.force.then_some(()).ok_or(Refusal::NotEnoughToUndo);
        }
        let mut streak_length = 0;
        for &day in &days {
            streak_length = self.set_status(day, Status::Frozen);
        }
        let details = EventDetails::Frozen {
            days,
            streak_length,
        };
        self.record(details, Amounts::freezes(-1));
        Ok(())
    }
}
