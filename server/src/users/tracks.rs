//! Finding a user's progress in a track, which is in their record unless the track has ended.

use std::sync::Arc;

use daybit_shared::{Day, Rules, SettingsChange, ZoneLimit};

use super::{Occasion, Update, Users};
use crate::error::Result;
use crate::store::{Record, Snapshot, StoreResult};
use crate::zones::Moment;

impl Users {
    /// The same snapshot, with that track in focus.
    pub(crate) async fn in_track(
        &self,
        snapshot: Arc<Snapshot>,
        rules: &Rules,
    ) -> StoreResult<Arc<Snapshot>> {
        if snapshot.record.track == rules.track {
            return Ok(snapshot);
        }
        let mut focused = Arc::unwrap_or_clone(snapshot);
        self.focus(&mut focused.record, rules).await?;
        Ok(Arc::new(focused))
    }

    /// [`Record::focus`], for a track that may be shelved.
    pub(crate) async fn focus(&self, record: &mut Record, rules: &Rules) -> StoreResult<()> {
        let track = rules.track;
        let shelf_and_end = record.shelf.zip(rules.earliest_end());
        let may_be_shelved = shelf_and_end.is_some_and(|(shelf, end)| end <= shelf.ended_by);
        if may_be_shelved && !record.has_track(track) {
            // Boxed, so that the many requests that need no SQL do not carry room for its future.
            let shelved = Box::pin(self.sql.shelved(record.incarnation, Some(track))).await?;
            for (track, progress) in shelved {
                record.others.set(track, progress);
            }
        }
        let is_new = !record.has_track(track);
        record.focus(track);
        // It would take its today from a track that a wrong clock has left in the future.
        if is_new && self.is_ahead_of_clock(record) {
            record.user.account.last_today = Day::FIRST;
        }
        Ok(())
    }

    /// The record with all the user's tracks in it, shelved ones too.
    pub(crate) async fn with_shelved(&self, record: &Record) -> StoreResult<Record> {
        let mut whole = record.clone();
        if record.shelf.is_some() {
            for (track, progress) in self.sql.shelved(record.incarnation, None).await? {
                if !whole.has_track(track) {
                    whole.others.set(track, progress);
                }
            }
        }
        Ok(whole)
    }

    /// The record with every track, and every month that is not forgotten, open.
    pub(crate) async fn opened(&self, record: &Record) -> StoreResult<Record> {
        let all_tracks = self.with_shelved(record).await?;
        let mut opened = all_tracks.clone();
        for mut track in all_tracks.each_track() {
            track.user.history = self.reopen(&track, &track.user.history).await?;
            opened.take_progress(track);
        }
        Ok(opened)
    }

    /// A new zone or day start moves today in every track, and not only in the one that was
    /// written.
    pub(super) fn move_other_tracks(
        &self,
        old: &Record,
        update: &mut Update,
        occasion: &Occasion<'_>,
        moment: Moment<'_>,
    ) -> Result<()> {
        let settings = &update.record.user.account.settings;
        let rules = occasion.after.rules();
        if old.others.is_empty() || settings.clock(rules) == old.user.account.settings.clock(rules)
        {
            return Ok(());
        }
        let change = SettingsChange {
            zone: settings.zone.clone(),
            day_start: settings.day_start,
            zone_limit: ZoneLimit::Waived,
            ..SettingsChange::default()
        };
        for mut other in old.each_track().filter(|other| other.track != old.track) {
            let rules = self.book().rules_or_defaults(other.track);
            let opening = self.opening(occasion.user, other.user, moment);
            let turn = opening.change_settings(&rules, &change)?;
            let occasion = Occasion {
                after: &turn,
                ..*occasion
            };
            let revision = update.record.revision;
            let settled = turn
                .changes()
                .iter()
                .filter(|change| change.is_from_settling());
            let events = settled
                .map(|change| occasion.event(change, revision))
                .collect();
            other.user = turn.into_user();
            update.take_settled(other, events);
        }
        Ok(())
    }
}
