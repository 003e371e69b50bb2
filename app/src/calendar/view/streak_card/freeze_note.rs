//! The note that a freeze, or a repair, has kept the streak.

use daybit_shared::{DayRange, History, RecentFreeze, RulesEngine};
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
    let mut text = freeze_sentence(language, freeze, has_free_day(&user.history, freeze));
    if freeze.spent > 0 {
        let left = language.freezes(user.account.balances.freezes);
        text += &say!(language, " You have {left} left.", "还剩 {left}。");
    }
    Some(view! { <p class="freeze-note">{text}</p> })
}

/// Whether some of the days cost no freeze, as those of a repair do. One freeze keeps a whole week.
fn has_free_day(history: &History, freeze: RecentFreeze) -> bool {
    let mut days = DayRange {
        from: freeze.first,
        to: freeze.last,
    }
    .days();
    history.week_rule().is_none()
        && days.any(|day| {
            history
                .marks(day.month())
                .frozen_free
                .contains(day.offset())
        })
}

fn freeze_sentence(language: Language, freeze: RecentFreeze, has_free_day: bool) -> String {
    let first = language.short_date(freeze.first);
    let last = language.short_date(freeze.last);
    let when = if freeze.first == freeze.last {
        say!(language, "on {first}", "{first}")
    } else {
        say!(language, "from {first} to {last}", "{first}至{last}")
    };
    let freezes = match freeze.spent {
        1 => say!(language, "A freeze", "保护卡"),
        spent => say!(language, "{spent} freezes", "{spent} 张保护卡"),
    };
    let verb = match (has_free_day, freeze.streak_ended) {
        (true, _) => language.pick("helped to keep", "帮助保住"),
        (false, None) => language.pick("saved", "保住"),
        (false, Some(_)) => language.pick("kept", "保住"),
    };
    let kept = if freeze.spent == 0 {
        say!(
            language,
            "Your streak was kept {when}",
            "{when}的连签已保住"
        )
    } else {
        say!(
            language,
            "{freezes} {verb} your streak {when}",
            "{freezes}在{when}{verb}了你的连签"
        )
    };
    let Some(ended) = freeze.streak_ended else {
        return say!(language, "{kept}.", "{kept}。");
    };
    let ended = language.short_date(ended);
    say!(
        language,
        "{kept}, but it ended on {ended}.",
        "{kept}，但连签已于{ended}中断。"
    )
}
