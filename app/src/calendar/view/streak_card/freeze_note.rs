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
    let sentence = freeze_sentence(
        language,
        freeze,
        user.history.period_of(freeze.first).length(),
    );
    let left = language.freezes(user.account.balances.freezes);
    let text = say!(
        language,
        "{sentence} You have {left} left.",
        "{sentence}还剩 {left}。"
    );
    Some(view! { <p class="freeze-note">{text}</p> })
}

/// `period_days` is how many days one freeze covers: 1, or 7 on a weekly track.
fn freeze_sentence(language: Language, freeze: RecentFreeze, period_days: u32) -> String {
    let first = language.short_date(freeze.first);
    let last = language.short_date(freeze.last);
    let is_one = freeze.last.days_since(freeze.first) < period_days.into();
    let freezes = if is_one { "A freeze" } else { "Freezes" };
    let when = if freeze.first == freeze.last {
        say!(language, "on {first}", "{first}")
    } else {
        say!(language, "from {first} to {last}", "{first}至{last}")
    };
    let Some(ended) = freeze.streak_ended else {
        return say!(
            language,
            "{freezes} saved your streak {when}.",
            "保护卡在{when}保住了你的连签。"
        );
    };
    let ended = language.short_date(ended);
    say!(
        language,
        "{freezes} kept your streak {when}, but it ended on {ended}.",
        "保护卡在{when}保住了连签，但连签已于{ended}中断。"
    )
}
