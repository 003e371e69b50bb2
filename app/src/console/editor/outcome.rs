//! What a track's rules would come to: each day's prizes for a new user, and what to beware of.

use daybit_shared::{Day, PerfectDay, RewardRule, Rules, Stock, StreakUnit, Warning};
use leptos::prelude::*;

use super::averages::averages;
use super::names::earnings_text;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;

pub(super) fn perfect_run(frame: Frame<'_>, rules: &Rules, stock: &Stock, today: Day) -> Html {
    let language = frame.language();
    let run = rules.perfect_run(today);
    let tile = |earned: &PerfectDay| {
        view! {
            <li data-day=earned.day.to_string()>
                <small>{language.short_date(earned.day)}</small>
                <bdi>{earnings_text(frame, &earned.least, earned.most_points, &earned.draws)}</bdi>
            </li>
        }
    };
    let days = language.days(run.days.len() as u32);
    let paid = earnings_text(frame, &run.least, run.most_points, run.draws());
    let is_random = run.least.points < run.most_points || run.draws().next().is_some();
    let averages = is_random.then(|| averages(frame, stock, &|forecast| forecast.of_run(&run)));
    view! {
        <div class="mine">
            <p data-perfect="">
                {say!(language, "A new user who checks in for {days} on end earns: {paid}.", "新用户连续签到 {days}可得：{paid}。")}
            </p>
            {averages}
        </div>
        <ol class="perfect-run">{run.days.iter().map(tile).collect_view()}</ol>
    }
    .into_html()
}

pub(super) fn warnings(language: Language, rules: &Rules, today: Day) -> Html {
    let mut warnings = rules.warnings();
    // What a track would pay no longer matters once it has ended.
    if rules.has_ended_by(today) {
        warnings.retain(|warning| *warning == Warning::NeverRuns);
    }
    let unit = StreakUnit::of(rules.week_rule());
    let view = |warning| view! { <p class="problem" data-warning="">{warning_text(language, warning, unit)}</p> };
    warnings.into_iter().map(view).collect_view().into_html()
}

fn warning_text(language: Language, warning: Warning, unit: StreakUnit) -> String {
    match warning {
        Warning::WorthBreaking { streak } => {
            let streak = language.days(streak);
            say!(
                language,
                "Breaking a streak pays better than keeping it: a user gains by skipping a day after every {streak}.",
                "断签比连签更划算：每连签 {streak}就故意漏签一天，所得反而更多。"
            )
        }
        Warning::MakeUpsBeforeJoining => say!(
            language,
            "Someone who first comes on the last day can use make-ups or cards on days from before they joined, and take prizes that are meant for regulars. To stop that, untick the box about days before a user's first.",
            "最后一天才来的用户可以用补签次数或补签卡补签加入之前的日期，从而领取本应属于常客的奖励。如需禁止，请取消勾选关于首次签到之前日期的选项。"
        ),
        Warning::OutOfReach { rule, count } => {
            let prize = match rule {
                RewardRule::Daily => say!(language, "Day {count}", "第{count}天"),
                _ => language.reward_rule(rule, count, unit),
            };
            say!(
                language,
                "The campaign is too short for anyone to reach the prize “{prize}”.",
                "活动时间太短，没有人能领到“{prize}”的奖励。"
            )
        }
        Warning::NeverRuns => say!(
            language,
            "The last day is the one before the first, so the track takes no more check-ins at all.",
            "结束日期是开始日期的前一天，因此该活动不再接受任何签到。"
        ),
    }
}
