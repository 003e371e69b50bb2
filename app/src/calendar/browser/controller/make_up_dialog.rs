//! The question before a make-up, which only someone who has seen it can answer.

use std::time::Duration;

use daybit_shared::{Day, Payment, Price};
use leptos::prelude::set_timeout_with_handle;

use super::Controller;
use crate::calendar::browser::focus;
use crate::calendar::model::{Click, Preview};

/// Longer than the gap in a double tap, and shorter than it takes to read the question.
const DEAF_TIME: Duration = Duration::from_millis(500);

impl Controller {
    pub(super) fn ask_about(&'static self, day: Day) {
        self.change(|model| model.setup.asking = Some(day));
        self.hold_question();
        focus::reveal(".preview");
        focus::move_to("[data-do=make-up]".into());
    }

    /// Takes no answer until the clicks have stopped for a moment.
    pub(super) fn hold_question(&'static self) {
        self.change(|model| model.is_question_new = true);
        let release = || self.change(|model| model.is_question_new = false);
        let timer = set_timeout_with_handle(release, DEAF_TIME).ok();
        if let Some(earlier) = self.timers.question.replace(timer) {
            earlier.clear();
        }
    }

    pub(super) fn is_question_held(&self) -> bool {
        self.read(|model| model.is_question_new && model.setup.asking.is_some())
    }

    /// `None` while no question is shown.
    pub(super) fn price_asked(&self) -> Option<Price> {
        let preview = self.read(|model| Preview::of(&model.engine(), model.setup.asking?))?;
        preview.outcome.payment.map(Payment::price)
    }

    pub(super) fn confirm(&'static self) {
        if let Some(price) = self.price_asked()
            && let Some(day) = self.stop_asking()
        {
            self.send_clicks(vec![Click::MakeUp { day, price }]);
        }
    }

    /// Returns the day that was asked about.
    pub(super) fn stop_asking(&self) -> Option<Day> {
        let day = self.change(|model| model.setup.asking.take())?;
        focus::move_to_day(day);
        Some(day)
    }
}
