//! Figures across users.

use std::sync::Arc;

use daybit_shared::wire::{Active, GroupDays, GroupRequest, Headcount, Retention, UserId};
use daybit_shared::{Day, DaySet, Month, Rules, TrackId, WallClock};

use crate::clock::Clock;
use crate::error::{Result, require};
use crate::horizons::{Horizons, OLDEST_FIGURE_DAYS, REWRITTEN_FIGURE_DAYS};
use crate::store::{StoreResult, redis::Redis};
use crate::users::{Users, per_user};

const MOST_RETENTION_STEPS: usize = 100;

pub(crate) struct Figures {
    pub(crate) redis: Arc<Redis>,
    pub(crate) users: Arc<Users>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) horizons: Horizons,
}

impl Figures {
    /// The first day that figures may be asked for. Raising `stats.days` brings no day back.
    pub(crate) async fn first_day(&self) -> StoreResult<Day> {
        let configured = self
            .users
            .default_today()
            .plus(-i64::from(self.horizons.figure_days));
        Ok(configured.max(self.dropped_before().await?))
    }

    /// A wrong clock can leave this mark in the future. The figures then start again from today.
    async fn dropped_before(&self) -> StoreResult<Day> {
        let stored = self.redis.figures_from().await?;
        let moment = self.clock.moment();
        let today = moment.day_in(self.users.default_rules().clock());
        if stored <= today || self.clock.is_behind(moment) {
            return Ok(stored);
        }
        self.redis.set_figures_from(today).await?;
        Ok(today)
    }

    async fn counted_days(&self, from: Day, to: Day) -> Result<Vec<Day>> {
        let days = self.horizons.figure_days;
        let most = i64::from(days) + 31;
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.days_since(from) < most,
            "a range holds at most {most} days, because stats.days is {days}"
        );
        let first = self.first_day().await?;
        require!(
            from >= first,
            "figures are kept from {first} on, because stats.days is {days}; {from} is earlier"
        );
        Ok(from.through(to).collect())
    }

    pub(crate) async fn headcounts(
        &self,
        track: TrackId,
        from: Day,
        to: Day,
    ) -> Result<Vec<Headcount>> {
        let days = self.counted_days(from, to).await?;
        let counts = self.redis.headcounts(track, &days).await?;
        Ok(days
            .into_iter()
            .zip(counts)
            .map(|(day, users)| Headcount { day, users })
            .collect())
    }

    pub(crate) async fn active(&self, track: TrackId, from: Day, to: Day) -> Result<Active> {
        let days = self.counted_days(from, to).await?;
        Ok(self.redis.active(track, &days).await?)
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
        let mut days = self.counted_days(day, day).await?;
        days.extend(days_later.iter().map(|later| day.plus((*later).into())));
        let counts = self.redis.retained(track, &days).await?;
        let later_counts = counts[1..].iter().copied();
        Ok(Retention {
            users: counts[0],
            retained: days_later.iter().copied().zip(later_counts).collect(),
        })
    }

    pub(crate) async fn group(&self, request: &GroupRequest) -> Result<GroupDays> {
        require!(!request.users.is_empty(), "`users` must not be empty");
        let rules = self.users.book().named(request.track.as_deref())?;
        let checked = per_user(
            &request.users,
            |user| user,
            |user| self.checked_days(user, rules, request.month),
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

    async fn checked_days(&self, user: &UserId, rules: &Rules, month: Month) -> Result<DaySet> {
        let view = self.users.view_in(user, rules, None).await?;
        Ok(self.users.marks(&view, month).await?.checked)
    }

    pub(crate) async fn drop_old_bitmaps(&self, utc_day: Day) -> StoreResult<()> {
        let first_kept = self.horizons.first_counted_day(utc_day);
        let dropped_before = self.dropped_before().await?;
        let first = dropped_before.clamp(
            first_kept.plus(-OLDEST_FIGURE_DAYS),
            first_kept.plus(-REWRITTEN_FIGURE_DAYS),
        );
        let old_days: Vec<_> = first.through(first_kept.plus(-1)).collect();
        for rules in &self.users.book().tracks {
            self.redis.drop_figures(rules.track, &old_days).await?;
        }
        if dropped_before < first_kept {
            self.redis.set_figures_from(first_kept).await?;
        }
        Ok(())
    }
}
