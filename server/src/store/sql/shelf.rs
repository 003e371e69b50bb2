//! Progress in tracks that have ended and left Redis.

use daybit_shared::{TrackId, wire::UserId};

use super::{Sql, archive::newest_revisions};
use crate::store::format::v2::{decode_progress, encode_progress};
use crate::store::{Incarnation, Progress, Record, Store, StoreResult};

impl Sql {
    /// One track, or all. Any that the record holds is out of date here.
    pub(crate) async fn shelved(
        &self,
        incarnation: Incarnation,
        track: Option<TrackId>,
    ) -> StoreResult<Vec<(TrackId, Progress)>> {
        const SELECT: &str = "SELECT track, progress FROM shelved_tracks \
                              WHERE life = $1 AND ($2 IS NULL OR track = $2)";
        let rows = self.read(async |db| {
            let select = db
                .statement(SELECT)
                .bind(incarnation)
                .bind(track.as_deref());
            select.rows().await
        });
        let mut tracks = Vec::new();
        for row in rows.await? {
            let progress = decode_progress(&row.get::<Vec<u8>>("progress")?);
            let progress = progress.map_err(|error| error.about(Store::Sql, "an ended track"))?;
            tracks.push((row.get("track")?, progress));
        }
        Ok(tracks)
    }

    /// Whether SQL now holds them all, as of the record `read`. It refuses what the archive would.
    pub(crate) async fn shelve(
        &self,
        user: &UserId,
        read: &Record,
        tracks: &[(TrackId, Progress)],
    ) -> StoreResult<bool> {
        const UPSERT: &str = "INSERT INTO shelved_tracks {ROWS} ON CONFLICT (life, track) \
                              DO UPDATE SET {ALL_COLUMNS} \
                              WHERE excluded.revision >= shelved_tracks.revision RETURNING life";
        let encoded: Vec<_> = tracks
            .iter()
            .map(|(_, progress)| encode_progress(progress))
            .collect();
        let mut rows = Vec::new();
        for ((track, _), bytes) in tracks.iter().zip(&encoded) {
            rows.push([
                ("life", read.incarnation.into()),
                ("track", track.into()),
                ("revision", read.revision.into()),
                ("progress", Some(bytes.as_slice()).into()),
            ]);
        }
        self.write(async |db| {
            let revisions = newest_revisions(db, &[user]).await?;
            let newest = revisions.get(&read.incarnation);
            if newest.is_none_or(|newest| *newest > read.revision) {
                return Ok(false);
            }
            Ok(db.insert(UPSERT, &rows).await?.len() == rows.len())
        })
        .await
    }
}
