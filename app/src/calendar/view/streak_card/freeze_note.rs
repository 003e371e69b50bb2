//! The note that a freeze has been spent.

use daybit_shared::{RecentFreeze, RulesEngine};
use leptos::prelude::*;

use crate::language::{Language, say};

pub(super) fn freeze_note(
    language: Language,
    engine: &RulesEngine<'_>,
) -> Option<impl IntoView + use<>> {
    let user = engine.user();
    let freeze = user.history.recent_freeze(engine.today())?;
    // Once the track is over, there is no streak to save and no use for the rest.
    if engine.rules().has_ended_by(engine.today()) {
        return None;
    }
    let sentence = freeze_sentence(language, freeze);
    let left = language.freezes(user.account.balances.freezes);
    let text = say!(
        language,
        "{sentence} You have {left} left.",
        "{sentence}还剩 {left}。"
    );
    Some(view! { <p class="freeze-note">{text}</p> })
}

fn freeze_sentence(language: Language, freeze: RecentFreeze) -> String {
    let first = language.short_date(freeze.first);
    let last = language.short_date(freeze.last);
    let freezes = match freeze.spent {
        0 => say!(language, "A free freeze", "免费保护"),
        1 => say!(language, "A freeze", "保护卡"),
        spent => say!(language, "{spent} freezes", "{spent} 张保护卡"),
    };
    let when = if freeze.first == freeze.last {
        say!(language, "on {first}", "{first}")
    } else {
        say!(language, "from {first} to {last}", "{first}至{last}")
    };
    let Some(ended) = freeze.streak_ended else {
        return say!(
            language,
            "{freezes} saved your streak {when}.",
            "{freezes}在{when}保住了你的连签。"
        );
    };
    let ended = language.short_date(ended);
    say!(
        language,
        "{freezes} kept your streak {when}, but it ended on {ended}.",
        "{freezes}在{when}保住了连签，但连签已于{ended}中断。"
    )
}
