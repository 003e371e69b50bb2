//! Decides from an endpoint's responses what happens to each event, and how fast to keep sending.

use std::time::{Duration, Instant};

use super::failure::{Cause, Failure};
use super::queue::{AttemptResult, Delivery, Hold};
use super::retries::RetryPolicy;
use crate::support::real_time::RealTime;

const REQUESTS_AT_ONCE: usize = 16;
const LONGEST_OUTAGE_PAUSE: Duration = Duration::from_secs(10);

pub(super) struct Throttle {
    retries: RetryPolicy,
    health: Health,
    /// The hold that responses have called for since the attempts were last stored.
    hold: Option<Hold>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Unknown,
    Up,
    Down { failures: u32, last: Instant },
}

/// A request that has finished.
pub(super) struct Sent {
    pub(super) delivery: Delivery,
    pub(super) started: Instant,
    pub(super) answer: Result<(), Failure>,
}

impl Throttle {
    pub(super) fn new(retries: RetryPolicy) -> Self {
        Self {
            retries,
            health: Health::Unknown,
            hold: None,
        }
    }

    /// While the receiver is down, one request at a time is enough to notice its recovery.
    pub(super) fn requests_at_once(&self) -> usize {
        match (self.hold, self.health) {
            (Some(_), _) => 0,
            (None, Health::Down { .. }) => 1,
            (None, Health::Unknown | Health::Up) => REQUESTS_AT_ONCE,
        }
    }

    pub(super) fn take_hold(&mut self) -> Option<Hold> {
        self.hold.take()
    }

    pub(super) fn classify(&mut self, sent: Sent) -> AttemptResult {
        let Err(failure) = sent.answer else {
            self.mark_up(sent.started);
            return AttemptResult::Delivered;
        };
        if failure.cause == Cause::Refusal {
            self.mark_up(sent.started);
            return self.refusal(&sent.delivery, failure);
        }
        // If an event fails again while the receiver answers others, it counts as refused.
        // Otherwise an event that crashes the receiver would be sent for ever.
        let is_events_fault = failure.cause == Cause::Gateway
            && sent.delivery.has_failed
            && self.health == Health::Up;
        if is_events_fault && failure.retry_after.is_none() {
            // The event is blamed again only after another event has been answered.
            self.health = Health::Unknown;
            return self.refusal(&sent.delivery, failure);
        }
        self.slow_down(&failure, sent.started);
        AttemptResult::Unreachable {
            error: failure.error,
        }
    }

    fn refusal(&self, delivery: &Delivery, failure: Failure) -> AttemptResult {
        let error = failure.error;
        let refusals = delivery.refusals + 1;
        if refusals >= self.retries.most_attempts {
            return AttemptResult::SetAside { error };
        }
        let retry_at = later_of(self.retries.pause_after(refusals), failure.retry_after);
        AttemptResult::Refused { error, retry_at }
    }

    fn mark_up(&mut self, started: Instant) {
        if !self.predates_outage(started) {
            self.health = Health::Up;
        }
    }

    fn slow_down(&mut self, failure: &Failure, started: Instant) {
        let failures = match self.health {
            Health::Down { failures, .. } if self.predates_outage(started) => failures,
            Health::Down { failures, .. } => failures.saturating_add(1),
            Health::Unknown | Health::Up => 1,
        };
        self.health = Health::Down {
            failures,
            last: Instant::now(),
        };
        let pause = self.retries.pause_after(failures).min(LONGEST_OUTAGE_PAUSE);
        let hold = match failure.cause {
            Cause::Gone => Hold::Gone,
            _ => Hold::Until(later_of(pause, failure.retry_after)),
        };
        self.hold = self.hold.max(Some(hold));
    }

    /// Whether a request was already in flight when the endpoint was last found to be down.
    fn predates_outage(&self, started: Instant) -> bool {
        matches!(self.health, Health::Down { last, .. } if started < last)
    }
}

fn later_of(pause: Duration, retry_after: Option<RealTime>) -> RealTime {
    let after_pause = RealTime::now() + pause;
    retry_after.map_or(after_pause, |asked| asked.max(after_pause))
}
