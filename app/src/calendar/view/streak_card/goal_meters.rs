//! What the user is working towards: today's goal, the week's, and the next prize for the streak.

use daybit_shared::{GoalProgress, RulesEngine};

use crate::calendar::view::meter::Meter;
use crate::language::{Language, say};
use crate::prize_formatter::PrizeFormatter;

/// Those after today's, with the nearest first.
pub(super) fn goal_meters(formatter: PrizeFormatter<'_>, engine: &RulesEngine<'_>) -> Vec<Meter> {
    let mut meters = Vec::new();
    if engine.rules().runs_on(engine.today()) {
        meters.extend(weeks_goal(formatter.language, engine));
    }
    meters.extend(next_reward(formatter, engine));
    meters
}

pub(super) fn days_goal(language: Language, engine: &RulesEngine<'_>) -> Option<Meter> {
    let GoalProgress { amount, goal } = engine.goal_progress()?;
    let figure = if amount > goal {
        let amount = language.amount(amount, engine.rules());
        say!(
            language,
            "{amount} (goal: {goal})",
            "{amount}（目标 {goal}）"
        )
    } else {
        format!("{amount} / {}", language.amount(goal, engine.rules()))
    };
    Some(Meter {
        class: "meter day-goal",
        label: say!(language, "Today's goal", "今日目标"),
        figure,
        value: amount,
        full: goal,
    })
}

fn weeks_goal(language: Language, engine: &RulesEngine<'_>) -> Option<Meter> {
    let rule = engine.user().history.week_rule()?;
    let count = engine.count_in(rule.week_of(engine.today())).checked;
    Some(Meter {
        class: "meter week-goal",
        label: say!(language, "This week", "本周"),
        figure: language.days_of_goal(count, rule.goal),
        value: count,
        full: rule.goal,
    })
}

fn next_reward(formatter: PrizeFormatter<'_>, engine: &RulesEngine<'_>) -> Option<Meter> {
    let language = formatter.language;
    let next = engine.next_reward()?;
    let streak = engine.streak();
    let to_go = language.length(next.at_streak - streak.current, streak.unit);
    Some(Meter {
        class: "meter next-reward",
        label: say!(language, "{to_go} to go", "再签 {to_go}"),
        figure: formatter.prize(&next.prize),
        value: streak.current,
        full: next.at_streak,
    })
}
