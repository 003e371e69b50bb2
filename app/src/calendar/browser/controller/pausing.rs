//! Sets and ends pauses.

use daybit_shared::{Day, DayRange};
use leptos::prelude::set_timeout;
use leptos::task::spawn_local;

use super::Controller;
use super::make_up_dialog::LOCK_TIME;
use super::sync::CallResult;
use crate::calendar::browser::client::Call;
use crate::calendar::browser::focus;
use crate::calendar::browser::js::property;
use crate::calendar::model::{PauseChange, PauseFailure};

impl Controller {
    pub(super) fn pause(&'static self) {
        match typed_day("from").zip(typed_day("to")) {
            Some((from, to)) => self.change_pauses(PauseChange::Set(DayRange { from, to })),
            None => self.pause_failed(PauseFailure::LacksDates),
        }
    }

    pub(super) fn change_pauses(&'static self, change: PauseChange) {
        if !self.update(|model| model.begin_pause_change(change)) {
            return focus::reveal(".problem");
        }
        spawn_local(async move {
            let result = self.call_and_apply(Call::ChangePauses(change)).await;
            let release = || self.update(|model| model.is_pausing = false);
            match result {
                CallResult::Answered { .. } => {
                    self.tell_other_tabs();
                    // The list has moved, so the second click of two would meet another button.
                    set_timeout(release, LOCK_TIME);
                }
                CallResult::Failed { code } => {
                    release();
                    self.pause_failed(PauseFailure::Failed { change, code });
                    self.refresh();
                }
                CallResult::Abandoned => {}
            }
        });
    }

    pub(super) fn resend_failed_pause(&'static self) {
        if let Some(change) = self.read(|model| model.pause_failure.as_ref()?.retry()) {
            self.change_pauses(change);
        }
    }

    fn pause_failed(&self, failure: PauseFailure) {
        self.update(|model| model.pause_failure = Some(failure));
        focus::reveal(".problem");
    }
}

fn typed_day(name: &str) -> Option<Day> {
    let input = focus::find(&format!(".pauses [name={name}]"))?;
    property(&input, "value").as_string()?.parse().ok()
}
