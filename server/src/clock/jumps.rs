//! Decides whether a reading of the real clock can be trusted. It reads no store and no clock.

use std::time::{Duration, Instant};

use crate::support::real_time::RealTime;

/// A reading that is further than this from the trusted time is a jump.
const LONGEST_STEP: Duration = Duration::from_hours(3 * 24);

/// The detector's state, as it is stored across a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TrustedTime {
    pub(crate) time: RealTime,
    /// The last jump that came to be trusted. It may still turn out to be wrong.
    pub(crate) last_jump: Option<Jump>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub(crate) from: RealTime,
    pub(crate) to: RealTime,
}

/// A jump that is not trusted yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnconfirmedJump {
    pub(crate) jump: Jump,
    /// How much longer the clock must stay at the new time before that is trusted.
    pub(crate) time_left: Duration,
}

/// A reading of the real clock, paired with the monotonic clock, which never jumps.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) time: RealTime,
    pub(super) taken: Instant,
}

pub(super) struct JumpDetector {
    /// How long the clock must stay at a new time before that is trusted.
    time_to_confirm: Duration,
    trusted: Reading,
    last_jump: Option<Jump>,
    /// The first reading of the unconfirmed jump.
    first_unconfirmed: Option<Reading>,
}

impl Reading {
    pub(super) fn now() -> Self {
        Self {
            time: RealTime::now(),
            taken: Instant::now(),
        }
    }

    /// What a correct clock would say at the instant `later`.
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

    /// Whether `time` shows that the clock is back where it was, or within the span that it
    /// skipped.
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

    /// Takes in a reading. Returns the unconfirmed jump, or `None` if the reading is trusted.
    pub(super) fn check(&mut self, reading: Reading) -> Option<UnconfirmedJump> {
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

    /// How long the clock has stayed at its new time. Another jump restarts the count.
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

    /// A server that trusts day 1,000 when it starts, and confirms a jump after an hour.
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

        fn trusts(&mut self, day: i64, minutes_running: u64) -> bool {
            let reading = Reading {
                time: RealTime::from_unix_millis(day * DAY_MILLIS),
                taken: self.started + Duration::from_mins(minutes_running),
            };
            self.detector.check(reading).is_none()
        }
    }

    #[test]
    fn a_jump_is_more_than_three_days_either_way() {
        assert!(Server::start().trusts(1003, 0));
        assert!(Server::start().trusts(997, 0));
        assert!(!Server::start().trusts(1004, 0));
        assert!(!Server::start().trusts(996, 0));
    }

    #[test]
    fn time_that_really_passed_is_no_jump() {
        assert!(Server::start().trusts(1010, 10 * 24 * 60));
    }

    #[test]
    fn a_jump_is_trusted_once_it_has_held_without_a_break() {
        let mut server = Server::start();
        assert!(!server.trusts(1030, 0));
        assert!(server.trusts(1000, 30));
        assert!(!server.trusts(1030, 61));
        assert!(!server.trusts(1400, 122));
        assert!(!server.trusts(1400, 181));
        assert!(server.trusts(1400, 182));
    }

    #[test]
    fn a_return_is_trusted_at_once_but_not_the_same_mistake_again() {
        for wrong_day in [1365, 635] {
            let mut server = Server::start();
            assert!(!server.trusts(wrong_day, 0));
            assert!(server.trusts(wrong_day, 60));
            assert!(server.trusts(1000, 61));
            assert!(!server.trusts(wrong_day, 62));
        }
    }
}
