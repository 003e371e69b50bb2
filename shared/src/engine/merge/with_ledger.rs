//! Merging a user whose ledger comes along, and with it all that they hold.

use super::Allowances;
use crate::{Account, Amounts, DayAmount, History, RulesEngine};

impl RulesEngine<'_> {
    /// Like [`RulesEngine::merge_guest`], for a user whose ledger comes along. Their events then account
    /// for their days, amounts and freezes, so those come as they are, and nothing is recorded.
    pub fn merge_with_ledger(&mut self, other: &Self) -> u32 {
        let recorded = self.changes.len();
        let own_history = self.user.history.clone();
        let days = self.merge_days(other, Allowances::Both);
        self.changes.truncate(recorded);
        self.keep_kinds_of_days(&own_history, &other.user.history);

        let theirs = &other.user.account;
        let account = &mut self.user.account;
        account.balances.freezes += theirs.balances.freezes;
        for progress in theirs.activity.all() {
            let own = account.activity.get(progress.day).unwrap_or(DayAmount {
                amount: 0,
                ..*progress
            });
            account.activity.set(DayAmount {
                amount: own.amount.saturating_add(progress.amount),
                ..own
            });
        }
        for undone in &theirs.undone {
            self.keep_undone(undone.clone());
        }
        days
    }

    /// Takes what `other` holds and has bought in all tracks, whose ledger comes along.
    pub fn merge_wallet(&mut self, other: &Account) {
        let month = self.today.month();
        let account = &mut self.user.account;
        account.balances.add(&Amounts {
            freezes: 0,
            ..other.balances.clone()
        });
        account.has_opening |= other.has_opening;
        for (offer, theirs) in other.purchases.iter() {
            let mut count = account.purchases.get(offer).copied().unwrap_or_default();
            count.include(*theirs, month);
            account.purchases.set(offer.clone(), count);
        }
        for (offer, theirs) in other.purchases_ever.iter() {
            let own = account.purchases_ever.get(offer).copied().unwrap_or(0);
            account
                .purchases_ever
                .set(offer.clone(), own.saturating_add(*theirs));
        }
    }

    /// An import knows no made-up days, and spends no freeze.
    fn keep_kinds_of_days(&mut self, own: &History, theirs: &History) {
        for &(month, their_marks) in theirs.months() {
            if self.user.history.stored(month).is_none() {
                continue;
            }
            let own_marks = own.marks(month);
            let marks = self.user.history.marks_mut(month);
            let made_up = their_marks.made_up.without(own_marks.checked);
            marks.made_up = marks.made_up.union(made_up.intersection(marks.checked));
            let paid_for = their_marks.frozen.without(their_marks.frozen_free);
            marks.frozen_free = marks.frozen_free.without(paid_for);
        }
    }
}
