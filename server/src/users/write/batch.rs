//! Loads the users of one batch, and decides each of its commands in order.

use std::collections::{HashMap, HashSet};

use daybit_shared::wire::UserId;
use daybit_shared::{Event, Revision, TrackId};

use super::audiences::load_memberships;
use super::command::{
    Action, ActionRequest, ActionResult, Command, CommandResult, Mode, RestoredUser,
};
use super::draft::{Draft, LedgerDay};
use super::orders::DayOrders;
use super::restore::complete_uploads;
use crate::db::{Db, UserNumber};
use crate::groups::{MembershipMove, Memberships};
use crate::ledger::{
    Digest, LedgerMove, LedgerReader, RequestKey, UsedKey, is_key_live, load_used_keys,
};
use crate::notices::{Timer, timers_after_write};
use crate::records::{
    ChangedDays, CutOffs, DirectoryColumns, IdDigest, Record, load_cut_offs, load_users,
};
use crate::rules::RulesSnapshot;
use crate::shop::Inventory;
use crate::support::actor::Actor;
use crate::support::error::{Error, Result};
use crate::support::store_error::{StoreError, StoreResult};
use crate::users::listing::{listing, listing_of};

pub(super) struct Batch<'a> {
    pub(super) snapshot: &'a RulesSnapshot,
    /// The batch's users who exist, as the commands so far have left them.
    pub(super) users: HashMap<UserId, BatchUser>,
    /// Those of the users who are not stored, or who are to be cut off again.
    pub(super) cut_offs: CutOffs,
    pub(super) new_cut_offs: CutOffs,
    /// The ids of the uploads that have all their parts.
    pub(super) complete_uploads: HashSet<String>,
    keys: HashMap<Digest, UsedKey>,
    pub(super) inventory: Inventory<'a>,
    pub(super) orders: DayOrders,
    /// Only those on which a command depends.
    pub(super) memberships: Memberships,
    /// The new events in order, each with the number of the user whose ledger it belongs to.
    pub(super) events: Vec<(UserNumber, Event)>,
    pub(super) erasures: Vec<Erasure>,
    pub(super) ledger_moves: Vec<LedgerMove>,
    pub(super) membership_moves: Vec<MembershipMove>,
    pub(super) restores: Vec<(UserId, Box<RestoredUser>)>,
}

pub(super) struct BatchUser {
    pub(super) number: UserNumber,
    pub(super) record: StoreResult<Record>,
    pub(super) is_restoring: bool,
    ledger_days: Vec<LedgerDay>,
    /// `None` until a command has changed the user.
    pub(super) change: Option<PendingWrite>,
}

pub(super) struct PendingWrite {
    pub(super) days: Vec<ChangedDays>,
    pub(super) timers: Vec<Timer>,
    pub(super) listing: DirectoryColumns,
}

pub(super) struct Erasure {
    pub(super) user: UserId,
    /// `None` if the user was not stored.
    pub(super) entry: Option<BatchUser>,
    pub(super) by: Actor,
    /// Whether another user has taken their balances, which are then not written off.
    pub(super) has_handed_over: bool,
}

impl<'a> Batch<'a> {
    pub(super) async fn load(
        db: &mut Db<'_>,
        snapshot: &'a RulesSnapshot,
        commands: &[(UserId, Command)],
    ) -> StoreResult<Self> {
        let mut users = HashMap::with_capacity(commands.len());
        let mut ids = Vec::from_iter(commands.iter().map(|(user, _)| user));
        ids.extend(
            commands
                .iter()
                .filter_map(|(_, command)| command.other_user()),
        );
        for row in load_users(db, &ids).await? {
            let mut entry = BatchUser::new(row.number, row.record());
            entry.is_restoring = row.is_restoring;
            if let Ok(record) = &entry.record
                && snapshot.current_month_was_dropped(record)
            {
                match days_in_ledger(db, row.number, record).await {
                    Err(error) if error.is_unreadable_data() => entry.record = Err(error),
                    days => entry.ledger_days = days?,
                }
            }
            users.insert(row.user, entry);
        }

        let mut digests = Vec::new();
        let mut key_names = Vec::new();
        for (user, command) in commands {
            digests.extend(command.other_user().map(IdDigest::of));
            match (users.get(user), command) {
                (None, _)
                | (_, Command::Erase { .. } | Command::EndTokens { .. } | Command::Merge { .. }) => {
                    digests.push(IdDigest::of(user));
                }
                (Some(entry), Command::Act(ActionRequest { key: Some(key), .. })) => {
                    key_names.push(key.name(entry.number));
                }
                _ => {}
            }
        }
        let keys = load_used_keys(db, &key_names).await?;
        Ok(Self {
            snapshot,
            users,
            cut_offs: load_cut_offs(db, &digests).await?,
            new_cut_offs: CutOffs::new(),
            complete_uploads: complete_uploads(db, commands).await?,
            keys: keys.into_iter().map(|key| (key.name, key)).collect(),
            inventory: Inventory::load(db, &snapshot.book.catalog).await?,
            orders: DayOrders::load(db)?,
            memberships: load_memberships(db, &snapshot.book, commands).await?,
            events: Vec::with_capacity(commands.len()),
            erasures: Vec::new(),
            ledger_moves: Vec::new(),
            membership_moves: Vec::new(),
            restores: Vec::new(),
        })
    }

