//! What a request adds to the events that it causes.

use daybit_shared::wire::ImportId;
use daybit_shared::{EventDetails, EventMetadata, EventType, Timestamp};

use crate::support::actor::Actor;
use crate::support::error::{Result, require};

/// What a request says about itself.
#[derive(Clone, Default)]
pub(crate) struct RequestMetadata {
    pub(crate) actor: Actor,
    pub(crate) source: Option<String>,
    pub(crate) reason: Option<String>,
    pub(crate) key: Option<String>,
    pub(crate) happened_at: Option<Timestamp>,
    pub(crate) import: Option<ImportId>,
}

impl RequestMetadata {
    pub(crate) fn by(actor: Actor) -> Self {
        Self {
            actor,
            ..Self::default()
        }
    }

    /// An operator has to say why.
    pub(crate) fn with_required_reason(self, reason: &str) -> Result<Self> {
        require!(!reason.trim().is_empty(), "`reason` must not be empty");
        Ok(Self {
            reason: Some(reason.into()),
            ..self
        })
    }

    pub(crate) fn metadata_for(&self, details: &EventDetails) -> EventMetadata {
        if details.is_from_settling() {
            return EventMetadata::default();
        }
        // The check-in that an activity leads to is not what the key stands for.
        let is_keyed = EventType::KEYED.contains(&details.event_type());
        EventMetadata {
            source: self.source.clone(),
            reason: self.reason.clone(),
            idempotency_key: self.key.clone().filter(|_| is_keyed),
            api_key: self.actor.key_name(),
            happened_at: self.happened_at.map(Timestamp::to_date_time),
            import: self.import.clone(),
        }
    }
}
