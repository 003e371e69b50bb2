//! The commands that the writer takes, and their results.

use std::ops::Range;

use daybit_shared::wire::{self, Boost, Membership, UserId};
use daybit_shared::{
    Amounts, Correction, Day, DayRange, DaysToImport, Event, ImportToUndo, Imported, ItemCode,
    Offer, OfferId, Outcome, PausedBy, PreferencesChange, Price, Revision, Reward, SettingsChange,
    TrackId, UndoTrail,
};

use crate::db::UserNumber;
use crate::ledger::{RequestKey, RequestMetadata};
use crate::records::Record;
use crate::support::actor::Actor;
use crate::support::real_time::RealTime;
use crate::users::view::UserView;

/// A change to one user.
#[expect(
    clippy::large_enum_variant,
    reason = "nearly every command is an `Act`"
)]
pub(crate) enum Command {
    Act(ActionRequest),
    Erase {
        by: Actor,
        /// The time of the original, if this repeats an erasure that the database has lost.
        first_made_at: Option<RealTime>,
    },
    /// Ends the tokens that the user has been given so far. It does not create the user.
    EndTokens {
        first_made_at: Option<RealTime>,
    },
    /// Moves this user into another, and erases them. A guest brings only their days and pauses.
    Merge {
        into: UserId,
        by: Actor,
    },
    /// Adds a user from an export. It never overwrites an existing user.
    Restore(Box<RestoredUser>),
    /// Does only the repairs that precede every action. It writes off expired points, rewinds tracks
    /// that a wrong clock left in the future, and applies days off that change the past.
    Reconcile,
    /// Applies all days off to one track, and has its leaderboard values recomputed.
    ApplyDaysOff(TrackId),
    /// Spends the freezes that are due up to and including `through`, a day that has ended.
    StoreFreezes {
        track: TrackId,
        through: Day,
    },
    /// In each track, corrects every marked day after today to missed.
    ClearFutureDays,
    /// Drops the months that are past the retention limit.
    Forget,
}

/// One action for the rules engine to take in one track.
pub(crate) struct ActionRequest {
    pub(crate) track: TrackId,
    pub(crate) action: Action,
    /// Applies only to a user who has no zone yet.
    pub(crate) zone_hint: Option<&'static str>,
    pub(crate) metadata: RequestMetadata,
    /// With a key, the action is applied once, however often it is sent.
    pub(crate) key: Option<RequestKey>,
    pub(crate) mode: Mode,
}

