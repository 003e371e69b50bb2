//! Sets and ends pauses. Unlike a click, a pause shows only once the server has it.

use daybit_shared::{Day, DayRange};
use leptos::task::spawn_local;

use super::Controller;
use super::sync::CallResult;
use crate::calendar::browser::client::Call;
use crate::calendar::browser::focus;
use crate::calendar::browser::js::property;
use crate::calendar::model::Failure;

impl Controller {
    pub(super) fn pause(&'static self) {
        match typed_day("from").zip(typed_day("to")) {
            Some((from, to)) if to < from => self.refuse_pause("pause_backwards".into()),
            Some((from, to)) => self.change_pauses(Call::Pause(DayRange { from, to })),
            None => self.refuse_pause("invalid_request".into()),
        }
    }

    pub(super) fn change_pauses(&'static self, call: Call) {
        if self.read(|model| model.is_pausing) {
            return;
        }
        self.update(|model| {
            model.drop_refusals();
            model.is_pausing = true;
        });
        spawn_local(async move {
            let result = self.call_and_apply(call).await;
            self.update(|model| model.is_pausing = false);
            match result {
                CallResult::Answered { .. } => self.tell_other_tabs(),
                CallResult::Failed { code } => {
                    self.refuse_pause(code);
                    self.refresh();
                }
                CallResult::Abandoned => {}
            }
        });
    }

    fn refuse_pause(&self, code: String) {
        self.update(|model| {
            model.drop_refusals();
            model.failures.push(Failure::without_click(code));
        });
        focus::reveal(".problem");
    }
}

fn typed_day(name: &str) -> Option<Day> {
    let input = focus::find(&format!(".pauses [name={name}]"))?;
    property(&input, "value").as_string()?.parse().ok()
}
