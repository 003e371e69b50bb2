//! The column that ends each row of a weekly track: the week's count against its goal.

use daybit_shared::{Day, DayCount, Outlook, PeriodStatus, RulesEngine, WeekRule};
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
    let is_in_dates = week.overlap(engine.rules().dates()).is_some();
    let is_shown =
        week.from <= engine.today() && is_in_dates && is_known(week.from) && is_known(week.to);
    let count = DayCount::of(week, &|month| {
        model.marks(engine, month).unwrap_or_default()
    });
    let has_ended = week.to < engine.today();
    let is_lost = has_ended || (week.contains(engine.today()) && engine.outlook() == Outlook::Lost);
    let (state, verdict) = match count.status(rule.goal) {
        PeriodStatus::Met => ("met", language.pick("met", "已达标")),
        PeriodStatus::Kept => ("kept", language.pick("kept", "已保留")),
        PeriodStatus::Short if is_lost => ("short", language.pick("not met", "未达标")),
        PeriodStatus::Short => ("open", language.pick("still open", "进行中")),
    };
    let days = language.days_of_goal(count.checked, rule.goal);
    let label = say!(
        language,
        "Week: {days}, {verdict}",
        "该周 {days}，{verdict}"
    );
    let text = if count.checked > rule.goal {
        count.checked.to_string()
    } else {
        format!("{}/{}", count.checked, rule.goal)
    };
    view! {
        <td data-week=is_shown.then_some(state) title=is_shown.then(|| label.clone())>
            <span aria-hidden="true">{is_shown.then_some(text)}</span>
            <span class="spoken">{is_shown.then(|| label.clone())}</span>
        </td>
    }
}
