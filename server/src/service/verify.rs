//! Compares the copies of each fact: month bitmaps, day bitmaps, summary, archive and ledger.
//!
//! It walks SQL's users first, then Redis's keys for any that SQL does not know.

use std::collections::BTreeMap;

use daybit_shared::wire::{Difference, VerifyReport};
use daybit_shared::{Amounts, Day, History, Month, Status};

use super::{Error, Result, Service, export::Whole, per_user};
use crate::store::error::StoreResult;
use crate::store::redis::{ScanCursor, Stored};

const USERS_PER_PAGE: i64 = 64;

impl Service {
    pub(crate) async fn verify(&self, cursor: &str) -> Result<VerifyReport> {
        let bad_cursor = || Error::Invalid("`after` is not a cursor that this route gave".into());
        let (suspects, users, next) = if let Some(position) = cursor.strip_prefix("keys:") {
            let (keys, next) = self
                .redis
                .scan(position.parse().map_err(|()| bad_cursor())?)
                .await?;
            (
                keys.into_iter()
                    .map(|(user, month)| (user, Check::Key(month)))
                    .collect(),
                0,
                next.map(|next| format!("keys:{next}")),
            )
        } else {
            let after = cursor
                .strip_prefix("users:")
                .or(cursor.is_empty().then_some(""))
                .ok_or_else(bad_cursor)?;
            self.flush_all().await?;
            let listed = self.sql.users(None, after, USERS_PER_PAGE).await?;
            let next = listed.last().map_or_else(
                || format!("keys:{}", ScanCursor::default()),
                |last| format!("users:{}", last.user),
            );
            let count = listed.len() as u64;
            (
                Vec::from_iter(listed.into_iter().map(|listed| (listed.user, Check::User))),
                count,
                Some(next),
            )
        };
        let mut report = VerifyReport {
            users,
            differences: Vec::new(),
            next,
        };
        let found = per_user(
            &suspects,
            |(user, _)| user,
            |(user, check)| self.lasting_difference(user, *check),
        )
        .await;
        for ((user, _), detail) in suspects.into_iter().zip(found) {
            report
                .differences
                .extend(detail?.map(|detail| Difference { user, detail }));
        }
        Ok(report)
    }

    /// A write in flight can look like a difference, so only one that lasts is reported.
    async fn lasting_difference(&self, user: &str, check: Check) -> StoreResult<Option<String>> {
        let mut found = None;
        for is_careful in [false, true, true, true] {
            found = self
                .difference(user, check, is_careful)
                .await
                .or_else(|error| error.into_damage().map(Some))?;
            if found.is_none() {
                break;
            }
        }
        Ok(found)
    }

    async fn difference(
        &self,
        user: &str,
        check: Check,
        is_careful: bool,
    ) -> StoreResult<Option<String>> {
        let listed = self.sql.listed(user).await?;
        let stored = self.load(user).await?;
        if is_careful {
            self.flush_user(user).await?;
        }
        Ok(match (check, listed) {
            (Check::Key(Some(month)), _) => self.stray_month(user, &stored, month).await?,
            (Check::Key(None), None) if stored.version.is_some() => {
                Some("Redis has a record, but SQL has none".into())
            }
            (Check::Key(None), _) | (Check::User, None) => None,
            (Check::User, Some(listed))
                if listed.life != stored.life || listed.revision > stored.revision =>
            {
                Some("the ledger has writes that Redis has lost".into())
            }
            (Check::User, Some(_)) => {
                let whole = self.whole(user, &stored).await?;
                let in_bitmaps = self.compare_bitmaps(user, &stored, &whole.history).await?;
                self.compare_ledger(&stored, &whole).or(in_bitmaps)
            }
        })
    }

    async fn stray_month(
        &self,
        user: &str,
        stored: &Stored,
        month: Month,
    ) -> StoreResult<Option<String>> {
        let is_listed = stored
            .user
            .history
            .months()
            .iter()
            .any(|(listed, _)| *listed == month);
        let is_stray = !is_listed && self.redis.month_persists(user, month).await?;
        Ok(is_stray
            .then(|| format!("Redis has a bitmap for {month} that the record does not know")))
    }

    async fn compare_bitmaps(
        &self,
        user: &str,
        stored: &Stored,
        whole: &History,
    ) -> StoreResult<Option<String>> {
        let open = stored.user.history.months();
        let Some(earliest) = stored.earliest else {
            return Ok(None);
        };
        let first = earliest
            .max(stored.forgotten.until)
            .first_day()
            .max(self.first_counted_day(&self.moment()).plus(1));
        let first = first.max(self.redis.figures_from().await?.unwrap_or_default());
        let days: Vec<_> = first.through(stored.user.account.last_today).collect();
        let months: Vec<_> = open.iter().map(|(month, _)| *month).collect();
        let [counts, bits] = self.redis.counts(user, stored.bit, &months, &days).await?;

        let miscounted = open
            .iter()
            .zip(counts)
            .find(|((_, marks), count)| marks.checked.count() != *count);
        let misplaced = days
            .iter()
            .zip(bits)
            .find(|(day, bit)| whole.status(**day, **day).is_checked() != (*bit == 1));
        let miscounted = miscounted
            .map(|((month, _), _)| format!("the bitmap for {month} has bits past the month's end"));
        Ok(miscounted.or(misplaced
            .map(|(day, _)| format!("the headcount for {day} disagrees with the user's month"))))
    }

    fn compare_ledger(
        &self,
        stored: &Stored,
        Whole {
            history,
            events,
            carried,
        }: &Whole,
    ) -> Option<String> {
        let (sum, balances) = (
            events
                .iter()
                .fold(*carried, |sum, event| sum.plus(event.amounts())),
            stored.user.account.balances,
        );
        if sum != balances {
            return Some(format!(
                "the ledger adds up to {sum:?}, but the record has {balances:?}"
            ));
        }
        let mut replayed = BTreeMap::new();
        for event in events {
            replayed.extend(event.day.zip(event.status));
            replayed.extend(event.days.iter().map(|day| (*day, Status::Checked)));
        }
        // No day is marked before it comes, so days from here on have all their events.
        let explained_from = self
            .forget_boundary(self.moment().utc_day())
            .max(stored.forgotten.until);
        let explained_from = explained_from.max(
            stored
                .earliest
                .filter(|_| *carried != Amounts::default())
                .unwrap_or_default(),
        );
        let explained_from = if explained_from == Month::FIRST {
            Day::FIRST
        } else {
            explained_from.first_day().plus(2)
        };
        let marked = history
            .months()
            .iter()
            .flat_map(|(month, _)| month.days())
            .filter(|day| *day >= explained_from);
        marked
            .chain(replayed.keys().copied())
            .filter(|day| history.is_open(day.month()))
            .find_map(|day| {
                let (stored, told) = (
                    history.status(day, Day::LAST),
                    replayed.get(&day).copied().unwrap_or(Status::Missed),
                );
                (stored != told).then(|| {
                    format!(
                        "{day} is {}, but the ledger says {}",
                        stored.name(),
                        told.name()
                    )
                })
            })
    }
}

#[derive(Clone, Copy)]
enum Check {
    User,
    /// A month's bitmap, or else the record.
    Key(Option<Month>),
}
