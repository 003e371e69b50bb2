//! A working copy of one user, which one command changes. Dropping a draft discards its changes.

use std::sync::Arc;

use daybit_shared::wire::UserId;
use daybit_shared::{
    Change, Day, Event, Month, Revision, RulesEngine, Settings, SettingsChange, Status, Stock,
    TrackId, User, ZoneLimit,
};

use super::command::{ActionReport, ActionRequest, ActionResult};
use super::orders::DayOrders;
use crate::groups::Memberships;
use crate::ledger::{EventId, RequestMetadata, UsedKey};
use crate::records::{Record, TokenCutOff, next_revision};
use crate::rules::{EngineInput, RulesSnapshot};
use crate::support::error::{Error, Result};
use crate::users::view::{OwnedEngine, UserView, expiry_event};

pub(super) struct Draft<'a> {
    snapshot: &'a RulesSnapshot,
    pub(super) user: &'a UserId,
    is_stored: bool,
    /// The revision that the record gets if anything is written.
    next_revision: Revision,
    pub(super) record: Record,
    /// The batch's stock, less what this draft has given.
    stock: Arc<Stock>,
    pub(super) events: Vec<Event>,
    /// Empty if nothing has changed.
    pub(super) written_tracks: Vec<TrackId>,
}

/// A day's status as an event records it. It is used to recover days that the retention limit
/// dropped under a wrong clock.
pub(super) struct LedgerDay {
    pub(super) track: TrackId,
    pub(super) day: Day,
    pub(super) status: Status,
}

impl<'a> Draft<'a> {
    /// The draft begins by writing off any expired points, so that nothing can spend them.
    pub(super) fn new(
        snapshot: &'a RulesSnapshot,
        user: &'a UserId,
        stored: Option<&Record>,
        stock: Arc<Stock>,
    ) -> Self {
        let record = stored.cloned().unwrap_or_default();
        let mut draft = Self {
            snapshot,
            user,
            is_stored: stored.is_some(),
            next_revision: next_revision(record.revision),
            record,
            stock,
            events: Vec::new(),
            written_tracks: Vec::new(),
        };
        draft.expire_points();
        draft
    }

