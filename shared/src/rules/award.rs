use crate::{DrawId, MonthGoal, Prize, RewardRule, RewardRules};

/// A prize that a user has earned, before any random draw, boost or limit.
pub(crate) struct Award {
    pub(crate) rule: RewardRule,
    /// The number that the prize is listed under. A daily prize and an offer have none.
    pub(crate) days: Option<u32>,
    pub(crate) prize: Prize,
    /// The draws of all the prizes that were added up into `prize`.
    pub(crate) draws: Vec<DrawId>,
}

impl Award {
    pub(crate) fn new(rule: RewardRule, days: u32, prize: &Prize) -> Self {
        Self {
            days: Some(days),
            ..Self::unlisted(rule, prize.clone())
        }
    }

    /// A prize that is listed under no number.
    pub(crate) fn unlisted(rule: RewardRule, prize: Prize) -> Self {
        Self {
            rule,
            days: None,
            draws: Vec::from_iter(prize.draw.clone()),
            prize,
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
        Award::unlisted(RewardRule::Daily, self.rung(count))
    }

    /// For the day that brings the month's count to `count`. If that day also makes the month full,
    /// the two prizes are added into one award.
    pub(crate) fn monthly_award(&self, count: u32, goals: &[MonthGoal]) -> Option<Award> {
        let sum = self.monthly_sum(goals);
        let prizes = goals.iter().filter_map(|goal| self.monthly.get(goal));
        (!sum.is_nothing()).then(|| Award {
            draws: prizes.filter_map(|prize| prize.draw.clone()).collect(),
            ..Award::new(RewardRule::Monthly, count, &sum)
        })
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
