//! Moves old months to SQL: copy, confirm, and only then fold and delete, in a commit like any other.
//!
//! A pass that is killed leaves rows that no record points at yet. One that races a write loses its commit, and
//! starts that user over.

use daybit_shared::wire::{ArchiveReport, UserId};
use daybit_shared::{Day, DaySet, Marks, Month, Turn};

use super::write::{Draft, Note};
use super::{Result, Service, per_user};
use crate::clock::real_millis;
use crate::store::error::StoreResult;
use crate::store::redis::{Step, Stored};
use crate::store::sql::{ArchiveCopy, Selection};

const USERS_PER_PAGE: i64 = 500;
const TRIES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Waits until a month is due in every zone, so that it does not read the same users pass after pass.
    Background,
    /// Takes everything that is due now.
    Asked,
}

/// What a pass would do to one user.
struct Plan<'s> {
    user: &'s UserId,
    stored: Stored,
    turn: Turn<'s>,
    boundary: Month,
    months: Vec<(Month, Marks)>,
}

impl Service {
    /// The first month that stays in Redis. A make-up's window counts back from `earliest_today`.
    pub(super) fn archive_boundary(&self, today: Day, earliest_today: Day) -> Month {
        let reachable = earliest_today
            .plus(-i64::from(self.rules.make_up.window_days.max(1)))
            .month();
        reachable.min(
            today
                .month()
                .plus(1 - self.config.archive.keep_months as i32),
        )
    }

    /// The first month that is kept at all.
    pub(super) fn forget_boundary(&self, today: Day) -> Month {
        match self.config.archive.forget_after_months {
            0 => Month::FIRST,
            months => today
                .month()
                .plus(-(months as i32))
                .min(self.archive_boundary(today, today.plus(-2))),
        }
    }

    pub(super) fn due(&self, pace: Pace) -> Selection {
        let utc_day = self.moment().utc_day();
        let today = utc_day.plus(if pace == Pace::Asked { 1 } else { -3 });
        Selection {
            open_before: self.archive_boundary(today, today),
            archived_before: self.forget_boundary(utc_day),
        }
    }

    /// One page of a pass: the users after the id `after`. The last page also drops old events and day bitmaps.
    pub(crate) async fn archive(&self, after: &str, pace: Pace) -> Result<ArchiveReport> {
        if after.is_empty() {
            self.flush_all().await?;
        }
        let listed = self
            .sql
            .users(Some(self.due(pace)), after, USERS_PER_PAGE)
            .await?;
        let mut report = ArchiveReport {
            next: listed.last().map(|last| last.user.clone()),
            ..ArchiveReport::default()
        };
        let mut left: Vec<UserId> = listed
            .iter()
            .filter_map(|listed| listed.user.parse().ok())
            .collect();
        for _ in 0..TRIES {
            left = self.archive_users(&left, &mut report).await?;
        }
        report.users_left = left.len() as u64;
        if report.next.is_none() {
            self.flush_all().await?;
            self.drop_old_figures().await?;
            if pace == Pace::Asked {
                report.events_forgotten = self.forget_events().await?;
            }
            self.metrics.archive_finished.set(real_millis() / 1000);
        }
        Ok(report)
    }

