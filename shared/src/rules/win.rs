use crate::{Month, Prize, RewardRule, RewardRules};

/// A prize that a rule owes, before any dice, boost or cap.
pub(crate) struct Win {
    pub(crate) rule: RewardRule,
    /// The number that the prize stands under. The ladder has none.
    pub(crate) days: Option<u32>,
    pub(crate) prize: Prize,
}

impl Win {
    pub(super) fn new(rule: RewardRule, days: u32, prize: &Prize) -> Self {
        Self {
            rule,
            days: Some(days),
            prize: prize.clone(),
        }
    }

    pub(crate) fn sum(wins: &[Self]) -> Prize {
        let mut sum = Prize::default();
        for win in wins {
            sum.add(&win.prize);
        }
        sum
    }
}

impl RewardRules {
    pub(crate) fn daily_win(&self, count: u32) -> Win {
        Win {
            rule: RewardRule::Daily,
            days: None,
            prize: self.rung(count),
        }
    }

    /// For the day that first brings the month's count to `count`. `full` and the month's length
    /// are one win.
    pub(crate) fn monthly_win(&self, month: Month, count: u32) -> Option<Win> {
        let mut sum = Prize::default();
        for (goal, prize) in self.monthly.iter() {
            if goal.days_in(month) == count {
                sum.add(prize);
            }
        }
        (!sum.is_nothing()).then(|| Win::new(RewardRule::Monthly, count, &sum))
    }

    /// For the day that first brings the total to `total`.
    pub(crate) fn total_win(&self, total: u32) -> Option<Win> {
        let prize = self.totals.get(&total)?;
        Some(Win::new(RewardRule::Totals, total, prize))
    }
}
