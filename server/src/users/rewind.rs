//! Takes back a user whom a wrong clock left in the future. That is a transaction of its own,
//! before their next read or write.

use std::sync::Arc;

use daybit_shared::wire::UserId;
use daybit_shared::{Day, History, Month, Rules, Status, TrackId, Turn, User};

use super::act::{Action, Taken};
use super::{Decision, Note, Occasion, Update, Users};
use crate::actor::Actor;
use crate::error::Result;
use crate::ledger::LedgerReader;
use crate::store::{Record, Snapshot, StoreResult, redis::Step};
use crate::zones::Moment;

const NOTE: Note<'static> = Note {
    actor: Actor::Unnamed,
    source: None,
    reason: Some("the server's clock was wrong"),
    key: None,
    happened_at: None,
};

impl Users {
    /// Never while it is this server's clock that has leapt back.
    pub(crate) fn is_ahead_of_clock(&self, record: &Record) -> bool {
        self.is_ahead_at(record, self.clock.moment())
    }

    fn is_ahead_at(&self, record: &Record, moment: Moment<'_>) -> bool {
        record.user.is_ahead_of(self.default_rules(), &moment) && !self.clock.is_behind(moment)
    }

    /// The marked days of the open months that are more than three days ahead.
    pub(crate) fn future_days(&self, record: &Record) -> Vec<Day> {
        let moment = self.clock.moment();
        if self.clock.is_behind(moment) {
            return Vec::new();
        }
        record.user.future_days(self.default_rules(), &moment)
    }

    /// In each track, takes the user back, and corrects every marked day after their today to
    /// missed.
    pub(crate) async fn clear_future_days(&self, user: &UserId) -> Result<()> {
        let action = Action {
            note: NOTE,
            ..Action::default()
        };
        let record = self
            .with_shelved(&self.snapshot(user).await?.record)
            .await?;
        for track in record.tracks() {
            let rules = self.book().rules_or_defaults(track);
            let acted = self.act(user, &rules, action, |opening| {
                let mut turn = opening.begin(&rules, None);
                turn.clear_future_days();
                Ok(Taken { turn, report: () })
            });
            acted.await?;
        }
        Ok(())
    }

    pub(super) async fn take_back(&self, user: &UserId, rules: &Rules) -> Result<()> {
        let decide = |snapshot: Arc<Snapshot>| async move {
            let snapshot = self.in_track(snapshot, rules).await?;
            let moment = self.clock.moment();
            if !self.is_ahead_at(&snapshot.record, moment) {
                return Ok((Decision::Leave, ()));
            }
            let update = self
                .update_back(user, rules, &snapshot.record, moment)
                .await?;
            Ok((update.into(), ()))
        };
        self.transact(user, decide).await?;
        Ok(())
    }

    async fn update_back(
        &self,
        user: &UserId,
        rules: &Rules,
        old: &Record,
        moment: Moment<'_>,
    ) -> StoreResult<Update> {
        let today = old.user.wall_day(rules, &moment);
        let horizons = self.horizons().widened_for(rules);
        let first_open = horizons.first_open_month(today, today.earliest_elsewhere());

        let mut history = old.user.history.clone();
        let mut forgotten = old.forgotten;
        let mut steps = Vec::new();
        if !history.is_open(first_open) {
            history = self.reopen(old, &history).await?;
            if !history.is_open(today.month()) {
                history.unfold(today.month(), self.days_in_ledger(user, old).await?);
                forgotten = history.summary();
                steps.extend(uncount_month(old.track, today.month()));
            }
            steps.extend(self.recount(old.track, &history, moment));
            history.fold(first_open);
        }

        let before = User {
            account: old.user.account.clone(),
            history: history.clone(),
        };
        let turn = Turn::take_back(before, rules, &moment);
        let occasion = Occasion {
            user,
            at: moment.now,
            note: NOTE,
            after: &turn,
        };
        let mut update = Update::of_turn(old, &turn, &occasion);
        update.record.forgotten = forgotten;
        update.reopened = Some(history);
        update.extra_steps = steps;
        Ok(update)
    }

    /// What the events that are left say of each day, oldest first.
    async fn days_in_ledger(
        &self,
        user: &UserId,
        record: &Record,
    ) -> StoreResult<Vec<(Day, Status)>> {
        let mut days = Vec::new();
        let mut ledger = LedgerReader::new(user, record.revision);
        while !ledger.is_finished() {
            for event in ledger.next_part(&self.sql).await? {
                if event.track.unwrap_or_default() != record.track {
                    continue;
                }
                days.extend(event.statuses());
            }
        }
        Ok(days)
    }

    /// The pass that archived the user too early may also have dropped the day bitmaps.
    fn recount(&self, track: TrackId, history: &History, moment: Moment<'_>) -> Vec<Step> {
        let first_counted = self.horizons().first_counted_day(moment.utc_day());
        let counted = history.checked_days().filter(|day| *day >= first_counted);
        counted.map(|day| Step::CountUser(track, day)).collect()
    }
}

/// The figures must not count days that the user no longer has.
fn uncount_month(track: TrackId, month: Month) -> impl Iterator<Item = Step> {
    month.days().map(move |day| Step::UncountUser(track, day))
}
