//! When things are due.
//!
//! The browser's clocks only decide when to send a request. Today's date always comes from the
//! server.

use std::cell::Cell;

use leptos::prelude::{TimeoutHandle, window};

/// A gap of this much between the two clocks means that the device slept, or that its clock was
/// set.
const CLOCK_JUMP_MS: f64 = 5000.0;

/// Times are in milliseconds of `performance.now()`, which never jumps but may stand still while
/// the device sleeps.
#[derive(Default)]
pub(super) struct Timers {
    pub(super) today_ends: Cell<f64>,
    pub(super) result_expires: Cell<f64>,
    pub(super) next_read: Cell<f64>,
    /// Unlocks the make-up dialog when it fires.
    pub(super) dialog_lock: Cell<Option<TimeoutHandle>>,
    /// `Date.now()` minus `performance.now()`.
    skew: Cell<f64>,
    /// Set until a read that was needed has succeeded.
    pub(super) is_stale: Cell<bool>,
}

impl Timers {
    /// `seconds_left` counts from the loading of the page, when its clock was at zero.
    pub(super) fn start(&self, seconds_left: u32) {
        self.today_ends.set(milliseconds(seconds_left));
        self.skew.set(skew());
    }

    pub(super) fn seconds_left_today(&self) -> u32 {
        ((self.today_ends.get() - now()) / 1000.0).ceil() as u32
    }

    /// Whether the wall clock has jumped since the last call.
    pub(super) fn has_clock_jumped(&self) -> bool {
        let skew = skew();
        let earlier = self.skew.replace(skew);
        (skew - earlier).abs() > CLOCK_JUMP_MS
    }

    pub(super) fn is_read_due(&self) -> bool {
        self.is_stale.get() && now() >= self.next_read.get()
    }
}

/// The page's own clock.
pub(super) fn now() -> f64 {
    window()
        .performance()
        .map_or(0.0, |performance| performance.now())
}

pub(super) fn milliseconds(seconds: u32) -> f64 {
    f64::from(seconds) * 1000.0
}

fn skew() -> f64 {
    js_sys::Date::now() - now()
}
