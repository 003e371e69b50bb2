//! The top of the card: the track's name and dates, and the streak or a campaign's result.

use daybit_shared::{RulesEngine, StreakUnit};
use leptos::prelude::*;

use crate::Language;
use crate::calendar::model::{Model, Setup};
use crate::language::say;

/// `None` for a default track that is alone, and has no title or dates.
pub(super) fn track_title(
    setup: &Setup,
    engine: &RulesEngine<'_>,
) -> Option<impl IntoView + use<>> {
    let language = setup.language;
    let rules = engine.rules();
    if rules.track.is_default()
        && !setup.has_other_tracks
        && rules.title.is_none()
        && rules.ends.is_none()
    {
        return None;
    }
    let mut notes = Vec::from_iter(rules.campaign().map(|dates| language.range(dates)));
    // The button says when a track starts or ended.
    if rules.runs_on(engine.today()) {
        notes.extend(language.phase(rules, engine.today()));
    }
    Some(
        view! { <p class="track-title"><bdi>{language.track(rules)}</bdi><small>{notes.join(" · ")}</small></p> },
    )
}

fn has_ended(engine: &RulesEngine<'_>) -> bool {
    engine.rules().phase(engine.today()).is_ended()
}

/// Whether the user has checked every day that a campaign needed.
pub(super) fn is_completed(model: &Model, engine: &RulesEngine<'_>) -> bool {
    engine.days_short_of_completion(&model.archived) == Some(0) && engine.streak().total > 0
}

/// The streak or, once the track has ended and no streak can go on, the days in all.
pub(super) fn count(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let streak = engine.streak();
    let longest = language.length(streak.longest, streak.unit);
    let has_ended = has_ended(engine);
    let (number, unit, records) = if has_ended {
        let unit = match engine.days_short_of_completion(&model.archived) {
            Some(short) => {
                let days = language.days(streak.total + short);
                say!(language, "of {days}", "/ {days}")
            }
            None => say!(language, "checked in all", "天累计签到"),
        };
        (
            streak.total,
            unit,
            say!(language, "Best streak: {longest}", "最长连签 {longest}"),
        )
    } else {
        let unit = match streak.unit {
            StreakUnit::Day => say!(language, "day streak", "天连续签到"),
            StreakUnit::Week => say!(language, "week streak", "周连续达标"),
        };
        let total = language.days(streak.total);
        (
            streak.current,
            unit,
            say!(
                language,
                "Best {longest} · {total} in all",
                "最长 {longest} · 累计 {total}"
            ),
        )
    };
    view! {
        <div class="streak">
            <span class="flame"></span>
            <p>
                <b data-streak=!has_ended data-total=has_ended>{number.to_string()}</b>
                <span class="unit">{unit}</span>
                <small>{records}</small>
            </p>
        </div>
    }
}

pub(super) fn completion(language: Language) -> impl IntoView {
    let text = language.pick("Completed! You did every day.", "恭喜全勤完成！");
    view! { <p class="boost" data-completed="">{text}</p> }
}

pub(super) fn final_ranking(
    setup: &Setup,
    engine: &RulesEngine<'_>,
) -> Option<impl IntoView + use<>> {
    if !has_ended(engine) || !setup.has_leaderboard || setup.embedded {
        return None;
    }
    let href = setup.track.added_to(&format!("{}/leaderboard", setup.base));
    Some(
        view! { <a class="final-ranking" href=href>{setup.language.pick("See the final ranking", "查看最终排行")}</a> },
    )
}
