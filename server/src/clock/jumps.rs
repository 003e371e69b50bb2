//! Whether a reading of the real clock can be believed. It reads no store and no clock.

use std::time::{Duration, Instant};

use crate::support::real_time::RealTime;

/// A reading that is further than this from the believed time is a leap.
const LONGEST_STEP: Duration = Duration::from_hours(3 * 24);

/// What outlasts a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TrustedTime {
    pub(crate) time: RealTime,
    /// The last leap that came to be believed. It may still turn out to be wrong.
    pub(crate) last_jump: Option<Jump>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub(crate) from: RealTime,
    pub(crate) to: RealTime,
}

/// A leap that is not believed yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnconfirmedJump {
    pub(crate) jump: Jump,
    /// How much longer it has to hold.
    pub(crate) time_left: Duration,
}

/// The real clock beside the monotonic one, which never leaps.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) time: RealTime,
    pub(super) taken: Instant,
}

pub(super) struct JumpDetector {
    /// How long a leap has to hold.
    time_to_confirm: Duration,
    trusted: Reading,
    last_jump: Option<Jump>,
    /// The first reading of the leap that is in doubt.
    first_unconfirmed: Option<Reading>,
}

impl Reading {
    pub(super) fn now() -> Self {
        Self {
            time: RealTime::now(),
            taken: Instant::now(),
        }
    }

    /// What a sound clock says by then.
    pub(super) fn carried_to(self, later: Instant) -> RealTime {
        self.time + later.saturating_duration_since(self.taken)
    }

    fn follows_from(self, earlier: Self) -> bool {
        self.time.distance_to(earlier.carried_to(self.taken)) <= LONGEST_STEP
    }
}

impl Jump {
    pub(super) fn is_backward(self) -> bool {
        self.to < self.from
    }

    /// Whether a clock that says this is back where it was, or in the time that it skipped.
    fn is_undone_by(self, time: RealTime) -> bool {
        time.distance_to(self.from) <= LONGEST_STEP || (self.from..self.to).contains(&time)
    }
}

impl JumpDetector {
    pub(super) fn new(
        trusted_time: TrustedTime,
        time_to_confirm: Duration,
        started: Instant,
    ) -> Self {
        Self {
            time_to_confirm,
            trusted: Reading {
                time: trusted_time.time,
                taken: started,
            },
            last_jump: trusted_time.last_jump,
            first_unconfirmed: None,
        }
    }

    pub(super) fn trusted_time(&self) -> TrustedTime {
        TrustedTime {
            time: self.trusted.time,
            last_jump: self.last_jump,
        }
    }

    /// `None` if the reading is believed.
    pub(super) fn unconfirmed(&mut self, reading: Reading) -> Option<UnconfirmedJump> {
        if !reading.follows_from(self.trusted) {
            let jump = Jump {
                from: self.trusted.carried_to(reading.taken),
                to: reading.time,
            };
            if self
                .last_jump
                .is_some_and(|last| last.is_undone_by(jump.to))
            {
                self.last_jump = None;
            } else {
                let time_left = self.time_to_confirm.saturating_sub(self.time_held(reading));
                if !time_left.is_zero() {
                    return Some(UnconfirmedJump { jump, time_left });
                }
                self.last_jump = Some(jump);
            }
        }
        self.trusted = reading;
        self.first_unconfirmed = None;
        None
    }

    /// A clock that leaps again starts over.
    fn time_held(&mut self, reading: Reading) -> Duration {
        let same_jump = self
            .first_unconfirmed
            .filter(|first| reading.follows_from(*first));
        let first = same_jump.unwrap_or(reading);
        self.first_unconfirmed = Some(first);
        reading.taken.saturating_duration_since(first.taken)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY_MILLIS: i64 = 86_400_000;

    /// A server that believes day 1,000 when it starts, and waits an hour.
    struct Server {
        detector: JumpDetector,
        started: Instant,
    }

    impl Server {
        fn start() -> Self {
            let trusted_time = TrustedTime {
                time: RealTime::from_unix_millis(1000 * DAY_MILLIS),
                last_jump: None,
            };
            let started = Instant::now();
            Self {
                detector: JumpDetector::new(trusted_time, Duration::from_hours(1), started),
                started,
            }
        }

        fn believes(&mut self, day: i64, minutes_running: u64) -> bool {
            let reading = Reading {
                time: RealTime::from_unix_millis(day * DAY_MILLIS),
                taken: self.started + Duration::from_mins(minutes_running),
            };
            self.detector.unconfirmed(reading).is_none()
        }
    }

    #[test]
    fn a_leap_is_more_than_three_days_either_way() {
        assert!(Server::start().believes(1003, 0));
        assert!(Server::start().believes(997, 0));
        assert!(!Server::start().believes(1004, 0));
        assert!(!Server::start().believes(996, 0));
    }

    #[test]
    fn time_that_really_passed_is_no_leap() {
        assert!(Server::start().believes(1010, 10 * 24 * 60));
    }

    #[test]
    fn a_leap_is_believed_once_it_has_held_without_a_break() {
        let mut server = Server::start();
        assert!(!server.believes(1030, 0));
        assert!(server.believes(1000, 30));
        assert!(!server.believes(1030, 61));
        assert!(!server.believes(1400, 122));
        assert!(!server.believes(1400, 181));
        assert!(server.believes(1400, 182));
    }

    #[test]
    fn a_return_is_believed_at_once_but_not_the_same_mistake_again() {
        for wrong_day in [1365, 635] {
            let mut server = Server::start();
            assert!(!server.believes(wrong_day, 0));
            assert!(server.believes(wrong_day, 60));
            assert!(server.believes(1000, 61));
            assert!(!server.believes(wrong_day, 62));
        }
    }
}
