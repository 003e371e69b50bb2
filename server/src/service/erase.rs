//! Erasure. Redis forgets the user in one commit, whose outbox entry then has SQL do the same.

use daybit_shared::{Change, DaySet, wire::UserId};

use super::write::{Note, Rounds, event, next_revision};
use super::{Result, Service};
use crate::store::outbox_entry::OutboxEntry;
use crate::store::redis::{Commit, Step, Stored};

impl Service {
    pub(crate) async fn erase(&self, user: &UserId) -> Result<()> {
        let rounds = Rounds::start();
        loop {
            let stored = self.load(user).await?;
            let (life, revision) = match stored.version {
                Some(_) => (stored.life, stored.revision),
                // SQL may still know them: an erasure is on its way, or a failover lost their record.
                None => {
                    self.flush_user(user).await?;
                    let Some(listed) = self.sql.listed(user).await? else {
                        return Ok(());
                    };
                    (listed.life, listed.revision)
                }
            };
            let events = vec![event(
                user,
                &Change::Erased,
                Note::default(),
                self.clock.now(),
            )];
            let revision = next_revision(revision);
            let entry = OutboxEntry {
                user: user.to_string(),
                life,
                revision,
                events,
                ..OutboxEntry::default()
            };
            let steps = self.erasing_steps(&stored).await?;
            if self
                .apply(Commit {
                    user,
                    read: stored.version,
                    record: None,
                    outbox_entry: entry.encode(),
                    steps,
                })
                .await?
            {
                break;
            }
            rounds.another()?;
        }
        // With SQL down this is a 503: the erasure is not complete until the drain has caught up.
        Ok(self.flush_user(user).await?)
    }

    /// Covers every key that could hold the user, so it needs nothing from the archive.
    async fn erasing_steps(&self, stored: &Stored) -> Result<Vec<Step>> {
        let open = stored.user.history.months().iter().map(|(month, _)| *month);
        let Some(earliest) = stored.earliest.into_iter().chain(open.clone()).min() else {
            return Ok(Vec::new());
        };
        // A first zone can move today back, but never past a marked day.
        let last_day = stored.user.account.last_today;
        let months = earliest.through(open.fold(last_day.month(), Ord::max));
        let kept_from = self
            .redis
            .figures_from()
            .await?
            .unwrap_or_default()
            .min(self.first_counted_day(&self.moment()).plus(-7));
        let first_day = earliest.first_day().max(kept_from);
        let days = first_day
            .max(last_day.plus(-4000))
            .through(last_day)
            .map(|day| Step::Headcount(day, false));
        Ok(months
            .map(|month| Step::Month(month, DaySet::default()))
            .chain(days)
            .collect())
    }
}
