//! Why a user's last streak ended.

use daybit_shared::{Day, StreakBreak};

use super::UserPage;
use crate::language::{Language, say};

pub(super) fn last_break_text(language: Language, page: &UserPage) -> String {
    let Some(last_break) = page.history.last_break(page.state.today) else {
        return say!(language, "No streak of theirs has ended.", "连签从未中断。");
    };
    let mut sentences = vec![what_happened(language, page, last_break)];
    sentences.extend(circumstances(language, page, last_break.missed));
    sentences.join(language.pick(" ", ""))
}

fn what_happened(language: Language, page: &UserPage, last_break: StreakBreak) -> String {
    let day = last_break.missed;
    let length = language.length(last_break.length, page.state.streak.unit);
    let Some(rule) = page.history.week_rule() else {
        return say!(
            language,
            "Their last streak, of {length}, ended when they missed {day}.",
            "上一段连签（{length}）因 {day} 漏签而中断。"
        );
    };
    let week = rule.week_of(day);
    let first = week.from;
    let count = page.history.count_in(week);
    let checked = language.days_of_goal(count.checked, rule.goal);
    let others = count.covered - count.checked;
    say!(
        language,
        "Their last streak, of {length}, ended with the week from {first} to {day}: {checked} \
         checked, and {others} excused or frozen.",
        "上一段连签（{length}）在 {first} 至 {day} 这一周中断：签到 {checked}，另有 {others} 天免签或已保护。"
    )
}

/// What support would otherwise have to look up in the rules and the ledger.
fn circumstances(language: Language, page: &UserPage, day: Day) -> Vec<String> {
    let rules = &page.rules;
    let mut sentences = Vec::new();
    if page
        .history
        .marks(day.month())
        .revoked
        .contains(day.offset())
    {
        sentences.push(say!(
            language,
            "A correction took that day away.",
            "该日的签到已被更正撤销。"
        ));
    }
    if rules.has_ended_by(day) {
        sentences.push(say!(language, "The track had ended.", "当时活动已结束。"));
        return sentences;
    }
    let has_days_off = rules.days_off_after(None).next().is_some();
    let excuses_days =
        !rules.rest_days.is_empty() || rules.pause_days_per_year.get() > 0 || has_days_off;
    if excuses_days && page.history.week_rule().is_none() {
        sentences.push(say!(
            language,
            "It was no rest day, paused day or day off.",
            "该日不是休息日，也未暂停或免签。"
        ));
    }
    if let Some(progress) = page.state.progress {
        let amounts = &page.amounts_of_missed_day;
        let goal = amounts.get(day).and_then(|sum| sum.goal);
        let goal = language.amount(goal.unwrap_or(progress.goal), rules);
        sentences.push(match amounts.on(day) {
            0 => say!(
                language,
                "A day counts once its activities reach {goal}.",
                "当日进度达到 {goal} 才算签到。"
            ),
            amount => say!(
                language,
                "Its activities came to {amount} of {goal}.",
                "该日进度为 {amount} / {goal}。"
            ),
        });
    }
    if rules.late_minutes.get() > 0 {
        let minutes = rules.late_minutes.get();
        sentences.push(say!(
            language,
            "A check-in may arrive {minutes} min late.",
            "签到最多可延迟 {minutes} 分钟上报。"
        ));
    }
    sentences
}
