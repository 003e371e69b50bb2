//! Stores nudges. A nudge is a notice for its receiver, and a row of the table `nudges`.
//!
//! That row lasts as long as the event. It finds the event by its sender, whose id is in it, and it
//! keeps the sender from nudging the same user twice on one day.

use std::collections::HashSet;

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Day, EventType};

use crate::db::{Db, Sql};
use crate::ledger::{CHECK_IN_KIND, NewEvent, Origin, Owner, append_events, kind_number};
use crate::support::store_error::StoreResult;
use crate::webhooks::delete_events;

/// The nudges that one user has sent and received on some days, each with the receiver's date.
#[derive(Default)]
pub(crate) struct RecentNudges {
    pub(crate) sent_to: HashSet<(UserId, Day)>,
    pub(crate) received_from: HashSet<(UserId, Day)>,
}

/// Returns false, and stores nothing, if the sender has nudged the event's user on that day.
pub(crate) async fn store_nudge(
    db: &mut Db<'_>,
    sender: &UserId,
    day: Day,
    event: &Event,
    origin: Origin,
) -> StoreResult<bool> {
    const SELECT: &str =
        "SELECT event FROM nudges WHERE receiver = $1 AND day = $2 AND sender = $3";
    let receiver = &event.user;
    let earlier = db.statement(SELECT).bind(receiver).bind(day).bind(sender);
    if earlier.optional_row().await?.is_some() {
        return Ok(false);
    }
    let notice = NewEvent::new(Owner::FeedOnly(receiver.clone()), origin, event);
    append_events(db, vec![notice]).await?;
    let row = [
        ("event", db.locked_sequences().feed_end.into()),
        ("day", day.into()),
        ("sender", sender.into()),
        ("receiver", receiver.into()),
    ];
    db.defer("INSERT INTO nudges {ROWS}", &[row]).await?;
    Ok(true)
}

pub(crate) async fn load_recent_nudges(
    db: &mut Db<'_>,
    user: &UserId,
    since: Day,
) -> StoreResult<RecentNudges> {
    const SELECT: &str = "SELECT day, sender, receiver FROM nudges WHERE sender = $1 AND day >= $2 \
        UNION ALL SELECT day, sender, receiver FROM nudges WHERE receiver = $1 AND day >= $2";
    let mut nudges = RecentNudges::default();
    for row in db.statement(SELECT).bind(user).bind(since).rows().await? {
        let (sender, day): (UserId, Day) = (row.get("sender")?, row.get("day")?);
        if sender == *user {
            nudges.sent_to.insert((row.get("receiver")?, day));
        } else {
            nudges.received_from.insert((sender, day));
        }
    }
    Ok(nudges)
}

/// Deletes the nudges that the user has sent, and the rows of those that they have received.
pub(crate) async fn erase_nudges(db: &mut Db<'_>, user: &UserId) -> StoreResult<()> {
    const IS_SENT: &str = "position IN (SELECT event FROM nudges WHERE sender = $1)";
    delete_events(db, IS_SENT, IS_SENT, &[user.into()]).await?;
    let delete = db.statement("DELETE FROM nudges WHERE sender = $1 OR receiver = $1");
    delete.bind(user).run().await?;
    Ok(())
}

/// Deletes the rows from before the oldest event that is left.
pub(super) async fn drop_rows_of_old_nudges(sql: &Sql) -> StoreResult<()> {
    // A partial index is used only if the query repeats its condition.
    let delete = format!(
        "DELETE FROM nudges WHERE event < COALESCE((SELECT MIN(position) FROM events \
         WHERE kind = {} AND kind <> {CHECK_IN_KIND}), {})",
        kind_number(EventType::Nudged),
        i64::MAX
    );
    sql.write(async |db| db.statement(delete).run().await)
        .await?;
    Ok(())
}
