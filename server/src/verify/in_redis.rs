//! Compares what Redis holds of a user with their record.

use daybit_shared::{Day, HistoryStart, TrackId, wire::UserId};

use super::{Finding, Fix, Verifier, in_track};
use crate::bitmaps::{DayBit, Figure, KeyKind, Shard};
use crate::records::{Record, TrackRecord, UserRow};
use crate::support::store_error::StoreResult;

impl Verifier {
    /// Reports a key that is still in Redis although its user has no row in SQL.
    pub(super) async fn stray_key(
        &self,
        user: &UserId,
        kind: KeyKind,
    ) -> StoreResult<Option<Finding>> {
        let redis = self.cache.redis().await?;
        let key = match kind {
            KeyKind::Record => redis.keys.record(user),
            KeyKind::Month(track, month) => redis.keys.month(user, track, month),
        };
        let exists = redis.has_key(Shard::of(user), &key).await?;
        Ok(exists.then(|| Finding {
            detail: format!("Redis has the key {key}, but the database has no such user"),
            fix: Fix::RewriteKey(kind),
        }))
    }

    pub(super) async fn compare_with_redis(
        &self,
        row: &UserRow,
        record: &Record,
    ) -> StoreResult<Option<Finding>> {
        let mut finding = self.compare_cached(&row.user, record).await;
        let bit = DayBit::of(row.number);
        for (&track, track_record) in record.tracks.iter() {
            if finding.is_none() {
                finding = self.compare_day_bits(bit, track, track_record).await?;
            }
        }
        if finding.is_none() {
            return Ok(None);
        }
        // The finding counts only if the record has not changed meanwhile. Otherwise a user who is
        // written to all the time would always seem to differ.
        let now = self.users.whole_record(&row.user).await?;
        Ok(finding.filter(|_| now.as_ref() == Some(record)))
    }

    async fn compare_cached(&self, user: &UserId, record: &Record) -> Option<Finding> {
        let book = self.context.book();
        let tracks = Vec::from_iter(
            record
                .track_ids()
                .into_iter()
                .map(|track| book.rules_or_defaults(track)),
        );
        let tracks = Vec::from_iter(tracks.iter().map(AsRef::as_ref));
        let cached = self.cache.read(user, &tracks).await?.record;

        let mut expected = record.clone();
        for track in record.track_ids() {
            let whole = expected.tracks.remove(&track);
            if let Some((mut track_record, recent)) = whole.zip(cached.tracks.get(&track)) {
                track_record.history.count_by(recent.history.week_rule());
                track_record.shorten_for_redis(recent.history.summary().until);
                expected.tracks.set(track, track_record);
            }
        }
        (cached != expected).then(|| Finding {
            detail: "the record or a month's bitmap in Redis differs from the database".into(),
            fix: Fix::RewriteKey(KeyKind::Record),
        })
    }

    async fn compare_day_bits(
        &self,
        bit: DayBit,
        track: TrackId,
        track_record: &TrackRecord,
    ) -> StoreResult<Option<Finding>> {
        let (HistoryStart::In(first) | HistoryStart::Forgotten { until: first }) =
            track_record.history_start
        else {
            return Ok(None);
        };
        // Another server may be dropping the first counted day just now.
        let first_day = first
            .first_day()
            .max(self.cache.policy().first_counted_day().plus(1));
        let last_day = track_record
            .last_today
            .min(self.context.default_today().latest_elsewhere());
        let days = Vec::from_iter(first_day.through(last_day));
        let Some(day) = self
            .first_wrong_day(bit, track, track_record, &days)
            .await?
        else {
            return Ok(None);
        };
        // If the bitmap was evicted, asking for a figure makes the rebuilder write it again.
        self.replicator
            .count(Figure::Headcounts, track, &[day])
            .await?;
        let wrong = self
            .first_wrong_day(bit, track, track_record, &days)
            .await?;
        Ok(wrong.map(|day| Finding {
            detail: in_track(
                track,
                format!("the headcount for {day} disagrees with the user's month"),
            ),
            fix: Fix::RewriteDayBitmaps(bit),
        }))
    }

    async fn first_wrong_day(
        &self,
        bit: DayBit,
        track: TrackId,
        track_record: &TrackRecord,
        days: &[Day],
    ) -> StoreResult<Option<Day>> {
        let counted = self
            .cache
            .redis()
            .await?
            .is_counted_on(bit, track, days)
            .await?;
        let mut pairs = days.iter().copied().zip(counted);
        let wrong = pairs.find(|&(day, is_counted)| {
            track_record.history.status(day, day).is_checked() != is_counted
        });
        Ok(wrong.map(|(day, _)| day))
    }
}
