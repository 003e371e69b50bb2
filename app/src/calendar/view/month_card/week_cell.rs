//! The column that ends each row of a weekly track: the week's count against its goal.

use daybit_shared::{Day, DayCount, PeriodStatus, RulesEngine, WeekRule};
use leptos::prelude::*;

use crate::calendar::model::Model;
use crate::language::say;

/// `day` is any day of the week.
pub(super) fn week_cell(
    model: &Model,
    engine: &RulesEngine<'_>,
    rule: WeekRule,
    day: Day,
) -> impl IntoView + use<> {
    let language = model.setup.language;
    let week = rule.week_of(day);
    let is_known = |day: Day| model.checked_days(engine, day.month()).is_some();
    let is_shown = week.from <= engine.today() && is_known(week.from) && is_known(week.to);
    let count = DayCount::of(week, &|month| {
        model.marks(engine, month).unwrap_or_default()
    });
    let has_ended = week.to < engine.today();
    let (state, verdict) = match count.status(rule.goal) {
        PeriodStatus::Met => ("met", language.pick("met", "已达标")),
        PeriodStatus::Kept if has_ended => ("kept", language.pick("kept", "已保留")),
        PeriodStatus::Short if has_ended => ("short", language.pick("not met", "未达标")),
        PeriodStatus::Kept | PeriodStatus::Short => ("open", language.pick("still open", "进行中")),
    };
    let days = language.days_of_goal(count.checked, rule.goal);
    let label = say!(
        language,
        "Week: {days}, {verdict}",
        "该周 {days}，{verdict}"
    );
    let text = format!("{}/{}", count.checked, rule.goal);
    view! {
        <td data-week=is_shown.then_some(state) title=is_shown.then(|| label.clone())>
            <span aria-hidden="true">{is_shown.then_some(text)}</span>
            <span class="spoken">{is_shown.then(|| label.clone())}</span>
        </td>
    }
}
