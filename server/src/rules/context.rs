//! The rules and the clock by which users are read and written, and the checks that find records
//! which need repair.

use std::sync::{Arc, LazyLock};

use daybit_shared::wire::UserId;
use daybit_shared::{
    Day, DaysOff, HistoryStart, Month, Rules, RulesEngine, Stock, TrackId, WallClock,
};

use super::RuleStore;
use super::book::Rulebook;
use super::engine_input::{EngineInput, PrizeInput};
use super::expiry_now::ExpiryNow;
use crate::clock::Clock;
use crate::records::{Record, RetentionPolicy};
use crate::zones::Moment;

/// The stock for a read, which never gives anything limited: see `tracks_behind_days_off`.
static NOTHING_GIVEN: LazyLock<Arc<Stock>> = LazyLock::new(Arc::default);

/// All that the rules need to run on any user: the time, and the rules in force.
pub(crate) struct Context {
    pub(crate) clock: Arc<Clock>,
    pub(crate) rules: Arc<RuleStore>,
    pub(crate) retention_policy: RetentionPolicy,
}

/// A snapshot of the rules and the time, so that one read or one batch uses the same throughout.
pub(crate) struct RulesSnapshot {
    pub(crate) context: Arc<Context>,
    pub(crate) book: Arc<Rulebook>,
    pub(crate) moment: Moment,
    /// The month by which points expire, if they ever have. A jump of the clock does not move it until that
    /// is trusted, because nothing brings expired points back.
    expiry_month: Option<Month>,
}

impl Context {
    pub(crate) fn book(&self) -> Arc<Rulebook> {
        self.rules.book()
    }

    pub(crate) fn default_rules(&self) -> Arc<Rules> {
        self.book().default_track().clone()
    }

    /// Returns today for users who have no zone.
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

    /// The first day that statistics and boards may be asked for. Forgotten days have neither.
    pub(crate) fn first_day_of_figures(&self) -> Day {
        let days = self.retention_policy.figure_days;
        let configured = self.default_today().plus(-i64::from(days));
        configured.max(self.first_kept_month().first_day())
    }

    /// The first day for which they are kept, which leaves a margin.
    pub(crate) fn first_counted_day(&self, moment: Moment) -> Day {
        self.retention_policy
            .first_counted_day(&self.default_rules(), moment.utc_day())
    }

    pub(crate) fn snapshot(self: &Arc<Self>) -> RulesSnapshot {
        let book = self.rules.book();
        let moment = self.clock.moment();
        let trusted_day = || {
            book.default_clock
                .day_at(self.clock.trusted_time_at(moment))
        };
        RulesSnapshot {
            context: self.clone(),
            expiry_month: book.expiry.has_been_on().then(|| trusted_day().month()),
            book,
            moment,
        }
    }
}

impl RulesSnapshot {
    /// `None` unless points expire, or once did.
    pub(crate) fn expiry(&self) -> Option<ExpiryNow<'_>> {
        Some(ExpiryNow {
            expiry: &self.book.expiry,
            month: self.expiry_month?,
        })
    }

    /// The points that the record still has, although they have expired.
    pub(crate) fn expired_points(&self, record: &Record) -> i64 {
        self.expiry()
            .map_or(0, |expiry| expiry.live_points(&record.wallet).expired)
    }

    pub(crate) fn engine_input<'a>(
        &'a self,
        user: &'a UserId,
        record: &Record,
        track: TrackId,
    ) -> EngineInput<'a> {
        let mut stored = record.user_in(track);
        stored.account.balances.points -= self.expired_points(record);
        EngineInput {
            user: stored,
            moment: self.moment,
            prizes: PrizeInput {
                catalog: &self.book.catalog,
                dice: self.book.dice_key.dice_of(user),
                is_guest: user.is_guest(),
                stock: NOTHING_GIVEN.clone(),
            },
        }
    }

    /// Starts a rules engine for the default track, and for each of the user's other tracks that
    /// has rules.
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

    /// Starts a rules engine that takes the least amount of any random prize. Returns `None` if
    /// there is no such track.
    pub(crate) fn engine(&self, record: &Record, track: TrackId) -> Option<RulesEngine<'_>> {
        let rules = self.book.track(track)?;
        Some(RulesEngine::begin(
            record.user_in(track),
            rules,
            &self.moment,
            None,
        ))
    }

    /// Returns the tracks that a wrong clock left in the future. It returns none while this
    /// server's own clock has jumped back.
    pub(crate) fn tracks_ahead_of_clock(&self, record: &Record) -> Vec<TrackId> {
        let utc_day = self.moment.utc_day();
        let rules = self.book.default_track();
        let mut ahead = Vec::new();
        for (&track, track_record) in record.tracks.iter() {
            let is_plainly_in_time = track_record.last_today <= utc_day.plus(1)
                && track_record.history.is_open(utc_day.plus(-2).month());
            if !is_plainly_in_time && record.user_in(track).is_ahead_of(rules, &self.moment) {
                ahead.push(track);
            }
        }
        ahead.retain(|_| !self.context.clock.is_behind(self.moment));
        ahead
    }

    /// Whether the retention limit, under a wrong clock, has dropped the current month.
    pub(crate) fn current_month_was_dropped(&self, record: &Record) -> bool {
        let earliest = self.moment.utc_day().plus(-2).month();
        record
            .tracks
            .values()
            .any(|track_record| !track_record.history.is_open(earliest))
    }

    /// Returns the marked days of a track that are more than three days ahead.
    pub(crate) fn future_days(&self, record: &Record, track: TrackId) -> Vec<Day> {
        if self.context.clock.is_behind(self.moment) {
            return Vec::new();
        }
        record
            .user_in(track)
            .future_days(self.book.default_track(), &self.moment)
    }

    /// Returns the tracks whose past is changed by days off that they have not applied yet.
    /// Applying those can pay into the shared wallet. `acting_track` is left out, because the rules
    /// engine applies its days off when the action runs.
    ///
    /// Only a write can tell what is in stock, and date the points that it pays. So where either
    /// matters, no days off are left for a read to apply.
    pub(crate) fn tracks_behind_days_off(
        &self,
        record: &Record,
        acting_track: Option<TrackId>,
    ) -> Vec<TrackId> {
        let mut behind = Vec::new();
        for (&track, track_record) in record.tracks.iter() {
            let must_be_stored = |days_off: &DaysOff| {
                let changes_past = Some(track) != acting_track && may_have_ended_before(days_off);
                changes_past || self.book.catalog.has_limited_items() || self.book.expiry.is_on()
            };
            if track_record.history.has_days()
                && let Some(rules) = self.book.track(track)
                && rules
                    .days_off_after(track_record.days_off_seen)
                    .any(must_be_stored)
            {
                behind.push(track);
            }
        }
        behind
    }

    /// Returns each track that has months past the retention limit, with the first month that it
    /// keeps.
    pub(crate) fn tracks_to_forget(&self, record: &Record) -> Vec<(TrackId, Month)> {
        let mut due = Vec::new();
        for (&track, track_record) in record.tracks.iter() {
            let (HistoryStart::In(first) | HistoryStart::Forgotten { until: first }) =
                track_record.history_start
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
