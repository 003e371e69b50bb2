//! Merges one user into another. Both change in one batch, so nothing can be lost in between.
//!
//! A guest brings only days and pauses, because anyone can be many guests. Any other user also
//! brings their balances, their codes and their ledger.

use daybit_shared::wire::UserId;
use daybit_shared::{Allowances, Refusal, Settings, SettingsChange, TrackId, ZoneLimit};

use super::batch::Batch;
use super::command::{Action, ActionRequest, Merged};
use super::draft::Draft;
use crate::db::Db;
use crate::groups::MembershipMove;
use crate::ledger::{LedgerMove, RequestMetadata};
use crate::records::Record;
use crate::rules::RulesSnapshot;
use crate::support::actor::Actor;
use crate::support::error::Result;
use crate::support::store_error::StoreError;

/// The user who is moved.
struct Source<'a> {
    user: &'a UserId,
    record: Record,
    metadata: RequestMetadata,
}

impl Batch<'_> {
    /// If `from` is not stored, only their places in groups move.
    pub(super) fn merge(
        &mut self,
        db: &mut Db<'_>,
        from: &UserId,
        into: &UserId,
        by: Actor,
    ) -> Result<Merged> {
        if from == into || !self.users.contains_key(from) {
            self.move_memberships(from, into);
            return Ok(Merged {
                days: 0,
                erased_at: None,
            });
        }
        // A restored ledger is stored later in the batch than this one would move.
        if self.restores.iter().any(|(restored, _)| restored == from) {
            return Err(StoreError::Restoring.into());
        }
        if !from.is_guest() {
            self.maintain(db, from, |draft| draft.settle_all_tracks())?;
        }
        let source = Source {
            user: from,
            record: self.draft(from, None)?.record,
            metadata: RequestMetadata {
                source: from.is_guest().then(|| "guest".into()),
                ..RequestMetadata::by(by)
            },
        };
        let mut draft = self.draft(into, None)?;
        draft.come_after(source.record.revision);
        self.merge_settings(&mut draft, &source)?;
        let days = merge_tracks(self.snapshot, &mut draft, &source);
        merge_wallets(self.snapshot, &mut draft, &source)?;

        self.accept(db, into, draft, None);
        if !from.is_guest() {
            self.move_ledger(from, into);
        }
        self.move_memberships(from, into);
        let erased_at = self.erase(from, by, None);
        if let Some(erasure) = self.erasures.last_mut() {
            erasure.has_handed_over = !from.is_guest();
        }
        Ok(Merged { days, erased_at })
    }

    fn merge_settings(&self, draft: &mut Draft<'_>, source: &Source<'_>) -> Result<()> {
        let theirs = &source.record.settings;
        let user_zones = self.snapshot.book.default_track().user_zones;
        let mut change = settings_to_bring(theirs, &draft.record.settings, user_zones);
        if !source.user.is_guest() {
            let own = &mut draft.record.settings;
            own.boost = own.boost.or(theirs.boost);
            change.name = own.name.is_none().then(|| theirs.name.clone());
        }
        let action = Action::ChangeSettings(change);
        let request = ActionRequest::new(TrackId::DEFAULT, action, source.metadata.clone());
        draft
            .act(&request, None, &self.orders, &self.memberships)
            .map(drop)
    }

    fn move_memberships(&mut self, from: &UserId, into: &UserId) {
        if from != into {
            self.membership_moves.push(MembershipMove {
                from: from.clone(),
                into: into.clone(),
            });
        }
    }

    /// The batch's own events of `from` move at once, and the stored ones when the batch is stored.
    fn move_ledger(&mut self, from: &UserId, into: &UserId) {
        let from_number = self.users[from].number;
        let into_number = self.users[into].number;
        for (number, event) in &mut self.events {
            if *number == from_number {
                *number = into_number;
                event.user = into.clone();
            }
        }
        self.ledger_moves.push(LedgerMove {
            from: from.clone(),
            from_number,
            into: into.clone(),
            into_number,
            at: self.snapshot.moment.now.into(),
        });
    }
}

/// Returns how many checked days were added.
fn merge_tracks(snapshot: &RulesSnapshot, draft: &mut Draft<'_>, source: &Source<'_>) -> u32 {
    // A guest's make-ups, repairs and pauses must not mend an account.
    let guests_allowances = if draft.record.has_days() {
        Allowances::OwnOnly
    } else {
        Allowances::Both
    };
    let mut tracks = [draft.record.track_ids(), source.record.track_ids()].concat();
    tracks.sort_unstable();
    tracks.dedup();

    let mut days = 0;
    for track in tracks {
        let rules = snapshot.book.rules_or_defaults(track);
        let begin = |record| draft.engine_input(record, track).begin(&rules, None);
        let theirs = begin(&source.record);
        let mut engine = begin(&draft.record);
        engine.advance_to(theirs.today());
        if source.record.tracks.get(&track).is_some() {
            days += if source.user.is_guest() {
                engine.merge_guest(&theirs, guests_allowances)
            } else {
                engine.merge_with_ledger(&theirs)
            };
        }
        if engine.acted() {
            draft.absorb(&engine, &engine, &source.metadata);
        }
    }
    days
}

/// It also adds the event `user.merged`.
fn merge_wallets(
    snapshot: &RulesSnapshot,
    draft: &mut Draft<'_>,
    source: &Source<'_>,
) -> Result<()> {
    let track = TrackId::DEFAULT;
    let rules = snapshot.book.rules_or_defaults(track);
    let mut engine = draft.engine_input(&draft.record, track).begin(&rules, None);
    if !source.user.is_guest() {
        engine.merge_wallet(&source.record.user_in(track).account);
        draft.record.wallet.lots.include(&source.record.wallet.lots);
    }
    engine.note_merged(source.user);
    draft.absorb(&engine, &engine, &source.metadata);

    let balances_in = |track| draft.record.user_in(track).account.balances;
    let mut balances = draft.record.track_ids().into_iter().map(balances_in);
    if !balances.all(|balances| balances.is_plausible()) {
        return Err(Refusal::BalanceTooLarge.into());
    }
    Ok(())
}

/// Takes their settings where this user has chosen none. Someone who is hidden from the boards
/// stays hidden.
fn settings_to_bring(theirs: &Settings, own: &Settings, user_zones: bool) -> SettingsChange {
    let mut change = SettingsChange {
        hidden_from_boards: theirs.hidden_from_boards.then_some(true),
        zone_limit: ZoneLimit::Waived,
        ..SettingsChange::default()
    };
    if user_zones && own.zone.is_none() {
        change.zone.clone_from(&theirs.zone);
    }
    if user_zones && own.day_start.is_none() {
        change.day_start = theirs.day_start;
    }
    if own.remind_at.is_none() {
        change.remind_at = Some(theirs.remind_at);
    }
    change
}
