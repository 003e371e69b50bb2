//! Merges a guest into the account that they sign in to. Both change in one batch, so no day can be
//! lost in between.

use daybit_shared::wire::UserId;
use daybit_shared::{Allowances, Settings, SettingsChange, TrackId, ZoneLimit};

use super::batch::Batch;
use super::command::{Action, ActionRequest, CommandResult, Merged};
use super::draft::Draft;
use crate::db::Db;
use crate::ledger::RequestMetadata;
use crate::records::Record;
use crate::rules::RulesSnapshot;
use crate::support::actor::Actor;
use crate::support::error::Result;

impl Batch<'_> {
    /// A guest who is gone already changes nothing.
    pub(super) fn merge_guest(
        &mut self,
        db: &mut Db<'_>,
        guest: &UserId,
        account: &UserId,
    ) -> Result<CommandResult> {
        if guest == account || !self.users.contains_key(guest) {
            return Ok(CommandResult::Merged(Merged {
                days: 0,
                erased_at: None,
            }));
        }
        let guest_record = self.draft(guest, None)?.record;
        let mut draft = self.draft(account, None)?;
        // Anyone can be many guests, each with make-ups and pauses that must not mend an account.
        let allowances = if draft.record.has_days() {
            Allowances::OwnOnly
        } else {
            Allowances::Both
        };

        let user_zones = self.snapshot.book.default_track().user_zones;
        let change = settings_to_bring(&guest_record.settings, &draft.record.settings, user_zones);
        draft.act(
            &ActionRequest::new(TrackId::DEFAULT, Action::ChangeSettings(change), metadata()),
            None,
            &self.orders,
        )?;
        let days = merge_tracks(self.snapshot, &mut draft, &guest_record, allowances);

        self.accept(db, account, draft, None);
        let erased_at = self.erase(guest, Actor::Server, None);
        Ok(CommandResult::Merged(Merged { days, erased_at }))
    }
}

/// Returns how many checked days were added.
fn merge_tracks(
    snapshot: &RulesSnapshot,
    draft: &mut Draft<'_>,
    from: &Record,
    allowances: Allowances,
) -> u32 {
    let mut tracks = [draft.record.track_ids(), from.track_ids()].concat();
    tracks.sort_unstable();
    tracks.dedup();

    let mut days = 0;
    for track in tracks {
        let rules = snapshot.book.rules_or_defaults(track);
        let begin = |record| draft.engine_input(record, track).begin(&rules, None);
        let theirs = begin(from);
        let mut engine = begin(&draft.record);
        engine.advance_to(theirs.today());
        if from.tracks.get(&track).is_some() {
            days += engine.merge(&theirs, allowances);
        }
        if engine.acted() {
            draft.absorb(&engine, &engine, &metadata());
        }
    }
    days
}

/// Takes the guest's settings where the account has chosen none. A guest who is hidden from the
/// boards stays hidden.
fn settings_to_bring(guest: &Settings, account: &Settings, user_zones: bool) -> SettingsChange {
    let mut change = SettingsChange {
        hidden_from_boards: guest.hidden_from_boards.then_some(true),
        zone_limit: ZoneLimit::Waived,
        ..SettingsChange::default()
    };
    if user_zones && account.zone.is_none() {
        change.zone.clone_from(&guest.zone);
    }
    if user_zones && account.day_start.is_none() {
        change.day_start = guest.day_start;
    }
    if account.remind_at.is_none() {
        change.remind_at = Some(guest.remind_at);
    }
    change
}

fn metadata() -> RequestMetadata {
    RequestMetadata {
        source: Some("guest".into()),
        ..RequestMetadata::default()
    }
}
