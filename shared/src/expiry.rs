//! Points that expire.
//!
//! While `points_expire` is on, a user's points are kept in lots, one for each month in which some
//! were earned. Every month here is one of the default zone.

use serde::Serialize;

use crate::{Change, Day, EventDetails, Month, PointsExpire, Table};

/// Every change of `points_expire`, oldest first. The default is that it has never been on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expiry(Vec<ExpiryChange>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ExpiryChange {
    rule: PointsExpire,
    made_in: Month,
}

/// A user's points, by the month in which they were earned. While expiry is off, there are none
/// that can still be spent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PointLots {
    /// How many changes of `points_expire` have been applied to them.
    pub changes_seen: usize,
    pub by_month: Table<Month, i64>,
}

/// A user's stored points, split into those that can still be spent and those that cannot.
pub struct LivePoints {
    pub lots: PointLots,
    pub expired: i64,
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
    /// Notes that the key is set to `rule` in `month`.
    pub fn set(&mut self, rule: PointsExpire, month: Month) {
        if rule != self.0.last().map(|last| last.rule).unwrap_or_default() {
            self.0.push(ExpiryChange {
                rule,
                made_in: month,
            });
        }
    }

    pub fn is_on(&self) -> bool {
        is_on(&self.0)
    }

    pub fn has_been_on(&self) -> bool {
        !self.0.is_empty()
    }

    /// Brings the stored lots of a user who has `points` up to `month`. Each change of the rule is
    /// applied as of when it was made, so a later one brings back nothing that had expired.
    pub fn live_points(&self, points: i64, stored: &PointLots, month: Month) -> LivePoints {
        let mut lots = stored.clone();
        let mut expired = 0;
        for (seen, change) in self.0.iter().enumerate().skip(stored.changes_seen) {
            let before = &self.0[..seen];
            expired += lots.expire(before, change.made_in);
            if !change.rule.is_on() {
                lots.by_month = Table::default();
            } else if !is_on(before) {
                lots.earn(points - expired, change.made_in);
            }
        }
        lots.changes_seen = self.0.len();
        expired += lots.expire(&self.0, month);
        LivePoints { lots, expired }
    }

    /// Whether points that were earned in `earned` can no longer be spent in `month`.
    pub fn has_expired(&self, earned: Month, month: Month) -> bool {
        self.is_on() && last_month(&self.0, earned) < month
    }

    /// The lots of a user who comes from elsewhere. What `by_month` lacks of `points` counts as
    /// earned in `month`. The points of [`Month::FIRST`] have expired, even if expiry is off by now.
    pub fn new_lots(&self, points: i64, by_month: Table<Month, i64>, month: Month) -> PointLots {
        let mut lots = PointLots {
            changes_seen: self.0.len(),
            by_month,
        };
        if self.is_on() {
            lots.earn(points - lots.sum(), month);
        } else {
            lots.by_month.retain(|earned, _| *earned == Month::FIRST);
        }
        lots
    }

    /// Follows a change that is made in `month`. A price is paid out of the points that the user
    /// had, and not out of what the same change earns.
    ///
    /// Returns the change to each lot that it has touched, or nothing if that is only the lot of
    /// `month`.
    pub fn apply(&self, lots: &mut PointLots, change: &Change, month: Month) -> Table<Month, i64> {
        if !self.is_on() {
            return Table::default();
        }
        let before = lots.clone();
        self.spend(lots, change.details.cost().into());
        for (&earned_in, &points) in change.points_by_month.iter() {
            lots.add(points, earned_in);
        }
        let earned_in = match change.details {
            EventDetails::Opened { earned_on } => earned_on.month().min(month),
            _ => month,
        };
        let undated = before.sum() + change.amounts.points - lots.sum();
        self.spend(lots, -undated);
        lots.earn(undated, earned_in);

        let mut changed = lots.minus(&before);
        for (&earned_in, _) in change.points_by_month.iter() {
            changed.set(earned_in, lots.held(earned_in) - before.held(earned_in));
        }
        if changed.iter().all(|(earned_in, _)| *earned_in == month) {
            changed = Table::default();
        }
        changed
    }

    /// The months that the points of a past change belong to now. `by_month` is what
    /// [`Expiry::apply`] returned for it, and `made_in` is its month. `None` while expiry is off.
    pub fn months_of(
        &self,
        points: i64,
        by_month: &Table<Month, i64>,
        made_in: Month,
    ) -> Option<Table<Month, i64>> {
        let since_turned_on = self.0.iter().rev().take_while(|change| change.rule.is_on());
        let turned_on = since_turned_on.last()?.made_in;
        if by_month.is_empty() || made_in < turned_on {
            return Some(Table::from_iter([(made_in.max(turned_on), points)]));
        }
        Some(by_month.clone())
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
        by_month.min_by_key(|(earned, _)| last_month(&self.0, **earned))
    }

    /// `None` if no points will expire.
    pub fn next(&self, lots: &PointLots) -> Option<ExpiringPoints> {
        let (earned, _) = self.first_to_expire(lots)?;
        let first = last_month(&self.0, *earned);
        let by_month = lots.by_month.iter();
        let ending = by_month.filter(|(earned, _)| last_month(&self.0, **earned) == first);
        Some(ExpiringPoints {
            points: ending.map(|(_, points)| points).sum(),
            on: first.last_day(),
        })
    }
}

impl PointLots {
    /// Adds another user's lots. Both must be up to date.
    pub fn include(&mut self, other: &Self) {
        for (&month, &points) in other.by_month.iter() {
            self.earn(points, month);
        }
    }

    fn sum(&self) -> i64 {
        self.by_month.values().sum()
    }

    fn held(&self, month: Month) -> i64 {
        self.by_month.get(&month).copied().unwrap_or(0)
    }

    fn earn(&mut self, points: i64, month: Month) {
        self.add(points.max(0), month);
    }

    /// A negative number takes away no more than the lot has.
    fn add(&mut self, points: i64, month: Month) {
        self.by_month
            .set(month, self.held(month).saturating_add(points));
        self.by_month.retain(|_, points| *points > 0);
    }

    fn minus(&self, other: &Self) -> Table<Month, i64> {
        let months = self.by_month.iter().chain(other.by_month.iter());
        months
            .map(|(&month, _)| (month, self.held(month) - other.held(month)))
            .filter(|(_, points)| *points != 0)
            .collect()
    }

    /// Removes the points that cannot be spent in `month`, and returns how many those are.
    fn expire(&mut self, changes: &[ExpiryChange], month: Month) -> i64 {
        let before = self.sum();
        self.by_month
            .retain(|earned, _| last_month(changes, *earned) >= month);
        before - self.sum()
    }
}

fn is_on(changes: &[ExpiryChange]) -> bool {
    changes.last().is_some_and(|last| last.rule.is_on())
}

/// Points get the longest life of any rule that has held since their month began. So a new rule
/// never takes away time that was promised.
fn last_month(changes: &[ExpiryChange], earned: Month) -> Month {
    let mut last = Month::FIRST;
    for change in changes
        .iter()
        .rev()
        .take_while(|change| change.rule.is_on())
    {
        last = last.max(change.rule.last_month(earned));
        if change.made_in < earned {
            break;
        }
    }
    last
}
