//! Points that expire.
//!
//! While `points_expire` is on, a user's points are kept in lots, one for each month in which some
//! were earned. Every month here is one of the default zone.

use serde::Serialize;

use crate::{Change, Day, EventDetails, Month, PointsExpire, Table, Timestamp};

/// `points_expire`, from when it was last turned on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expiry {
    since: Timestamp,
    /// The points that users held at `since` count as earned in this month.
    first_month: Month,
    rule: PointsExpire,
    earlier: Vec<EarlierRule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct EarlierRule {
    rule: PointsExpire,
    replaced_in: Month,
}

/// A user's points, by the month in which they were earned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointLots {
    /// When expiry was turned on. Lots from before it was last turned off count for nothing.
    pub since: Timestamp,
    pub by_month: Table<Month, i64>,
}

/// The points that expire next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct ExpiringPoints {
    /// How many expire.
    pub points: i64,
    /// The last day on which they can be spent, in the default zone.
    pub on: Day,
}

impl Expiry {
    /// What holds once the key has been set to `rule`, at an instant of `month`.
    pub fn after_change(
        old: Option<Self>,
        rule: PointsExpire,
        at: Timestamp,
        month: Month,
    ) -> Option<Self> {
        if !rule.is_on() {
            return None;
        }
        let Some(mut expiry) = old else {
            return Some(Self {
                since: at,
                first_month: month,
                rule,
                earlier: Vec::new(),
            });
        };
        if rule != expiry.rule {
            expiry.earlier.push(EarlierRule {
                rule: expiry.rule,
                replaced_in: month,
            });
            expiry.rule = rule;
        }
        Some(expiry)
    }

    /// A new rule can give points a longer life, but never a shorter one than they were promised.
    fn last_month(&self, earned: Month) -> Month {
        let promised = self.earlier.iter().filter(|old| earned <= old.replaced_in);
        let promised = promised.map(|old| old.rule.last_month(earned));
        promised.fold(self.rule.last_month(earned), Month::max)
    }

    /// The lots of a user who holds `points`, given those that were stored for them.
    pub fn lots(&self, points: i64, stored: Option<&PointLots>) -> PointLots {
        let stored = stored.filter(|stored| stored.since == self.since);
        let by_month = stored.map(|stored| stored.by_month.clone());
        self.dated(points, by_month.unwrap_or_default(), self.first_month)
    }

    /// Makes lots that add up to `points`. What `by_month` lacks counts as earned in `month`.
    pub fn dated(&self, points: i64, by_month: Table<Month, i64>, month: Month) -> PointLots {
        let mut lots = PointLots {
            since: self.since,
            by_month,
        };
        let undated = points - lots.by_month.values().sum::<i64>();
        self.add(&mut lots, undated, month);
        lots
    }

    /// Follows a change that is made in `month`. A price is paid out of the points that the user
    /// had, and not out of what the same change earns.
    pub fn apply(&self, lots: &mut PointLots, change: &Change, month: Month) {
        let cost = match change.details {
            EventDetails::MadeUp { cost, .. } | EventDetails::Bought { cost, .. } => cost.into(),
            _ => 0,
        };
        let earned_in = match change.details {
            EventDetails::Opened { earned_on } => earned_on.month().min(month),
            _ => month,
        };
        self.spend(lots, cost);
        self.add(lots, change.amounts.points + cost, earned_in);
    }

    /// A negative number of points is spent.
    fn add(&self, lots: &mut PointLots, points: i64, month: Month) {
        if points > 0 {
            let held = lots.by_month.get(&month).copied().unwrap_or(0);
            lots.by_month.set(month, held.saturating_add(points));
        } else {
            self.spend(lots, -points);
        }
    }

    /// The points that expire first are spent first.
    fn spend(&self, lots: &mut PointLots, mut points: i64) {
        while points > 0
            && let Some((&month, &held)) = self.first_to_expire(lots)
        {
            if held > points {
                lots.by_month.set(month, held - points);
            } else {
                lots.by_month.remove(&month);
            }
            points -= held;
        }
    }

    fn first_to_expire<'l>(&self, lots: &'l PointLots) -> Option<(&'l Month, &'l i64)> {
        let by_month = lots.by_month.iter();
        by_month.min_by_key(|(earned, _)| self.last_month(**earned))
    }

    /// Removes the points that can no longer be spent in `month`, and returns how many those are.
    pub fn expire(&self, lots: &mut PointLots, month: Month) -> i64 {
        let before: i64 = lots.by_month.values().sum();
        lots.by_month
            .retain(|earned, _| self.last_month(*earned) >= month);
        before - lots.by_month.values().sum::<i64>()
    }

    /// `None` if the user has no points.
    pub fn next(&self, lots: &PointLots) -> Option<ExpiringPoints> {
        let (earned, _) = self.first_to_expire(lots)?;
        let last_month = self.last_month(*earned);
        let by_month = lots.by_month.iter();
        let ending = by_month.filter(|(earned, _)| self.last_month(**earned) == last_month);
        Some(ExpiringPoints {
            points: ending.map(|(_, points)| points).sum(),
            on: last_month.last_day(),
        })
    }
}
