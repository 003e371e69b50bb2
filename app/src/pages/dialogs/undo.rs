//! What undoing today would take back, and the form that does it.

use daybit_shared::{Change, RulesEngine};
use leptos::prelude::*;

use super::{Fact, before_and_after, choices, dead_end, dialog_page, facts};
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Cause, Frame, PageError};

/// The result of a dry run.
pub struct UndoPreview<'a> {
    pub after: &'a RulesEngine<'a>,
    pub changes: &'a [Change],
    /// The form sends it back, so that the server undoes only what was shown.
    pub fingerprint: String,
}

pub fn undo(
    frame: Frame<'_>,
    engine: &RulesEngine<'_>,
    preview: Result<UndoPreview<'_>, PageError>,
) -> String {
    let language = frame.language();
    let content = match preview {
        Err(page_error) => dead_end(frame, page_error.text(language)),
        Ok(preview) if preview.changes.is_empty() => {
            dead_end(frame, Cause::NothingToUndo.text(language))
        }
        Ok(preview) => question(frame, engine, &preview),
    };
    dialog_page(frame, language.pick("Undo today", "撤销今日记录"), content)
}

fn question(frame: Frame<'_>, engine: &RulesEngine<'_>, preview: &UndoPreview<'_>) -> Html {
    let language = frame.language();
    let today = engine.today();
    let date = language.short_date(today);
    let has_amount = engine.user().account.activity.on(today) > 0;
    let mut what = match (engine.status(today).is_checked(), has_amount) {
        (true, false) => say!(
            language,
            "This takes back your check-in of {date}.",
            "将撤销{date}的签到。"
        ),
        (true, true) => say!(
            language,
            "This takes back your check-in of {date}, and also removes all of that day's amounts.",
            "将撤销{date}的签到，并清除当天的全部进度。"
        ),
        (false, _) => say!(
            language,
            "This removes all of your amounts of {date}.",
            "将清除{date}的全部进度。"
        ),
    };
    if engine.status(today).is_checked() && engine.is_open_to_user() {
        what += match engine.rules().goal {
            Some(_) => language.pick(" You can reach the goal again.", "之后可以重新完成目标。"),
            None => language.pick(" You can check in again.", "之后可以重新签到。"),
        };
    }
    view! {
        <p>{what}</p>
        {facts(effects(frame, engine, preview))}
        <form method="post" action=frame.action("/undo")>
            <input type="hidden" name="day" value=today.to_string()/>
            <input type="hidden" name="previewed" value=preview.fingerprint.clone()/>
            {choices(frame, say!(language, "Undo", "撤销"))}
        </form>
    }
    .into_html()
}

fn effects(frame: Frame<'_>, engine: &RulesEngine<'_>, preview: &UndoPreview<'_>) -> Vec<Fact> {
    let language = frame.language();
    let mut lines = Vec::new();
    let amount = |engine: &RulesEngine<'_>| engine.user().account.activity.on(engine.today());
    if amount(engine) > 0 {
        let after = language.amount(amount(preview.after), engine.rules());
        lines.push(Fact {
            name: "amount",
            label: say!(language, "Today's amount", "今日进度"),
            value: before_and_after(amount(engine), after),
        });
    }
    let before = engine.streak().current;
    let after = preview.after.streak();
    if after.current != before {
        lines.push(Fact {
            name: "streak",
            label: say!(language, "Streak", "连签"),
            value: before_and_after(before, language.length(after.current, after.unit)),
        });
    }
    let taken = Change::net(preview.changes).shortfall();
    if !taken.is_zero() {
        lines.push(Fact {
            name: "taken",
            label: say!(language, "Taken back", "收回奖励"),
            value: frame.formatter().unsigned(&taken, taken.points),
        });
    }
    lines
}