    /// Returns the users to try again.
    async fn archive_users(
        &self,
        users: &[UserId],
        report: &mut ArchiveReport,
    ) -> Result<Vec<UserId>> {
        let (mut plans, mut left) = (Vec::new(), Vec::new());
        for (user, stored) in users
            .iter()
            .zip(per_user(users, |user| user, |user| self.load(user)).await)
        {
            match stored {
                Ok(stored) if stored.version.is_none() => {}
                Ok(stored) => plans.push(self.plan(user, stored)),
                Err(_) => left.push(user.clone()),
            }
        }
        if plans.is_empty() {
            return Ok(left);
        }
        let copies: Vec<_> = plans.iter().map(Plan::copy).collect();
        let confirmed: Vec<_> = plans
            .iter()
            .zip(self.sql.store_archive(&copies).await?)
            .collect();
        let folded = per_user(
            &confirmed,
            |(plan, _)| plan.user,
            |(plan, is_confirmed)| async {
                if *is_confirmed {
                    self.fold(plan).await
                } else {
                    Ok(None)
                }
            },
        );
        for (plan, forgotten) in plans.iter().zip(folded.await) {
            let Ok(Some(forgotten)) = forgotten else {
                left.push(plan.user.clone());
                continue;
            };
            report.users += u64::from(forgotten > 0 || !plan.months.is_empty());
            report.months_archived += plan.months.len() as u64;
            report.months_forgotten += forgotten;
            self.metrics
                .archived_months
                .inc_by(plan.months.len() as u64);
        }
        Ok(left)
    }

    fn plan<'s>(&'s self, user: &'s UserId, stored: Stored) -> Plan<'s> {
        let moment = self.moment();
        let now = Turn::begin(stored.user.clone(), &self.rules, &moment, None);
        // A first zone can still move today back, and the make-up window with it.
        let earliest_today = if now.takes_first_zone() {
            moment.utc_day().plus(-1).min(now.today())
        } else {
            now.today()
        };
        let boundary = self.archive_boundary(now.today(), earliest_today);
        let turn = Turn::settle_before(stored.user.clone(), &self.rules, boundary.first_day());
        let months = turn
            .user()
            .history
            .months()
            .iter()
            .copied()
            .filter(|(month, _)| *month < boundary)
            .collect();
        Plan {
            user,
            stored,
            turn,
            boundary,
            months,
        }
    }

    /// How many months were forgotten, or `None` if a write came first.
    async fn fold(&self, plan: &Plan<'_>) -> StoreResult<Option<u64>> {
        let moment = self.moment();
        let mut draft = Draft::of(
            plan.user,
            &plan.stored,
            &plan.turn,
            Note::default(),
            moment.now,
        );
        draft.new.earliest = draft
            .new
            .earliest
            .into_iter()
            .chain(plan.months.first().map(|(month, _)| *month))
            .min();
        draft.new.user.history.fold(plan.boundary);

        let (before, mut forgotten) =
            (self.forget_boundary(moment.utc_day()).min(plan.boundary), 0);
        if draft
            .new
            .earliest
            .is_some_and(|earliest| earliest.max(draft.new.forgotten.until) < before)
        {
            let mut whole = self.reopen(&plan.stored, &plan.turn.user().history).await?;
            let dropped = whole
                .months()
                .iter()
                .map(|(month, _)| *month)
                .filter(|month| *month < before);
            // Their keys may still be waiting out a TTL.
            draft
                .steps
                .extend(dropped.map(|month| Step::Month(month, DaySet::default())));
            forgotten = draft.steps.len() as u64;
            whole.fold(before);
            (draft.new.forgotten, draft.entry.forget_before) = (whole.summary(), Some(before));
        } else if plan.months.is_empty() {
            return Ok(Some(0));
        }
        Ok(self.commit(draft, &moment).await?.map(|_| forgotten))
    }

    /// Walks the whole ledger, because a restore puts old events at new positions.
    pub(crate) async fn forget_events(&self) -> StoreResult<u64> {
        let before = i64::from(
            self.forget_boundary(self.moment().utc_day())
                .first_day()
                .index(),
        ) * 86_400;
        let (mut total, mut next) = (0, Some(0).filter(|_| before > 0));
        while let Some(after) = next {
            let (count, after) = self.sql.forget_events(before, after).await?;
            (total, next) = (total + count, after);
        }
        Ok(total)
    }
}

impl Plan<'_> {
    fn copy(&self) -> ArchiveCopy<'_> {
        ArchiveCopy {
            user: self.user,
            life: self.stored.life,
            revision: self.stored.revision,
            months: &self.months,
        }
    }
}
