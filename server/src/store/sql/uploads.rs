//! A ledger that is too long for one request. Its parts wait here, unseen, until their user's
//! restore reaches SQL.

use std::time::Duration;

use daybit_shared::wire::{Event, UserId};

use super::event_rows::{NewEvent, Origin, Owner, append_events};
use super::{Sql, carried, known_users::known_users, statement::Db, turnover::Counter};
use crate::clock::RealTime;
use crate::store::format::v2;
use crate::store::{Incarnation, Store, StoreResult};

/// How long the parts of a restore that was never finished are kept.
const KEPT_FOR: Duration = Duration::from_hours(24);

const OF_UPLOAD: &str = "FROM uploads WHERE upload = $1 AND user_id = $2";

impl Sql {
    /// `first_event` is the place of the first of these events in the whole ledger, from 0.
    pub(crate) async fn store_upload_part(
        &self,
        upload: &str,
        user: &UserId,
        first_event: u32,
        events: &[Event],
    ) -> StoreResult<()> {
        const UPSERT: &str = "INSERT INTO uploads {ROWS} ON CONFLICT (upload, user_id, first_event) \
                              DO UPDATE SET {ALL_COLUMNS}";
        let bytes = v2::encode_events(events);
        let row = [
            ("upload", upload.into()),
            ("user_id", user.into()),
            ("first_event", first_event.into()),
            ("event_count", (events.len() as u64).into()),
            ("uploaded_at", RealTime::now().into()),
            ("events", Some(bytes.as_slice()).into()),
        ];
        self.write(async |db| db.insert(UPSERT, &[row]).await)
            .await?;
        Ok(())
    }

    /// How many events the parts hold, or `None` if they overlap or leave a gap.
    pub(crate) async fn upload_length(
        &self,
        upload: &str,
        user: &UserId,
    ) -> StoreResult<Option<u64>> {
        let select = format!("SELECT first_event, event_count {OF_UPLOAD} ORDER BY first_event");
        let parts = self.read(async |db| db.statement(select).bind(upload).bind(user).rows().await);
        let mut length = 0;
        for part in parts.await? {
            if part.get::<u64>("first_event")? != length {
                return Ok(None);
            }
            length += part.get::<u64>("event_count")?;
        }
        Ok(Some(length))
    }

    pub(crate) async fn discard_upload(&self, upload: &str, user: &UserId) -> StoreResult<()> {
        let delete = format!("DELETE {OF_UPLOAD}");
        self.write(async |db| db.statement(delete).bind(upload).bind(user).run().await)
            .await?;
        Ok(())
    }

    pub(crate) async fn discard_uploads_of(&self, user: &UserId) -> StoreResult<()> {
        const DELETE: &str = "DELETE FROM uploads WHERE user_id = $1";
        self.write(async |db| db.statement(DELETE).bind(user).run().await)
            .await?;
        Ok(())
    }

    /// The outbox must have been flushed, so that no restore still points at them.
    pub(crate) async fn discard_abandoned_uploads(&self) -> StoreResult<()> {
        const DELETE: &str = "DELETE FROM uploads WHERE uploaded_at < $1";
        let before = RealTime::now() - KEPT_FOR;
        self.write(async |db| db.statement(DELETE).bind(before).run().await)
            .await?;
        Ok(())
    }

    /// Moves the parts into the ledger, one in each transaction. Whoever meets the restore's entry
    /// next goes on with those that are left.
    pub(super) async fn move_upload(
        &self,
        upload: &str,
        user: &UserId,
        incarnation: Incarnation,
    ) -> StoreResult<()> {
        while self
            .write(async |db| move_first_part(db, upload, user, incarnation, self.counter()).await)
            .await?
        {}
        Ok(())
    }
}

/// Returns whether there was one.
async fn move_first_part(
    db: &mut Db<'_>,
    upload: &str,
    user: &UserId,
    incarnation: Incarnation,
    mut counter: Counter<'_>,
) -> StoreResult<bool> {
    let take = format!(
        "DELETE {OF_UPLOAD} AND first_event = (SELECT MIN(first_event) {OF_UPLOAD}) \
         RETURNING events"
    );
    let Some(part) = db
        .statement(take)
        .bind(upload)
        .bind(user)
        .optional_row()
        .await?
    else {
        return Ok(false);
    };
    let row = known_users(db, &[user]).await?.remove(user);
    // The user may have been erased since.
    if let Some(number) = row
        .filter(|row| row.tip.incarnation == incarnation)
        .and_then(|row| row.number)
    {
        let bytes: Vec<u8> = part.get("events")?;
        let events = v2::decode_events(&bytes)
            .map_err(|error| error.about(Store::Sql, "an uploaded ledger"))?;
        let events = carried::take_missing(db, user, events).await?;
        counter.add_restored(db, user, &events).await?;
        counter.store(db).await?;
        let restored = |event| NewEvent {
            owner: Owner::Listed(number),
            origin: Origin::Restored,
            event,
        };
        append_events(db, events.into_iter().map(restored).collect()).await?;
    }
    Ok(true)
}
