//! What today's check-in is made of, so that the strip's figure and the button's add up.

use daybit_shared::{RewardPart, RewardRule, RulesEngine};
use leptos::prelude::*;

use super::reward_strip::has_reward_strip;
use crate::calendar::model::Preview;
use crate::prize_formatter::PrizeFormatter;

/// `None` if the strip or the button already shows all of it.
pub(super) fn prize_sum(
    formatter: PrizeFormatter<'_>,
    engine: &RulesEngine<'_>,
    preview: &Preview,
) -> Option<impl IntoView + use<>> {
    let language = formatter.language;
    let skipped = &preview.outcome.skipped;
    let is_shown_elsewhere = |part: &RewardPart| {
        let is_only_points = *part == RewardPart::daily(part.points);
        part.rule == RewardRule::Daily && (is_only_points || has_reward_strip(engine))
    };
    if skipped.is_nothing() && preview.most.parts.iter().all(is_shown_elsewhere) {
        return None;
    }

    let line =
        |label: String, amounts: String| view! { <li><span>{label}</span><b>{amounts}</b></li> };
    let mut lines = Vec::new();
    for most in &preview.most.parts {
        let mut least_parts = preview.outcome.reward.parts.iter();
        let least = least_parts.find(|least| {
            (least.rule, least.days, &least.draw) == (most.rule, most.days, &most.draw)
        });
        let least = least.map(RewardPart::amounts).unwrap_or_default();
        let label = language.reward_rule(
            most.rule,
            most.days.unwrap_or_default(),
            engine.streak().unit,
        );
        let amounts = formatter.up_to(&least, most.points);
        lines.push(line(
            label,
            formatter.with_draw(amounts, most.draw.as_ref()),
        ));
    }
    if !skipped.is_nothing() {
        let label = language.pick("Will not be paid", "不会发放").into();
        lines.push(line(label, formatter.unsigned_prize(skipped)));
    }
    Some(view! { <ul class="sum">{lines}</ul> })
}
