//! Counts across users: daily headcounts, active users, retention, and a group's days.
//!
//! The first three are counted in Redis's day bitmaps, which have a bit for each user. A group's
//! days come from reading each of its members.

use std::sync::Arc;

use daybit_shared::wire::{Active, GroupDays, GroupRequest, Headcount, Retention, UserId};
use daybit_shared::{Day, DaySet, Month, Rules, TrackId};

use crate::bitmaps::{Figure, Replicator};
use crate::rules::Context;
use crate::support::error::{Result, require};
use crate::users::{Users, per_user};

const MOST_RETENTION_STEPS: usize = 100;

pub(crate) struct Figures {
    pub(crate) replicator: Arc<Replicator>,
    pub(crate) context: Arc<Context>,
    pub(crate) users: Arc<Users>,
}

impl Figures {
    /// Returns the first day that figures may be asked for. Forgotten days have no figures.
    pub(crate) fn first_day(&self) -> Day {
        self.context.first_day_of_figures()
    }

    fn counted_days(&self, from: Day, to: Day) -> Result<Vec<Day>> {
        let days = self.context.retention_policy.figure_days;
        let most = i64::from(days) + 31;
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.days_since(from) < most,
            "a range holds at most {most} days, because stats.days is {days}"
        );
        let first = self.first_day();
        require!(
            from >= first,
            "figures are kept from {first} on, by stats.days ({days}) and the retention limit; \
             {from} is earlier"
        );
        Ok(from.through(to).collect())
    }

    pub(crate) async fn headcounts(
        &self,
        track: TrackId,
        from: Day,
        to: Day,
    ) -> Result<Vec<Headcount>> {
        let days = self.counted_days(from, to)?;
        let counts = self
            .replicator
            .count(Figure::Headcounts, track, &days)
            .await?;
        Ok(days
            .into_iter()
            .zip(counts)
            .map(|(day, users)| Headcount { day, users })
            .collect())
    }

    pub(crate) async fn active(&self, track: TrackId, from: Day, to: Day) -> Result<Active> {
        let days = self.counted_days(from, to)?;
        let counts = self.replicator.count(Figure::Active, track, &days).await?;
        Ok(Active {
            any: counts[0],
            every: counts[1],
        })
    }

    pub(crate) async fn retention(
        &self,
        track: TrackId,
        day: Day,
        days_later: &[u32],
    ) -> Result<Retention> {
        require!(
            days_later.len() <= MOST_RETENTION_STEPS,
            "`days` holds at most {MOST_RETENTION_STEPS} numbers"
        );
        let mut days = self.counted_days(day, day)?;
        days.extend(days_later.iter().map(|later| day.plus((*later).into())));
        let counts = self
            .replicator
            .count(Figure::Retained, track, &days)
            .await?;
        let later_counts = counts[1..].iter().copied();
        Ok(Retention {
            users: counts[0],
            retained: days_later.iter().copied().zip(later_counts).collect(),
        })
    }

    pub(crate) async fn group(&self, request: &GroupRequest) -> Result<GroupDays> {
        require!(!request.users.is_empty(), "`users` must not be empty");
        let rules = self.context.book().named(request.track.as_deref())?;
        let checked = per_user(
            &request.users,
            |user| user,
            |user| self.checked_days(user, &rules, request.month),
        );
        let mut any = DaySet::EMPTY;
        let mut every = DaySet::whole(request.month);
        for days in checked.await {
            let days = days?;
            any = any.union(days);
            every = every.intersection(days);
        }
        Ok(GroupDays {
            any_days: any.numbers(),
            every_days: every.numbers(),
        })
    }

    async fn checked_days(
        &self,
        user: &UserId,
        rules: &Arc<Rules>,
        month: Month,
    ) -> Result<DaySet> {
        let view = self.users.view_in(user, rules, None).await?;
        Ok(self.users.marks(&view, month).await?.checked)
    }
}
