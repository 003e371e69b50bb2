//! Keeps a user's list of undone days in order, and within its limit.

use crate::{RewardRule, RulesEngine, UndoneDay};

impl RulesEngine<'_> {
    pub(in crate::engine) fn keep_undone(&mut self, undone: UndoneDay) {
        let all = &mut self.user.account.undone;
        match all.binary_search_by_key(&undone.day, |other| other.day) {
            Ok(found) => all[found].include(undone),
            Err(gap) => all.insert(gap, undone),
        }
        all.retain(UndoneDay::is_needed);
        if all.len() > UndoneDay::MOST_KEPT {
            self.forget_an_undone_day();
        }
    }

    /// Forgets the earliest day that had only a daily prize, or else the earliest of all. It is
    /// revoked instead, so that it pays nothing twice.
    fn forget_an_undone_day(&mut self) {
        let all = &mut self.user.account.undone;
        let is_plain = |undone: &UndoneDay| {
            let mut rules = undone.prizes.iter().map(|prize| prize.rule);
            rules.all(|rule| matches!(rule, RewardRule::Daily | RewardRule::Boosts))
        };
        let UndoneDay {
            day, was_checked, ..
        } = all.remove(all.iter().position(is_plain).unwrap_or(0));
        if was_checked && self.user.history.is_open(day.month()) {
            let marks = self.user.history.marks_mut(day.month());
            marks.revoked.insert(day.offset());
        }
    }
}
