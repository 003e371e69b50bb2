//! The dialog that confirms a make-up. It ignores clicks at first, so that nobody pays a price that
//! they have not seen.

use std::time::Duration;

use daybit_shared::{Day, Payment, Price};
use leptos::prelude::set_timeout_with_handle;

use super::Controller;
use crate::calendar::browser::focus;
use crate::calendar::model::{Click, Preview};

/// Longer than the gap in a double tap, and shorter than it takes to read the dialog.
pub(super) const LOCK_TIME: Duration = Duration::from_millis(500);

impl Controller {
    pub(super) fn open_dialog(&'static self, day: Day) {
        self.update(|model| model.setup.dialog_day = Some(day));
        self.lock_dialog();
        focus::reveal(".preview");
        focus::move_to("[data-do=make-up]".into());
    }

    /// Makes the dialog ignore clicks, until there has been none for [`LOCK_TIME`].
    pub(super) fn lock_dialog(&'static self) {
        self.update(|model| model.is_dialog_locked = true);
        let release = || self.update(|model| model.is_dialog_locked = false);
        let timer = set_timeout_with_handle(release, LOCK_TIME).ok();
        if let Some(earlier) = self.timers.dialog_lock.replace(timer) {
            earlier.clear();
        }
    }

    pub(super) fn is_dialog_locked(&self) -> bool {
        self.read(|model| model.is_dialog_locked && model.setup.dialog_day.is_some())
    }

    /// `None` while the dialog is closed.
    pub(super) fn dialog_price(&self) -> Option<Price> {
        let preview = self.read(|model| Preview::of(&model.engine(), model.setup.dialog_day?))?;
        preview.outcome.payment.map(Payment::price)
    }

    pub(super) fn confirm_make_up(&'static self) {
        if let Some(price) = self.dialog_price()
            && let Some(day) = self.close_dialog()
        {
            self.send_clicks(vec![Click::MakeUp { day, price }]);
        }
    }

    /// Returns the day that the dialog was open for.
    pub(super) fn close_dialog(&self) -> Option<Day> {
        let day = self.update(|model| model.setup.dialog_day.take())?;
        focus::move_to_day(day);
        Some(day)
    }
}
