//! Some users need a transaction of their own before they can be read or written: those whom a
//! wrong clock left in the future, and those whom days off reach where a turn does not.

use std::sync::Arc;

use daybit_shared::{Rules, wire::UserId};

use super::transact::Transacted;
use super::{Decision, Users};
use crate::error::Result;
use crate::store::{Record, Snapshot};

#[derive(Clone, Copy)]
enum Lag<'r> {
    AheadOfClock,
    BehindDaysOff(&'r Rules),
}

impl Users {
    /// With that track in focus. It is read again if the user had to be brought into step.
    pub(super) async fn in_step(
        &self,
        user: &UserId,
        mut snapshot: Arc<Snapshot>,
        rules: &Rules,
    ) -> Result<Arc<Snapshot>> {
        loop {
            let focused = self.in_track(snapshot, rules).await?;
            let Some(lag) = self.lag(&focused.record, rules) else {
                return Ok(focused);
            };
            self.make_good(user, rules, lag).await?;
            snapshot = Arc::new(self.snapshot(user).await?);
        }
    }

    /// [`Users::transact`], for a decision that depends on the user's today in one track. The
    /// snapshot that it is given, and the record that it returns, have that track in focus.
    pub(crate) async fn transact_today<Answer, Deciding>(
        &self,
        user: &UserId,
        rules: &Rules,
        decide: impl Fn(Arc<Snapshot>) -> Deciding,
    ) -> Result<Transacted<Answer>>
    where
        Deciding: Future<Output = Result<(Decision, Answer)>>,
    {
        let decide = &decide;
        let unless_lagging = |snapshot: Arc<Snapshot>| async move {
            let snapshot = self.in_track(snapshot, rules).await?;
            if let Some(lag) = self.lag(&snapshot.record, rules) {
                return Ok((Decision::Leave, Err(lag)));
            }
            let (decision, answer) = decide(snapshot).await?;
            Ok((decision, Ok(answer)))
        };
        loop {
            let Transacted { answer, mut record } = self.transact(user, unless_lagging).await?;
            match answer {
                Ok(answer) => {
                    if let Some(record) = &mut record {
                        self.focus(record, rules).await?;
                    }
                    return Ok(Transacted { answer, record });
                }
                Err(lag) => self.make_good(user, rules, lag).await?,
            }
        }
    }

    fn lag<'r>(&self, record: &Record, rules: &'r Rules) -> Option<Lag<'r>> {
        if self.is_ahead_of_clock(record) {
            return Some(Lag::AheadOfClock);
        }
        self.track_behind(record, rules).map(Lag::BehindDaysOff)
    }

    /// Its work is boxed, so that the many requests that need none of it do not carry room for it.
    async fn make_good(&self, user: &UserId, rules: &Rules, lag: Lag<'_>) -> Result<()> {
        match lag {
            Lag::AheadOfClock => Box::pin(self.take_back(user, rules)).await,
            Lag::BehindDaysOff(rules) => Box::pin(self.take_unseen_days_off(user, rules)).await,
        }
    }
}
