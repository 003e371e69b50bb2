//! When things are due.
//!
//! The browser's clocks only say when to ask. Which day it is always comes from the server.

use std::cell::Cell;

use leptos::prelude::{TimeoutHandle, window};

/// A gap of this much between the two clocks means that the device slept, or that its clock was
/// set.
const CLOCK_JUMP_MS: f64 = 5000.0;

/// Milliseconds on the page's own clock, which never jumps but may stand still during sleep.
#[derive(Default)]
pub(super) struct Timers {
    pub(super) today_ends: Cell<f64>,
    pub(super) result_expires: Cell<f64>,
    pub(super) next_read: Cell<f64>,
    /// Runs while the question before a make-up is too new to have been read.
    pub(super) dialog_lock: Cell<Option<TimeoutHandle>>,
    /// The wall clock, less the page's clock.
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

    /// Since this was last asked.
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
