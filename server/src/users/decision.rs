//! What a transaction can decide, and the commit that carries each out.

use std::{mem, sync::Arc};

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Revision, TrackId};

use super::{Update, Users};
use crate::actor::Actor;
use crate::notices::Lookback;
use crate::store::redis::{Commit, Step, Write};
use crate::store::{
    Cause, Effect, EventId, Incarnation, Lineage, OutboxEntry, Parent, Record, RetiredId, Snapshot,
    Version, next_revision,
};

pub(crate) enum Decision {
    /// Nothing is stored.
    Leave,
    Update(Box<Update>),
    PutBack(Box<PutBack>),
    Erase(Erasure),
}

/// SQL's copy of a user, in place of whatever Redis has.
pub(crate) struct PutBack {
    pub(super) record: Record,
    /// The row's last commit, which this one follows in SQL's eyes.
    pub(super) parent: Option<Parent>,
    pub(super) steps: Vec<Step>,
}

pub(crate) struct Erasure {
    pub(super) actor: Actor,
    pub(super) incarnation: Incarnation,
    pub(super) last_revision: Revision,
    /// Clears every bitmap that could hold the user.
    pub(super) steps: Vec<Step>,
}

impl Decision {
    /// What is stored once it has been carried out on this snapshot.
    pub(super) fn into_record(self, snapshot: Arc<Snapshot>) -> Option<Record> {
        match self {
            Self::Leave => Arc::unwrap_or_clone(snapshot).into_stored_record(),
            Self::Update(update) => Some(update.record),
            Self::PutBack(put_back) => Some(put_back.record),
            Self::Erase(_) => None,
        }
    }
}

impl Users {
    /// Takes all but its record out of the decision.
    pub(super) fn commit_of<'d>(
        &self,
        user: &UserId,
        snapshot: &Snapshot,
        decision: &'d mut Decision,
    ) -> Option<Commit<'d>> {
        match decision {
            Decision::Leave => None,
            Decision::Update(update) => Some(self.commit_of_update(user, snapshot, update)),
            Decision::PutBack(put_back) => Some(self.commit_of_put_back(user, snapshot, put_back)),
            Decision::Erase(erasure) => Some(self.commit_of_erasure(user, snapshot, erasure)),
        }
    }

    fn commit_of_update<'d>(
        &self,
        user: &UserId,
        snapshot: &Snapshot,
        update: &'d mut Update,
    ) -> Commit<'d> {
        let written = update.record.track;
        update.record.note_earliest_month();
        update.record.focus(TrackId::DEFAULT);
        let old = &snapshot.record;
        let mut steps = mem::take(&mut update.extra_steps);
        let reopened = |track| update.reopened.as_ref().filter(|_| track == written);
        steps.extend(self.bitmap_steps(old, &update.record, reopened));
        // Only an operator's restore brings an erased guest back.
        if !snapshot.is_stored() && update.cause == Cause::Ordinary {
            steps.extend(RetiredId::of(user).map(Step::RefuseIfRetired));
        }
        let new = &update.record;
        // A new zone moves the end of each value, and SQL may have lost those of a restored user.
        let are_all_new = update.cause != Cause::Ordinary
            || new.user.account.settings != old.user.account.settings;
        let has_changed = |track| {
            are_all_new || track == written || new.others.get(&track) != old.others.get(&track)
        };
        let lookback = Lookback::after(snapshot, &new.user.account.settings);
        let effect = Effect::Updated {
            standing: self.standing_with(new, lookback, has_changed),
            events: mem::take(&mut update.events),
            cause: mem::take(&mut update.cause),
        };
        let (write, entry) = storing(user, &update.record, snapshot.as_parent(), effect);
        Commit {
            read: snapshot.head,
            write,
            entry,
            steps,
        }
    }

    fn commit_of_put_back<'d>(
        &self,
        user: &UserId,
        snapshot: &Snapshot,
        put_back: &'d mut PutBack,
    ) -> Commit<'d> {
        let effect = Effect::Updated {
            standing: self.standing(&put_back.record),
            events: Vec::new(),
            cause: Cause::Ordinary,
        };
        let steps = mem::take(&mut put_back.steps);
        let (write, entry) = storing(user, &put_back.record, put_back.parent, effect);
        Commit {
            read: snapshot.head,
            write,
            entry,
            steps,
        }
    }

    fn commit_of_erasure(
        &self,
        user: &UserId,
        snapshot: &Snapshot,
        erasure: &mut Erasure,
    ) -> Commit<'static> {
        let revision = next_revision(erasure.last_revision);
        let id = EventId::new(revision).to_string();
        let event = Event {
            api_key: erasure.actor.key_name(),
            ..Event::erasure(id, user, self.clock.moment().now)
        };
        let entry = OutboxEntry {
            user: user.clone(),
            incarnation: erasure.incarnation,
            revision,
            lineage: None,
            effect: Effect::Erased { event },
        };
        let mut steps = mem::take(&mut erasure.steps);
        steps.extend(RetiredId::of(user).map(Step::Retire));
        Commit {
            read: snapshot.head,
            write: Write::Delete,
            entry,
            steps,
        }
    }
}

/// The record under a new version, and the entry that tells SQL of it.
fn storing<'r>(
    user: &UserId,
    record: &'r Record,
    parent: Option<Parent>,
    effect: Effect,
) -> (Write<'r>, OutboxEntry) {
    let version = Version::random();
    let entry = OutboxEntry {
        user: user.clone(),
        incarnation: record.incarnation,
        revision: record.revision,
        lineage: Some(Lineage { version, parent }),
        effect,
    };
    (Write::Store(version, record), entry)
}