    /// Applies one command in memory. A command that fails changes nothing. `db` is used only to
    /// assign numbers to new users.
    pub(super) fn decide(
        &mut self,
        db: &mut Db<'_>,
        user: &UserId,
        command: Command,
    ) -> Result<CommandResult> {
        match command {
            Command::Act(request) => Ok(CommandResult::Acted(self.act(db, user, &request)?.into())),
            Command::Erase { by, first_made_at } => {
                Ok(CommandResult::CutOff(self.erase(user, by, first_made_at)))
            }
            Command::EndTokens { first_made_at } => self.end_tokens(db, user, first_made_at),
            Command::Merge { into, by } => {
                self.merge(db, user, &into, by).map(CommandResult::Merged)
            }
            Command::Restore(restored) => {
                Ok(CommandResult::Restored(self.restore(db, user, restored)?))
            }
            Command::Reconcile => self.maintain(db, user, |_| {}),
            Command::ApplyDaysOff(track) => {
                self.maintain(db, user, |draft| draft.apply_days_off(track))
            }
            Command::StoreFreezes { track, through } => {
                self.maintain(db, user, |draft| draft.store_freezes(track, through))
            }
            Command::ClearFutureDays => self.maintain(db, user, |draft| draft.clear_future_days()),
            Command::Forget => {
                let mut months = 0;
                self.maintain(db, user, |draft| months = draft.forget())?;
                Ok(CommandResult::MonthsForgotten(months))
            }
        }
    }

    /// Applies a change that no user asked for. A user who has been erased meanwhile is skipped.
    pub(super) fn maintain(
        &mut self,
        db: &mut Db<'_>,
        user: &UserId,
        work: impl FnOnce(&mut Draft<'_>),
    ) -> Result<CommandResult> {
        if self.users.contains_key(user) {
            let mut draft = self.draft(user, None)?;
            work(&mut draft);
            if !draft.written_tracks.is_empty() {
                self.accept(db, user, draft, None);
            }
        }
        Ok(CommandResult::Done)
    }

    /// Starts a draft of the user, and reconciles it with the clock and the days off.
    pub(super) fn draft<'u>(
        &self,
        user: &'u UserId,
        acting_track: Option<TrackId>,
    ) -> Result<Draft<'u>>
    where
        'a: 'u,
    {
        let Some(entry) = self.users.get(user) else {
            let mut draft = Draft::new(self.snapshot, user, None, self.inventory.stock());
            draft.record.tokens_ended = self.cut_off(user).map(|cut_off| cut_off.tokens);
            return Ok(draft);
        };
        if entry.is_restoring {
            return Err(StoreError::Restoring.into());
        }
        let record = entry.record.as_ref().map_err(Clone::clone)?;
        let mut draft = Draft::new(self.snapshot, user, Some(record), self.inventory.stock());
        draft.reconcile(acting_track, &entry.ledger_days);
        Ok(draft)
    }

