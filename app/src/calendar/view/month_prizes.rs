//! Progress to the prizes for this month's count.

use daybit_shared::{MonthPrize, Upcoming};
use leptos::prelude::*;

use super::meter::{Meter, meter};
use crate::language::say;
use crate::prize_formatter::PrizeFormatter;

pub(super) fn month_prizes(
    formatter: PrizeFormatter<'_>,
    upcoming: &Upcoming,
) -> Option<impl IntoView + use<>> {
    let language = formatter.language;
    let most = upcoming.monthly.last()?.days;
    let count = upcoming.month_count;
    let days = language.days(count);
    let prizes = upcoming.monthly.iter();
    let prizes: Vec<_> = prizes.map(|prize| month_prize(formatter, prize)).collect();
    let so_far = Meter {
        class: "meter",
        label: say!(language, "This month's prizes", "本月累签奖励"),
        figure: say!(language, "{days} so far", "已签 {days}"),
        value: count,
        full: most,
    };
    Some(view! {
        <div class="card month-prizes">
            {meter(so_far)}
            <ol>{prizes}</ol>
        </div>
    })
}

fn month_prize(formatter: PrizeFormatter<'_>, prize: &MonthPrize) -> impl IntoView + use<> {
    let language = formatter.language;
    let days = language.days(prize.days);
    let goal = if prize.full {
        say!(language, "Full month: {days}", "全勤：{days}")
    } else {
        days
    };
    let is_skipped = prize.reached && !prize.paid;
    view! {
        <li data-month-prize=prize.days.to_string() data-reached=prize.reached data-skipped=is_skipped>
            <b>{goal}</b>
            <span>{formatter.prize(&prize.prize)}</span>
            <small class=(!is_skipped).then_some("spoken")>{language.prize_state(prize.reached, prize.paid)}</small>
        </li>
    }
}
