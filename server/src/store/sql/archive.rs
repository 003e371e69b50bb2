//! Months that have left Redis. The user's record says which rows count: those before its
//! summary's `until`.

use std::{collections::HashMap, ops::Range};

use daybit_shared::{DaySet, Marks, Month, Revision, wire::UserId};

use super::Sql;
use super::cell::{Cell, Row};
use super::statement::{Db, NewRow};
use crate::store::{Incarnation, StoreResult};

/// Months to copy, as they were at one revision of their user.
#[derive(PartialEq)]
pub(crate) struct ArchiveCopy {
    pub(crate) user: UserId,
    pub(crate) incarnation: Incarnation,
    pub(crate) revision: Revision,
    pub(crate) months: Vec<(Month, Marks)>,
}

impl Sql {
    /// Oldest first.
    pub(crate) async fn archived(
        &self,
        incarnation: Incarnation,
        months: Range<Month>,
    ) -> StoreResult<Vec<(Month, Marks)>> {
        const SELECT: &str = "SELECT month, checked, made_up, frozen, revoked FROM archive \
                              WHERE life = $1 AND month >= $2 AND month < $3 ORDER BY month";
        self.read(async |db| {
            let select = db
                .statement(SELECT)
                .bind(incarnation)
                .bind(months.start)
                .bind(months.end);
            select.rows().await?.iter().map(read_month).collect()
        })
        .await
    }

    /// Returns the copies that SQL now holds whole. It refuses one from a stalled archiver, and one
    /// of a user who is erased or waits to be mended.
    pub(crate) async fn store_archive(
        &self,
        copies: Vec<ArchiveCopy>,
    ) -> StoreResult<Vec<ArchiveCopy>> {
        const UPSERT: &str = "INSERT INTO archive {ROWS} ON CONFLICT (life, month) \
                              DO UPDATE SET {ALL_COLUMNS} \
                              WHERE excluded.revision >= archive.revision RETURNING life";
        let written = self
            .write(async |db| {
                let revisions = newest_revisions(db, &copies).await?;
                let mut rows = Vec::new();
                for copy in &copies {
                    let newest = revisions.get(&copy.incarnation);
                    if newest.is_some_and(|newest| *newest <= copy.revision) {
                        rows.extend(copy.months.iter().map(|month| copy.row(month)));
                    }
                }
                db.insert(UPSERT, &rows).await
            })
            .await?;

        let mut months_written = HashMap::<Incarnation, usize>::new();
        for row in written {
            *months_written.entry(row.get("life")?).or_default() += 1;
        }
        let is_whole = |copy: &ArchiveCopy| {
            months_written.get(&copy.incarnation).copied().unwrap_or(0) == copy.months.len()
        };
        Ok(copies.into_iter().filter(is_whole).collect())
    }
}

impl ArchiveCopy {
    fn row(&self, &(month, marks): &(Month, Marks)) -> NewRow<'static, 7> {
        [
            ("life", self.incarnation.into()),
            ("month", month.into()),
            ("revision", self.revision.into()),
            ("checked", marks.checked.into()),
            ("made_up", marks.made_up.into()),
            ("frozen", marks.frozen.into()),
            ("revoked", marks.revoked.into()),
        ]
    }
}

async fn newest_revisions(
    db: &mut Db<'_>,
    copies: &[ArchiveCopy],
) -> StoreResult<HashMap<Incarnation, Revision>> {
    let users: Vec<_> = copies.iter().map(|copy| [Cell::from(&copy.user)]).collect();
    let select = "SELECT life, revision FROM users WHERE user_id IN ({VALUES}) \
                  AND NOT EXISTS (SELECT 1 FROM to_mend WHERE to_mend.user_id = users.user_id)";
    let rows = db.with_values(select, &users).await?;
    rows.iter()
        .map(|row| Ok((row.get("life")?, row.get("revision")?)))
        .collect()
}

pub(super) fn read_month(row: &Row) -> StoreResult<(Month, Marks)> {
    let month = row.get("month")?;
    let days = |column| StoreResult::Ok(DaySet::whole(month).intersection(row.get(column)?));
    let marks = Marks {
        checked: days("checked")?,
        made_up: days("made_up")?,
        frozen: days("frozen")?,
        revoked: days("revoked")?,
    };
    Ok((month, marks))
}