pub(crate) enum Action {
    /// `day` is the day that the caller means, if they name one.
    CheckIn {
        day: Option<Day>,
    },
    MakeUp {
        day: Day,
        price: Option<Price>,
    },
    AddActivity {
        amount: u32,
    },
    RepairStreak {
        price: Option<u32>,
    },
    Adjust(Amounts),
    OpenBalances {
        amounts: Amounts,
        earned_on: Day,
    },
    /// `offer` is `None` if the shop no longer has it. A repeat of an earlier purchase still
    /// succeeds then.
    Buy {
        id: OfferId,
        offer: Option<Box<Offer>>,
        price: Option<u32>,
    },
    ChangeSettings(SettingsChange),
    SetPreferences(PreferencesChange),
    SetBoost(Boost),
    Correct {
        day: Day,
        status: Correction,
        /// Whether to pay the prizes that the correction would use up.
        pays: bool,
    },
    Pause {
        days: DayRange,
        by: PausedBy,
    },
    EndPause {
        from: Day,
    },
    Import(DaysToImport),
    UndoImport(Box<ImportToUndo>),
    Undo {
        trail: Box<UndoTrail>,
        /// The revision of the user whose ledger the trail has followed.
        as_of: Revision,
        force: bool,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Store,
    /// Returns what the real call would, and stores nothing.
    DryRun,
}

pub(crate) struct RestoredUser {
    pub(crate) record: Record,
    pub(crate) events: Vec<wire::Event>,
    pub(crate) codes: Vec<ItemCode>,
    pub(crate) groups: Vec<Membership>,
    /// Takes the place of `events` when the ledger is long.
    pub(crate) upload: Option<UploadedLedger>,
    /// The sum of the events that had been forgotten before the export was made.
    pub(crate) carried: Amounts,
    /// Whether to restore a user who has been erased since the export.
    pub(crate) include_erased: bool,
    pub(crate) mode: Mode,
}

/// A long ledger whose parts have been uploaded to SQL ahead of its user.
#[derive(Clone)]
pub(crate) struct UploadedLedger {
    pub(crate) id: String,
    pub(crate) events: u64,
}

pub(crate) enum CommandResult {
    Done,
    Acted(Box<ActionResult>),
    Restored(Restored),
    /// The time of the cut-off, or `None` if there was nothing to cut off.
    CutOff(Option<RealTime>),
    Merged(Merged),
    MonthsForgotten(u64),
}

pub(crate) struct Merged {
    /// How many checked days were added.
    pub(crate) days: u32,
    /// `None` if the user was gone already.
    pub(crate) erased_at: Option<RealTime>,
}

pub(crate) struct ActionResult {
    pub(crate) view: UserView,
    pub(crate) report: ActionReport,
    /// Where the action's events lie among those of its batch.
    pub(super) events: Range<usize>,
}

/// What the rules engine reported about an action, beyond the user's new state.
pub(crate) enum ActionReport {
    Nothing,
    /// The idempotency key had been used for the same request, so nothing changed.
    Repeat {
        /// The day that an activity first counted for.
        day: Option<Day>,
    },
    Outcome(Outcome),
    Imported(Imported),
    ImportUndone {
        days_removed: u64,
    },
    /// What a correction or a streak repair paid.
    Paid(Reward),
    /// What a purchase gave.
    Bought(Reward),
}

impl ActionResult {
    /// Gives the reward its codes, once the batch's events have theirs.
    pub(super) fn take_codes(&mut self, batch_events: &[(UserNumber, Event)]) {
        let (ActionReport::Outcome(Outcome { reward, .. }) | ActionReport::Bought(reward)) =
            &mut self.report
        else {
            return;
        };
        reward.codes.clear();
        for (_, event) in &batch_events[self.events.clone()] {
            // What a day off paid on the way is no part of this reward.
            if !event.details.is_from_settling() {
                reward.codes.extend_from_slice(&event.codes);
            }
        }
    }
}

impl ActionReport {
    /// The day that a check-in, a make-up or an activity counted for.
    pub(crate) fn day(&self) -> Option<Day> {
        match self {
            Self::Outcome(outcome) => Some(outcome.day),
            Self::Repeat { day } => *day,
            Self::Nothing
            | Self::Imported(_)
            | Self::ImportUndone { .. }
            | Self::Paid(_)
            | Self::Bought(_) => None,
        }
    }

    pub(crate) fn is_repeat(&self) -> bool {
        matches!(self, Self::Repeat { .. })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restored {
    Now,
    /// They are restored now, although they had been erased.
    DespiteErasure,
    Already,
    Conflict,
    /// They have been erased since the export, and stay so.
    Erased,
}

impl Command {
    /// The user that the command changes besides its own.
    pub(super) fn other_user(&self) -> Option<&UserId> {
        match self {
            Self::Merge { into, .. } => Some(into),
            _ => None,
        }
    }

    /// Estimates the command's cost, in check-ins.
    pub(super) fn weight(&self) -> usize {
        const EVENTS_PER_CHECK_IN: usize = 4;
        const DAYS_PER_CHECK_IN: usize = 32;
        1 + match self {
            Self::Restore(user) => (user.events.len() + user.codes.len()) / EVENTS_PER_CHECK_IN,
            Self::Act(ActionRequest {
                action: Action::Import(days),
                ..
            }) => days.all().count() / DAYS_PER_CHECK_IN,
            Self::Act(ActionRequest {
                action: Action::UndoImport(import),
                ..
            }) => import.day_count() / DAYS_PER_CHECK_IN,
            _ => 0,
        }
    }
}

impl ActionRequest {
    pub(crate) fn new(track: TrackId, action: Action, metadata: RequestMetadata) -> Self {
        Self {
            track,
            action,
            zone_hint: None,
            metadata,
            key: None,
            mode: Mode::Store,
        }
    }
}

impl Mode {
    /// Converts a request's `dry_run` field.
    pub(crate) fn of_request(dry_run: Option<bool>) -> Self {
        if dry_run == Some(true) {
            Self::DryRun
        } else {
            Self::Store
        }
    }
}
