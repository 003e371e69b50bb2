//! Months that have left Redis. The user's record says which rows count: those before its
//! summary's `until`.

use std::{array, collections::HashMap, ops::Range};

use daybit_shared::{DaySet, Excuses, Marks, Month, Revision, TrackId, wire::UserId};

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
    pub(crate) track: TrackId,
    pub(crate) months: Vec<(Month, Marks)>,
}

/// Both tables, as one. Each database takes a condition down into them.
pub(super) const ALL_MONTHS: &str = "\
    (SELECT life, 'default' AS track, month, checked, made_up, frozen, revoked, \
            frozen_free, rest_days, paused, days_off FROM archive \
     UNION ALL \
     SELECT life, track, month, checked, made_up, frozen, revoked, \
            frozen_free, rest_days, paused, days_off FROM track_archive) AS months";

impl Sql {
    /// Oldest first.
    pub(crate) async fn archived(
        &self,
        incarnation: Incarnation,
        track: TrackId,
        months: Range<Month>,
    ) -> StoreResult<Vec<(Month, Marks)>> {
        let select = format!(
            "SELECT * FROM {ALL_MONTHS} \
             WHERE life = $1 AND track = $2 AND month >= $3 AND month < $4 ORDER BY month"
        );
        self.read(async |db| {
            let select = db
                .statement(select)
                .bind(incarnation)
                .bind(&track)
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
                              WHERE excluded.revision >= archive.revision \
                              RETURNING life, 'default' AS track";
        const UPSERT_OF_TRACK: &str = "INSERT INTO track_archive {ROWS} \
                              ON CONFLICT (life, track, month) DO UPDATE SET {ALL_COLUMNS} \
                              WHERE excluded.revision >= track_archive.revision \
                              RETURNING life, track";
        let written = self
            .write(async |db| {
                let users: Vec<_> = copies.iter().map(|copy| &copy.user).collect();
                let revisions = newest_revisions(db, &users).await?;
                let mut rows = Vec::new();
                let mut rows_of_tracks = Vec::new();
                for copy in &copies {
                    let newest = revisions.get(&copy.incarnation);
                    if newest.is_none_or(|newest| *newest > copy.revision) {
                        continue;
                    }
                    let months = copy.months.iter();
                    if copy.track.is_default() {
                        rows.extend(months.map(|month| copy.row(month)));
                    } else {
                        rows_of_tracks.extend(months.map(|month| copy.row_of_track(month)));
                    }
                }
                let mut written = db.insert(UPSERT, &rows).await?;
                written.extend(db.insert(UPSERT_OF_TRACK, &rows_of_tracks).await?);
                Ok(written)
            })
            .await?;

        let mut months_written = HashMap::<(Incarnation, TrackId), usize>::new();
        for row in written {
            *months_written
                .entry((row.get("life")?, row.get("track")?))
                .or_default() += 1;
        }
        let is_whole = |copy: &ArchiveCopy| {
            let written = months_written.get(&(copy.incarnation, copy.track));
            written.copied().unwrap_or(0) == copy.months.len()
        };
        Ok(copies.into_iter().filter(is_whole).collect())
    }
}

impl ArchiveCopy {
    fn row(&self, &(month, marks): &(Month, Marks)) -> NewRow<'static, 11> {
        [
            ("life", self.incarnation.into()),
            ("month", month.into()),
            ("revision", self.revision.into()),
            ("checked", marks.checked.into()),
            ("made_up", marks.made_up.into()),
            ("frozen", marks.frozen.into()),
            ("revoked", marks.revoked.into()),
            ("frozen_free", marks.frozen_free.into()),
            ("rest_days", marks.excuses.rest.into()),
            ("paused", marks.excuses.paused.into()),
            ("days_off", marks.excuses.off.into()),
        ]
    }

    fn row_of_track(&self, month: &(Month, Marks)) -> NewRow<'_, 12> {
        let mut cells = self.row(month).into_iter();
        array::from_fn(|_| cells.next().unwrap_or(("track", (&self.track).into())))
    }
}

pub(super) async fn forget_months(
    db: &mut Db<'_>,
    incarnation: Incarnation,
    track: TrackId,
    before: Month,
) -> StoreResult<()> {
    let delete = if track.is_default() {
        let delete = db.statement("DELETE FROM archive WHERE life = $1 AND month < $2");
        delete.bind(incarnation).bind(before)
    } else {
        let delete =
            db.statement("DELETE FROM track_archive WHERE life = $1 AND month < $2 AND track = $3");
        delete.bind(incarnation).bind(before).bind(&track)
    };
    delete.run().await?;
    Ok(())
}

/// Of those who are neither erased nor waiting to be mended.
pub(super) async fn newest_revisions(
    db: &mut Db<'_>,
    users: &[&UserId],
) -> StoreResult<HashMap<Incarnation, Revision>> {
    let users: Vec<_> = users.iter().map(|user| [Cell::from(*user)]).collect();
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
        frozen_free: days("frozen_free")?,
        revoked: days("revoked")?,
        excuses: Excuses {
            rest: days("rest_days")?,
            paused: days("paused")?,
            off: days("days_off")?,
        },
    };
    Ok((month, marks))
}
