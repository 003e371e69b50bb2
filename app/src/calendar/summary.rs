//! The streak, the check-in button, the balances and the next reward.

use daybit_shared::{NextReward, Outcome, Streak, Turn};
use leptos::prelude::*;

use super::{model::Model, preview::reward_text};
use crate::language::{Language, say};

pub(super) fn hero(model: &Model, turn: &Turn<'_>) -> impl IntoView + use<> {
    let (
        language,
        today,
        Streak {
            current,
            longest,
            total,
        },
    ) = (model.setup.language, turn.today(), turn.streak());
    let is_done = turn.status(today).is_checked();
    let offer = turn
        .clone()
        .check_in(None)
        .ok()
        .filter(|outcome| outcome.new && turn.rules().self_check_in);
    let label = match (&offer, is_done) {
        (Some(_), _) => language.pick("Check in", "签到"),
        (None, true) => language.pick("Checked in today", "今日已签到"),
        (None, false) => language.pick("Not earned yet today", "今日尚未完成"),
    };
    let prize = offer
        .as_ref()
        .filter(|offer| offer.reward.points > 0)
        .map(|offer| format!("+{}", offer.reward.points));
    // Until the visitor's zone is known, the date on this page is only a guess.
    let day = if model.confirmed.zone_known {
        today.to_string()
    } else {
        "today".into()
    };

    let minutes = model.seconds_left.div_ceil(60);
    let (hours, minutes) = (minutes / 60, minutes % 60);
    let time = if hours > 0 {
        say!(
            language,
            "{hours} h {minutes} min",
            "{hours} 小时 {minutes} 分"
        )
    } else {
        say!(language, "{minutes} min", "{minutes} 分钟")
    };
    let time_left = if is_done {
        say!(language, "Next check-in in {time}", "{time}后可再次签到")
    } else {
        say!(language, "{time} left today", "今天还剩 {time}")
    };
    let (best, all) = (language.days(longest), language.days(total));
    view! {
        <div class="card hero" data-done=is_done data-alive={current > 0}>
            <div class="streak">
                <span class="flame"></span>
                <p>
                    <b data-streak="">{current.to_string()}</b>
                    <span class="unit">{language.pick("day streak", "天连续签到")}</span>
                    <small>{say!(language, "Best {best} · {all} in all", "最长 {best} · 累计 {all}")}</small>
                </p>
            </div>
            <button
                class="button check-in"
                type=offer.is_none().then_some("button")
                name="check_in"
                value=day
                data-do="check-in"
                aria-disabled=offer.is_none().then_some("true")
            >
                {label}
                {prize.map(|prize| view! { <span class="prize">{prize}</span> })}
            </button>
            <p class="time-left" data-urgent={!is_done && hours < 3}>{time_left}</p>
            {turn.next_reward().map(|next| next_reward(language, current, &next))}
            <p class="cheer" role="status">{model.celebrated.as_ref().map(|outcome| cheer(language, current, outcome))}</p>
            <span class="confetti"></span>
        </div>
    }
}

fn cheer(language: Language, streak: u32, outcome: &Outcome) -> String {
    let (reward, streak) = (
        reward_text(language, &outcome.reward),
        language.days(streak),
    );
    match (outcome.reward.milestones.last(), outcome.payment) {
        (Some(days), _) => say!(
            language,
            "{days}-day milestone! {reward}",
            "达成连签 {days} 天！{reward}"
        ),
        (None, Some(_)) => say!(
            language,
            "Made up! Streak: {streak}. {reward}",
            "补签成功！连续 {streak} {reward}"
        ),
        (None, None) => say!(
            language,
            "Checked in! Streak: {streak}. {reward}",
            "签到成功！连续 {streak} {reward}"
        ),
    }
}

fn next_reward(
    language: Language,
    current: u32,
    NextReward { at_streak, reward }: &NextReward,
) -> impl IntoView + use<> {
    let (to_go, reward) = (
        language.days(at_streak - current),
        reward_text(language, reward),
    );
    view! {
        <label class="next-reward">
            <span>{say!(language, "{to_go} to go", "再签 {to_go}")}</span>
            <b>{reward}</b>
            <progress max=at_streak.to_string() value=current.to_string()></progress>
        </label>
    }
}

pub(super) fn balances(model: &Model, turn: &Turn<'_>) -> impl IntoView + use<> {
    let (language, balances, month) = (
        model.setup.language,
        turn.user().account.balances,
        model.month(),
    );
    let count = model.marks(turn, month).unwrap_or_default().checked.count();
    let is_current = month == turn.today().month();
    let month_label = if is_current {
        language.pick("This month", "本月签到").into()
    } else {
        language.month_name(month)
    };
    let figures = [
        ("month", month_label, i64::from(count)),
        (
            "points",
            language.pick("Points", "积分").into(),
            balances.points,
        ),
        (
            "freezes",
            language.pick("Freezes", "保护卡").into(),
            balances.freezes,
        ),
        (
            "make-ups",
            language.pick("Make-ups", "可补签").into(),
            turn.make_ups_left(),
        ),
    ];
    let figure = |(name, label, value): (&'static str, String, i64)| {
        view! { <div data-figure=name><dt>{label}</dt><dd data-month-count={name == "month"}>{value.to_string()}</dd></div> }
    };
    view! { <dl class="card balances">{figures.into_iter().map(figure).collect_view()}</dl> }
}
