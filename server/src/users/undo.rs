//! Finds a write in a user's ledger, and has it undone.
//!
//! The ledger may be long, so it is read before the write lock is taken. If the user has changed
//! by then, the batch refuses the command, and the ledger is read again.

use daybit_shared::wire::UserId;
use daybit_shared::{Change, Day, Event, EventDetails, Timestamp, TrackId, UndoTrail};

use super::Users;
use super::view::UserView;
use super::write::{Action, ActionRequest, Mode};
use crate::ledger::{RequestMetadata, before_events_of, visit_events};
use crate::support::error::{Error, Result, require};

/// Each failed attempt means that another write to the user has succeeded.
const MOST_ATTEMPTS: u32 = 100;

pub(crate) struct UndoRequest {
    pub(crate) target: UndoTarget,
    pub(crate) force: bool,
    pub(crate) metadata: RequestMetadata,
    pub(crate) mode: Mode,
}

pub(crate) enum UndoTarget {
    Day {
        track: TrackId,
        day: Day,
    },
    /// With a track, the writes of other tracks do not match.
    Key {
        key: String,
        track: Option<TrackId>,
    },
    /// The id of an event.
    Event(String),
}

pub(crate) struct Undone {
    /// The user in the track of the write.
    pub(crate) view: UserView,
    /// Empty if the write had been undone already.
    pub(crate) changes: Vec<Change>,
}

impl Undone {
    /// The ids of the events that are undone.
    pub(crate) fn event_ids(&self) -> impl Iterator<Item = &str> {
        self.changes
            .iter()
            .filter_map(|change| match &change.details {
                EventDetails::Undone { undoes, .. } => Some(undoes.as_str()),
                _ => None,
            })
    }
}

impl UndoTarget {
    fn names(&self, event: &Event) -> bool {
        match self {
            Self::Day { .. } => false,
            Self::Key { key, track } => {
                let tracks = track.zip(event.track);
                let is_in_track = tracks.is_none_or(|(named, own)| named == own);
                is_in_track && event.metadata.idempotency_key.as_ref() == Some(key)
            }
            Self::Event(id) => event.id == *id,
        }
    }
}

impl Users {
    pub(crate) async fn undo(&self, user: &UserId, request: UndoRequest) -> Result<Undone> {
        let (trail, since) = self.start_trail(user, &request.target).await?;
        for _ in 0..MOST_ATTEMPTS {
            match self.try_undo(user, trail.clone(), since, &request).await {
                Err(Error::UserChanged) => {}
                result => return result,
            }
        }
        Err(Error::UserChanged)
    }

    /// Also returns the time from which the trail needs the user's events.
    async fn start_trail(
        &self,
        user: &UserId,
        target: &UndoTarget,
    ) -> Result<(UndoTrail, Timestamp)> {
        if let UndoTarget::Day { track, day } = *target {
            return Ok((UndoTrail::of_day(track, day), before_events_of(day)));
        }
        let event = self.named_event(user, target).await?;
        let trail = UndoTrail::of_event(&event);
        let written_at = Timestamp::from(event.at);
        let since = trail.day().map_or(written_at, before_events_of);
        Ok((trail, since.min(written_at)))
    }

    async fn named_event(&self, user: &UserId, target: &UndoTarget) -> Result<Event> {
        let mut found = Vec::new();
        visit_events(&self.sql, user, None, |event| {
            if found.len() < 2 && target.names(&event) {
                found.push(event);
            }
        })
        .await?;
        if let [one, other] = &found[..] {
            return Err(Error::Invalid(format!(
                "more than one write has that key: send `event`, such as {} or {}",
                one.id, other.id
            )));
        }
        let event = found.pop().ok_or(Error::UnknownWrite)?;
        require!(
            event.details.can_be_undone(),
            "an event of the type {} cannot be undone",
            event.details.event_type().name()
        );
        Ok(event)
    }

    async fn try_undo(
        &self,
        user: &UserId,
        mut trail: UndoTrail,
        since: Timestamp,
        request: &UndoRequest,
    ) -> Result<Undone> {
        let revision =
            visit_events(&self.sql, user, Some(since), |event| trail.add(&event)).await?;
        let as_of = revision.filter(|_| trail.has_met_write());
        let track = trail.track();
        let action = Action::Undo {
            as_of: as_of.ok_or(Error::UnknownWrite)?,
            trail: trail.into(),
            force: request.force,
        };
        let action_request = ActionRequest {
            mode: request.mode,
            ..ActionRequest::new(track, action, request.metadata.clone())
        };
        let view = self.act(user, action_request).await?.view;
        let all = view.engine().changes().iter();
        let changes = all.skip_while(|change| change.details.is_from_settling());
        Ok(Undone {
            changes: changes.cloned().collect(),
            view,
        })
    }
}