    pub(super) fn engine_input(&self, record: &Record, track: TrackId) -> EngineInput<'a> {
        let mut input = self.snapshot.engine_input(self.user, record, track);
        input.prizes.stock = self.stock.clone();
        input
    }

    /// Copies the engine's user into the draft, and adds an event for each of its changes. `after`
    /// is the user as of today.
    pub(super) fn absorb(
        &mut self,
        engine: &RulesEngine<'_>,
        after: &RulesEngine<'_>,
        metadata: &RequestMetadata,
    ) {
        for change in engine.changes() {
            self.add_event(change, after, metadata);
        }
        self.set_user(engine.rules().track, engine.user().clone());
    }

    fn add_event(&mut self, change: &Change, after: &RulesEngine<'_>, metadata: &RequestMetadata) {
        let items = &change.amounts.items;
        if !items.is_empty() {
            let catalog = &self.snapshot.book.catalog;
            Arc::make_mut(&mut self.stock).count(&change.details, items, &change.codes, catalog);
        }
        let lots = &mut self.record.wallet.lots;
        let by_month = self
            .snapshot
            .expiry()
            .map(|expiry| expiry.apply(lots, change));
        let id = EventId::new(self.next_revision).to_string();
        self.events.push(Event {
            metadata: metadata.metadata_for(&change.details),
            points_by_month: by_month.unwrap_or_default(),
            ..Event::of_change(id, self.user, self.snapshot.moment.now, change, after)
        });
    }

    fn set_user(&mut self, track: TrackId, user: User) {
        self.record.set_user_in(track, user);
        self.record.revision = self.next_revision;
        self.written_tracks.push(track);
        self.is_stored = true;
    }

    /// Runs an action. For a repeat, it only starts the engine, to get the user's current state.
    pub(super) fn act(
        &mut self,
        request: &ActionRequest,
        first_use: Option<UsedKey>,
        orders: &DayOrders,
        memberships: &Memberships,
    ) -> Result<ActionResult> {
        let book = &self.snapshot.book;
        let rules = book.track(request.track);
        let rules = rules.ok_or_else(|| Error::UnknownTrack(request.track.to_string()))?;
        let engine_input = self.engine_input(&self.record, request.track);
        let mut report = ActionReport::Repeat {
            day: first_use.and_then(|key| key.day),
        };
        let mut owned = OwnedEngine::try_new(rules.clone(), |rules| {
            if first_use.is_some() {
                return Ok(engine_input.begin(rules, None));
            }
            let mut engine;
            let groups = memberships.groups_of(self.user);
            (engine, report) = request.run_rules(engine_input, rules, book, groups)?;
            engine.number_check_in(orders.last(engine.today(), rules.track));
            Ok::<_, Error>(engine)
        })?;
        let engine = owned.borrow_dependent();
        if engine.acted() {
            let old_settings = self.record.settings.clone();
            self.absorb(engine, engine, &request.metadata);
            if old_settings.clock(rules) != self.record.settings.clock(rules) {
                self.move_other_tracks(request.track, &old_settings)?;
            }
            // Opening balances, and points that an undo has moved, may belong to a month that is over.
            let expired = self.expire_points();
            owned.with_dependent_mut(|_, engine| engine.drop_expired_points(expired));
        }
        let record = self.is_stored.then_some(&self.record);
        let view = UserView::new(self.snapshot, self.user, record, owned);
        Ok(ActionResult {
            view,
            report,
            events: 0..0,
        })
    }

    /// Applies a new zone or day start to the user's other tracks, since it moves today in all of
    /// them.
    fn move_other_tracks(&mut self, written: TrackId, old_settings: &Settings) -> Result<()> {
        let new_settings = self.record.settings.clone();
        let change = SettingsChange {
            zone: new_settings.zone.clone(),
            day_start: new_settings.day_start,
            zone_limit: ZoneLimit::Waived,
            ..SettingsChange::default()
        };
        for track in self
            .record
            .track_ids()
            .into_iter()
            .filter(|track| *track != written)
        {
            let rules = self.snapshot.book.rules_or_defaults(track);
            let mut engine_input = self.engine_input(&self.record, track);
            engine_input.user.account.settings = old_settings.clone();
            let after = engine_input.change_settings(&rules, &change)?;
            for change in after
                .changes()
                .iter()
                .filter(|change| change.details.is_from_settling())
            {
                self.add_event(change, &after, &RequestMetadata::default());
            }
            let mut user = after.into_user();
            user.account.settings = new_settings.clone();
            self.set_user(track, user);
        }
        Ok(())
    }

    /// Makes the repairs that the rules engine does not make by itself: see `Command::Reconcile`.
    /// The engine applies days off to `acting_track` when the action runs, so they are left to it.
    pub(super) fn reconcile(&mut self, acting_track: Option<TrackId>, ledger: &[LedgerDay]) {
        for track in self.snapshot.tracks_ahead_of_clock(&self.record) {
            self.rewind(track, ledger);
        }
        for track in self
            .snapshot
            .tracks_behind_days_off(&self.record, acting_track)
        {
            self.apply_days_off(track);
        }
    }

    /// Writes off the points that have expired, and dates the rest. Returns how many had expired.
    fn expire_points(&mut self) -> i64 {
        let wallet = &mut self.record.wallet;
        let Some(expiry) = self.snapshot.expiry() else {
            return 0;
        };
        let live = expiry.live_points(wallet);
        wallet.lots = live.lots;
        if live.expired > 0 {
            wallet.points -= live.expired;
            let id = EventId::new(self.next_revision);
            let event = expiry_event(id, self.user, self.snapshot.moment, live.expired);
            self.events.push(event);
            self.mark_written();
        }
        live.expired
    }

    /// For a change that belongs to no track.
    fn mark_written(&mut self) {
        self.record.revision = self.next_revision;
        self.written_tracks.push(TrackId::DEFAULT);
    }

    /// Rewinds a track that a wrong clock left in the future.
    fn rewind(&mut self, track: TrackId, ledger: &[LedgerDay]) {
        let rules = self.snapshot.book.rules_or_defaults(track);
        let moment = self.snapshot.moment;
        let mut user = self.record.user_in(track);
        let this_month = user.wall_day(&rules, &moment).month();
        if !user.history.is_open(this_month) {
            let days = ledger.iter().filter(|logged| logged.track == track);
            user.history
                .reopen_from(this_month, days.map(|logged| (logged.day, logged.status)));
        }
        let engine = RulesEngine::rewind(user, &rules, &moment);
        self.absorb(&engine, &engine, &wrong_clock_note());
    }

    pub(super) fn apply_days_off(&mut self, track: TrackId) {
        let rules = self.snapshot.book.rules_or_defaults(track);
        let engine_input = self.engine_input(&self.record, track);
        let after = engine_input.clone().begin(&rules, None);
        self.absorb(
            &engine_input.up_to_days_off(&rules),
            &after,
            &RequestMetadata::default(),
        );
    }

    pub(super) fn store_freezes(&mut self, track: TrackId, through: Day) {
        let rules = self.snapshot.book.rules_or_defaults(track);
        let engine_input = self.engine_input(&self.record, track);
        let after = engine_input.clone().begin(&rules, None);
        // The user's zone may have changed since the caller found that this day had ended.
        if after.today() <= through {
            return;
        }
        let settled = engine_input.settle_before(&rules, through.plus(1));
        if !settled.changes().is_empty() {
            self.absorb(&settled, &after, &RequestMetadata::default());
        }
    }

    /// Stores the freezes and days off that are due, so that the ledger accounts for all balances.
    pub(super) fn settle_all_tracks(&mut self) {
        for track in self.record.track_ids() {
            let rules = self.snapshot.book.rules_or_defaults(track);
            let engine = self.engine_input(&self.record, track).begin(&rules, None);
            if !engine.changes().is_empty() {
                self.absorb(&engine, &engine, &RequestMetadata::default());
            }
        }
    }

    /// A ledger is read up to its user's revision, so that must not be below one that it takes in.
    pub(super) fn come_after(&mut self, revision: Revision) {
        self.next_revision = self.next_revision.max(next_revision(revision));
    }

    pub(super) fn clear_future_days(&mut self) {
        for track in self.record.track_ids() {
            let rules = self.snapshot.book.rules_or_defaults(track);
            let engine_input = self.engine_input(&self.record, track);
            let mut engine = engine_input.begin(&rules, None);
            engine.clear_future_days();
            if engine.acted() {
                self.absorb(&engine, &engine, &wrong_clock_note());
            }
        }
    }

    /// Drops the months that are past the retention limit, and returns how many. Each history's
    /// summary keeps their streaks and totals.
    pub(super) fn forget(&mut self) -> u64 {
        let mut months = 0;
        for (track, first_kept) in self.snapshot.tracks_to_forget(&self.record) {
            let rules = self.snapshot.book.rules_or_defaults(track);
            let engine_input = self.engine_input(&self.record, track);
            let after = engine_input.clone().begin(&rules, None);
            self.absorb(
                &engine_input.settle_before(&rules, first_kept.first_day()),
                &after,
                &RequestMetadata::default(),
            );

            let mut user = self.record.user_in(track);
            let is_dropped = |(month, _): &&(Month, _)| *month < first_kept;
            months += user.history.months().iter().filter(is_dropped).count() as u64;
            user.summarize_before(first_kept);
            self.set_user(track, user);
        }
        months
    }

    pub(super) fn end_tokens(&mut self, cut_off: TokenCutOff) {
        self.record.tokens_ended = Some(cut_off);
        self.mark_written();
    }

    pub(super) fn restore(&mut self, record: &Record) {
        self.record = Record {
            revision: self.next_revision,
            ..record.clone()
        };
        self.written_tracks = record.track_ids();
    }
}

fn wrong_clock_note() -> RequestMetadata {
    RequestMetadata {
        reason: Some("the server's clock was wrong".into()),
        ..RequestMetadata::default()
    }
}
