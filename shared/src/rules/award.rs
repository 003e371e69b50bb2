use crate::{MonthGoal, Prize, RewardRule, RewardRules};

/// A prize that a user has earned, before any random draw, boost or limit.
pub(crate) struct Award {
    pub(crate) rule: RewardRule,
    /// The number that the prize is listed under. A daily prize has none.
    pub(crate) days: Option<u32>,
    pub(crate) prize: Prize,
}

impl Award {
    pub(crate) fn new(rule: RewardRule, days: u32, prize: &Prize) -> Self {
        Self {
            rule,
            days: Some(days),
            prize: prize.clone(),
        }
    }

    pub(crate) fn sum(awards: &[Self]) -> Prize {
        let mut sum = Prize::default();
        for award in awards {
            sum.add(&award.prize);
        }
        sum
    }
}

impl RewardRules {
    pub(crate) fn daily_award(&self, count: u32) -> Award {
        Award {
            rule: RewardRule::Daily,
            days: None,
            prize: self.rung(count),
        }
    }

    /// For the day that brings the month's count to `count`. If that day also makes the month full,
    /// the two prizes are added into one award.
    pub(crate) fn monthly_award(&self, count: u32, goals: &[MonthGoal]) -> Option<Award> {
        let sum = self.monthly_sum(goals);
        (!sum.is_nothing()).then(|| Award::new(RewardRule::Monthly, count, &sum))
    }

    pub(crate) fn monthly_sum(&self, goals: &[MonthGoal]) -> Prize {
        let mut sum = Prize::default();
        for prize in goals.iter().filter_map(|goal| self.monthly.get(goal)) {
            sum.add(prize);
        }
        sum
    }

    /// For the day that first brings the total to `total`.
    pub(crate) fn total_award(&self, total: u32) -> Option<Award> {
        let prize = self.totals.get(&total)?;
        Some(Award::new(RewardRule::Totals, total, prize))
    }
}