    fn act(
        &mut self,
        db: &mut Db<'_>,
        user: &UserId,
        request: &ActionRequest,
    ) -> Result<ActionResult> {
        let actor = request.metadata.actor;
        let mut draft = self.draft(user, Some(request.track))?;
        if let Action::Undo { as_of, .. } = request.action
            && self.revision_of(user) != Some(as_of)
        {
            return Err(Error::UserChanged);
        }
        // The request's token was checked when it arrived, but may have been ended since.
        if let Some(ended) = draft.record.tokens_ended {
            ended.admit(actor)?;
        }
        let first_use = request.key.as_ref().map(|key| self.first_use(user, key));
        let first_use = first_use.transpose()?.flatten();
        let mut result = draft.act(request, first_use, &self.orders, &self.memberships)?;
        if request.mode == Mode::DryRun || draft.written_tracks.is_empty() {
            return Ok(result);
        }
        if !self.users.contains_key(user)
            && let Some(cut_off) = self.cut_off(user)
        {
            cut_off.admit(user, actor)?;
        }
        if let Some(ended) = draft.record.tokens_ended
            && let Some(tokens) = ended.after_write_by(actor)
        {
            self.set_token_cut_off(&mut draft, tokens);
        }

        let moment = self.snapshot.moment;
        let in_default = request.track.is_default().then(|| result.view.engine());
        let listing = in_default.map(|engine| listing(engine, moment));
        let first_event = self.events.len();
        let number = self.accept(db, user, draft, listing).number;
        result.events = first_event..self.events.len();
        if let Some(key) = request
            .key
            .as_ref()
            .filter(|_| result.view.engine().acted())
        {
            let used = key.used_by(number, moment.now.into(), result.report.day());
            self.keys.insert(used.name, used);
        }
        Ok(result)
    }

    fn revision_of(&self, user: &UserId) -> Option<Revision> {
        Some(self.users.get(user)?.record.as_ref().ok()?.revision)
    }

    /// The key as the same request has used it before, if it has.
    fn first_use(&self, user: &UserId, key: &RequestKey) -> Result<Option<UsedKey>> {
        let name = self.users.get(user).map(|entry| key.name(entry.number));
        let used = name.and_then(|name| self.keys.get(&name));
        match used.filter(|used| is_key_live(used, self.snapshot)) {
            Some(used) if used.fingerprint == key.fingerprint => Ok(Some(*used)),
            Some(_) => Err(Error::IdempotencyConflict),
            None => Ok(None),
        }
    }

    /// Replaces the batch's copy of the user with the draft. If `listing` is `None`, it is
    /// computed.
    pub(super) fn accept(
        &mut self,
        db: &mut Db<'_>,
        user: &UserId,
        draft: Draft<'_>,
        listing: Option<DirectoryColumns>,
    ) -> &mut BatchUser {
        let listing = listing.unwrap_or_else(|| listing_of(self.snapshot, &draft.record));
        let old = self
            .users
            .get(user)
            .and_then(|entry| entry.record.as_ref().ok());
        self.orders.note(old, &draft.record);
        let mut days = ChangedDays::between(old.unwrap_or(&Record::default()), &draft.record);
        let mut timers =
            timers_after_write(self.snapshot, old, &draft.record, &draft.written_tracks);

        let new_entry = || BatchUser::new(db.take_user_number(), Ok(Record::default()));
        let entry = self.users.entry(user.clone()).or_insert_with(new_entry);
        entry.record = Ok(draft.record);
        for event in draft.events {
            self.inventory.count(&event);
            self.events.push((entry.number, event));
        }
        if let Some(earlier) = entry.change.take() {
            days.splice(..0, earlier.days);
            timers.splice(..0, earlier.timers);
        }
        entry.change = Some(PendingWrite {
            days,
            timers,
            listing,
        });
        entry
    }
}

impl BatchUser {
    fn new(number: UserNumber, record: StoreResult<Record>) -> Self {
        Self {
            number,
            record,
            is_restoring: false,
            ledger_days: Vec::new(),
            change: None,
        }
    }
}

/// Returns the day statuses that the user's remaining events record, oldest first.
async fn days_in_ledger(
    db: &mut Db<'_>,
    user: UserNumber,
    record: &Record,
) -> StoreResult<Vec<LedgerDay>> {
    let mut days = Vec::new();
    let mut ledger = LedgerReader::new(user, record.revision);
    while !ledger.is_finished() {
        for event in ledger.next_part(db).await? {
            let track = event.track.unwrap_or_default();
            for (day, status) in event.details().statuses() {
                days.push(LedgerDay { track, day, status });
            }
        }
    }
    Ok(days)
}
