//! From a turn's changes to the ledger's events.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{Event, UserId};
use daybit_shared::{
    Change, ChangeKind, DayStart, Month, Revision, Rules, Timestamp, Turn, UtcOffset,
};

use super::UserView;
use crate::actor::Actor;
use crate::error::{Result, require};
use crate::store::EventId;

/// What a request says about itself, for its event.
#[derive(Clone, Copy, Default)]
pub(crate) struct Note<'a> {
    pub(super) actor: Actor,
    pub(super) source: Option<&'a str>,
    pub(super) reason: Option<&'a str>,
    pub(super) key: Option<&'a str>,
    pub(super) happened_at: Option<Timestamp>,
}

impl<'a> Note<'a> {
    pub(super) fn by(actor: Actor) -> Self {
        Self {
            actor,
            ..Self::default()
        }
    }

    /// An operator has to say why.
    pub(super) fn with_required_reason(self, reason: &'a str) -> Result<Self> {
        require!(!reason.trim().is_empty(), "`reason` must not be empty");
        Ok(Self {
            reason: Some(reason),
            ..self
        })
    }

    /// The earliest month that a late write can change, in any zone. `None` if it is not late.
    pub(super) fn first_month_reached(self, rules: &Rules) -> Option<Month> {
        let in_utc = DayStart::LATEST.day_at(self.happened_at?, UtcOffset::UTC);
        let earliest_day = in_utc.plus(-1);
        let week = rules.week_rule().map(|rule| rule.week_of(earliest_day));
        Some(week.map_or(earliest_day, |week| week.from).month())
    }
}

/// The events of one commit, short of the changes that they tell of.
#[derive(Clone, Copy)]
pub(crate) struct Occasion<'a> {
    pub(crate) user: &'a UserId,
    pub(crate) at: DateTime<Utc>,
    pub(crate) note: Note<'a>,
    /// The user as of today, once the commit is made.
    pub(crate) after: &'a Turn<'a>,
}

impl Occasion<'_> {
    pub(super) fn event(&self, change: &Change, revision: Revision) -> Event {
        let id = EventId::new(revision).to_string();
        let event = Event::new(id, self.user, change, self.after, self.at);
        if change.is_from_settling() {
            return event;
        }
        // The check-in that an activity leads to is not what the key stands for.
        let key = self
            .note
            .key
            .filter(|_| ChangeKind::KEYED.contains(&event.kind));
        Event {
            source: self.note.source.map(String::from),
            reason: self.note.reason.map(String::from),
            happened_at: self.note.happened_at.map(Timestamp::to_date_time),
            key: key.map(String::from),
            api_key: self.note.actor.key_name(),
            ..event
        }
    }
}

impl UserView<'_> {
    /// What time and days off have done, and the user's next write will store, oldest first.
    pub(crate) fn unstored_events(&self) -> Vec<Event> {
        let occasion = Occasion {
            user: &self.user,
            at: self.moment.now,
            note: Note::default(),
            after: &self.turn,
        };
        let changes = self.turn.changes().iter();
        changes
            .map(|change| occasion.event(change, Revision::default()))
            .collect()
    }
}
