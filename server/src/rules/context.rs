//! The rules and the time by which users are read and written, and what they find amiss with a record.

use std::sync::Arc;

use daybit_shared::wire::UserId;
use daybit_shared::{Day, DaysOff, HistoryStart, Month, Rules, RulesEngine, TrackId, WallClock};

use super::RuleStore;
use super::book::Rulebook;
use super::dice::DiceKey;
use super::engine_input::EngineInput;
use crate::clock::Clock;
use crate::records::{Record, RetentionPolicy};
use crate::zones::{DefaultClock, Moment};

pub(crate) struct Context {
    pub(crate) clock: Arc<Clock>,
    pub(crate) rules: Arc<RuleStore>,
    /// The default zone and start of day, by which the finance figures count.
    pub(crate) default_clock: DefaultClock,
    pub(crate) dice_key: DiceKey,
    pub(crate) retention_policy: RetentionPolicy,
}

/// One read or one batch goes by the same rules and the same instant throughout.
pub(crate) struct Evaluator {
    pub(crate) context: Arc<Context>,
    pub(crate) book: Arc<Rulebook>,
    pub(crate) moment: Moment,
}

impl Context {
    pub(crate) fn book(&self) -> Arc<Rulebook> {
        self.rules.book()
    }

    pub(crate) fn default_rules(&self) -> Arc<Rules> {
        self.book().default_track().clone()
    }

    /// Today for those who have no zone.
    pub(crate) fn default_today(&self) -> Day {
        self.clock.moment().day_in(self.default_rules().clock())
    }

    /// Redis holds the default track's months from this one on.
    pub(crate) fn first_open_month(&self) -> Month {
        let utc_day = self.clock.moment().utc_day();
        self.retention_policy
            .first_open_month(&self.default_rules(), utc_day)
    }

    /// Days and events from before this month may have been forgotten.
    pub(crate) fn first_kept_month(&self) -> Month {
        let utc_day = self.clock.moment().utc_day();
        self.retention_policy
            .first_kept_month(&self.default_rules(), utc_day)
    }

    pub(crate) fn evaluator(self: &Arc<Self>) -> Evaluator {
        Evaluator {
            context: self.clone(),
            book: self.rules.book(),
            moment: self.clock.moment(),
        }
    }
}

impl Evaluator {
    pub(crate) fn engine_input<'a>(
        &'a self,
        user: &'a UserId,
        record: &Record,
        track: TrackId,
    ) -> EngineInput<'a> {
        EngineInput {
            user: record.user_in(track),
            moment: self.moment,
            dice: self.context.dice_key.dice_of(user),
        }
    }

    /// The user as of today in each of their tracks that has rules, and always in the default one.
    pub(crate) fn engines<'p>(
        &'p self,
        record: &'p Record,
    ) -> impl Iterator<Item = RulesEngine<'p>> {
        let others = record.tracks.iter().map(|(track, _)| *track);
        let tracks = [TrackId::DEFAULT]
            .into_iter()
            .chain(others.filter(|track| !track.is_default()));
        tracks.filter_map(|track| self.engine(record, track))
    }

    /// With the least of any random amount. `None` if there is no such track.
    pub(crate) fn engine(&self, record: &Record, track: TrackId) -> Option<RulesEngine<'_>> {
        let rules = self.book.track(track)?;
        Some(RulesEngine::begin(
            record.user_in(track),
            rules,
            &self.moment,
            None,
        ))
    }

    /// Those that a wrong clock left in the future. None while it is this server's clock that has
    /// leapt back.
    pub(crate) fn tracks_ahead_of_clock(&self, record: &Record) -> Vec<TrackId> {
        let utc_day = self.moment.utc_day();
        let rules = self.book.default_track();
        let mut ahead = Vec::new();
        for (&track, progress) in record.tracks.iter() {
            let is_plainly_in_time = progress.last_today <= utc_day.plus(1)
                && progress.history.is_open(utc_day.plus(-2).month());
            if !is_plainly_in_time && record.user_in(track).is_ahead_of(rules, &self.moment) {
                ahead.push(track);
            }
        }
        ahead.retain(|_| !self.context.clock.is_behind(self.moment));
        ahead
    }

    /// Whether the retention limit, under a wrong clock, has dropped the month that it now is.
    pub(crate) fn has_forgotten_today(&self, record: &Record) -> bool {
        let earliest = self.moment.utc_day().plus(-2).month();
        record
            .tracks
            .values()
            .any(|progress| !progress.history.is_open(earliest))
    }

    /// The marked days of a track that are more than three days ahead.
    pub(crate) fn future_days(&self, record: &Record, track: TrackId) -> Vec<Day> {
        if self.context.clock.is_behind(self.moment) {
            return Vec::new();
        }
        record
            .user_in(track)
            .future_days(self.book.default_track(), &self.moment)
    }

    /// Those whose past some days off have changed, which can pay into the wallet that all share.
    /// A turn takes days off in by itself, so its track `acting_track` is not among them.
    pub(crate) fn tracks_behind_days_off(
        &self,
        record: &Record,
        acting_track: Option<TrackId>,
    ) -> Vec<TrackId> {
        let mut behind = Vec::new();
        for (&track, progress) in record.tracks.iter() {
            if Some(track) != acting_track
                && progress.history.has_days()
                && let Some(rules) = self.book.track(track)
                && rules
                    .days_off_after(progress.days_off_seen)
                    .any(may_have_ended_before)
            {
                behind.push(track);
            }
        }
        behind
    }

    /// Each track that has months past the retention limit, with the first month that it keeps.
    pub(crate) fn tracks_to_forget(&self, record: &Record) -> Vec<(TrackId, Month)> {
        let mut due = Vec::new();
        for (&track, progress) in record.tracks.iter() {
            let (HistoryStart::In(first) | HistoryStart::Forgotten { until: first }) =
                progress.history_start
            else {
                continue;
            };
            let rules = self.book.rules_or_defaults(track);
            let first_kept = self
                .context
                .retention_policy
                .first_kept_month(&rules, self.moment.utc_day());
            if first < first_kept {
                due.push((track, first_kept));
            }
        }
        due
    }
}

/// Whether one of the days may have ended, in some zone, before they were declared.
fn may_have_ended_before(days_off: &DaysOff) -> bool {
    days_off.days.from.utc_start() < days_off.declared_at
}
