//! Months that have left Redis. The user's record says which rows count: those before its summary's `until`.

use std::{collections::HashMap, ops::Range};

use daybit_shared::{DaySet, Marks, Month};
use sqlx::Row;

use super::{Sql, timed};
use crate::store::error::StoreResult;

/// Months to copy, as they were at one revision of their user.
pub(crate) struct ArchiveCopy<'a> {
    pub(crate) user: &'a str,
    pub(crate) life: i64,
    pub(crate) revision: i64,
    pub(crate) months: &'a [(Month, Marks)],
}

const UPSERT: &str = "INSERT INTO archive {ROWS} ON CONFLICT (life, month) DO UPDATE SET \
    revision = excluded.revision, checked = excluded.checked, made_up = excluded.made_up, \
    frozen = excluded.frozen, revoked = excluded.revoked WHERE excluded.revision >= archive.revision \
    RETURNING life";

impl Sql {
    /// Oldest first.
    pub(crate) async fn archived(
        &self,
        life: i64,
        months: Range<Month>,
    ) -> StoreResult<Vec<(Month, Marks)>> {
        let query = sqlx::query_as(
            "SELECT month, checked, made_up, frozen, revoked FROM archive \
             WHERE life = $1 AND month >= $2 AND month < $3 ORDER BY month",
        );
        let query = query
            .bind(life)
            .bind(i64::from(months.start.index()))
            .bind(i64::from(months.end.index()));
        let rows: Vec<(i64, i64, i64, i64, i64)> = timed(query.fetch_all(&self.pool)).await?;
        let marks = |(month, checked, made_up, frozen, revoked): (i64, _, _, _, _)| {
            let month = Month::FIRST.plus(month as i32);
            let days = |bits: i64| DaySet(bits as u32 & DaySet::whole(month).0);
            (
                month,
                Marks {
                    checked: days(checked),
                    made_up: days(made_up),
                    frozen: days(frozen),
                    revoked: days(revoked),
                },
            )
        };
        Ok(rows.into_iter().map(marks).collect())
    }

    /// For each copy, whether SQL now holds all of it. A copy from a stalled archiver, or of an erased user, is refused.
    pub(crate) async fn store_archive(&self, copies: &[ArchiveCopy<'_>]) -> StoreResult<Vec<bool>> {
        self.write(async |db| {
            let users: Vec<_> = copies
                .iter()
                .map(|copy| [super::rows::Cell::Text(copy.user)])
                .collect();
            let known = "SELECT life, revision FROM standings WHERE user_id IN ({ROWS})";
            let known = self.dialect.for_rows(db, known, &users).await?;
            let known: HashMap<i64, i64> =
                known.iter().map(|row| (row.get(0), row.get(1))).collect();

            let mut rows = Vec::new();
            for copy in copies.iter().filter(|copy| {
                known
                    .get(&copy.life)
                    .is_some_and(|newest| *newest <= copy.revision)
            }) {
                rows.extend(copy.months.iter().map(
                    |(
                        month,
                        Marks {
                            checked,
                            made_up,
                            frozen,
                            revoked,
                        },
                    )| {
                        let [month, checked, made_up, frozen, revoked] =
                            [month.index(), checked.0, made_up.0, frozen.0, revoked.0]
                                .map(From::from);
                        [
                            copy.life.into(),
                            month,
                            copy.revision.into(),
                            checked,
                            made_up,
                            frozen,
                            revoked,
                        ]
                    },
                ));
            }
            let mut written = HashMap::<i64, usize>::new();
            for row in self.dialect.for_rows(db, UPSERT, &rows).await? {
                *written.entry(row.try_get(0)?).or_default() += 1;
            }
            Ok(copies
                .iter()
                .map(|copy| written.get(&copy.life).unwrap_or(&0) == &copy.months.len())
                .collect())
        })
        .await
    }
}
