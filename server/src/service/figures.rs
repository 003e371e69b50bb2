//! Figures across users.

use daybit_shared::wire::{Active, GroupDays, GroupRequest, Headcount, Retention};
use daybit_shared::{Day, DaySet, WallClock};

use super::{Result, Service, error::require, per_user};
use crate::{store::error::StoreResult, store::redis::Figure, zones::Moment};

const MOST_RETENTION_STEPS: usize = 100;

impl Service {
    /// Today in the default zone.
    pub(crate) fn default_today(&self) -> Day {
        self.moment().day_in(self.rules.clock())
    }

    /// Days from this one on have bitmaps. It leaves a margin for zones, and for servers whose clocks differ.
    pub(super) fn first_counted_day(&self, moment: &Moment<'_>) -> Day {
        moment
            .utc_day()
            .plus(-i64::from(self.config.stats.days) - 2)
    }

    /// The first day that figures may be asked for.
    pub(crate) async fn figures_from(&self) -> Result<Day> {
        let configured = self
            .default_today()
            .plus(-i64::from(self.config.stats.days));
        Ok(configured.max(self.redis.figures_from().await?.unwrap_or_default()))
    }

    async fn counted_days(&self, from: Day, to: Day) -> Result<Vec<Day>> {
        let (days, most) = (
            self.config.stats.days,
            i64::from(self.config.stats.days) + 31,
        );
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.days_since(from) < most,
            "a range holds at most {most} days, because stats.days is {days}"
        );
        let first = self.figures_from().await?;
        require!(
            from >= first,
            "figures are kept from {first} on, because stats.days is {days}; {from} is earlier"
        );
        Ok(from.through(to).collect())
    }

    pub(crate) async fn headcounts(&self, from: Day, to: Day) -> Result<Vec<Headcount>> {
        let days = self.counted_days(from, to).await?;
        let counts = self.redis.figure(Figure::Headcounts, &days).await?;
        Ok(days
            .into_iter()
            .zip(counts)
            .map(|(day, users)| Headcount { day, users })
            .collect())
    }

    pub(crate) async fn active(&self, from: Day, to: Day) -> Result<Active> {
        let counts = self
            .redis
            .figure(Figure::Active, &self.counted_days(from, to).await?)
            .await?;
        Ok(Active {
            any: counts[0],
            every: counts[1],
        })
    }

    pub(crate) async fn retention(&self, day: Day, later: &[u32]) -> Result<Retention> {
        require!(
            later.len() <= MOST_RETENTION_STEPS,
            "`days` holds at most {MOST_RETENTION_STEPS} numbers"
        );
        let mut days = self.counted_days(day, day).await?;
        days.extend(later.iter().map(|later| day.plus((*later).into())));
        let counts = self.redis.figure(Figure::Retained, &days).await?;
        Ok(Retention {
            users: counts[0],
            retained: later
                .iter()
                .copied()
                .zip(counts[1..].iter().copied())
                .collect(),
        })
    }

    pub(crate) async fn group(
        &self,
        GroupRequest { users, month }: &GroupRequest,
    ) -> Result<GroupDays> {
        require!(!users.is_empty(), "`users` must not be empty");
        let checked = |user| async move {
            Result::Ok(
                self.month(&self.read(user, None).await?, Some(*month))
                    .await?
                    .1
                    .checked,
            )
        };
        let (mut any, mut every) = (0, u32::MAX);
        for days in per_user(users, |user| user, checked).await {
            let DaySet(days) = days?;
            (any, every) = (any | days, every & days);
        }
        Ok(GroupDays {
            any_days: DaySet(any).numbers(),
            every_days: DaySet(every).numbers(),
        })
    }

    pub(super) async fn drop_old_figures(&self) -> StoreResult<()> {
        let kept = self.first_counted_day(&self.moment());
        // Before the first pass, nothing says where bitmaps start. None is older than the longest `stats.days`.
        let dropped_before = self.redis.figures_from().await?.unwrap_or_default();
        // After `stats.days` is raised, old days can be written again from before that mark.
        self.redis
            .drop_figures(dropped_before.clamp(kept.plus(-4000), kept.plus(-7)), kept)
            .await?;
        if dropped_before < kept {
            self.redis.set_figures_from(kept).await
        } else {
            Ok(())
        }
    }
}
