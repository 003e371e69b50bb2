//! The lines under an event, which say what its net amount is made of.

use daybit_shared::{Earnings, Event, EventDetails, RewardPart, RewardRule, StreakUnit};

use crate::language::say;
use crate::prize_formatter::PrizeFormatter;

/// Staff read these too, so they never hold a code.
pub(super) fn event_parts(
    formatter: PrizeFormatter<'_>,
    event: &Event,
    unit: StreakUnit,
) -> Vec<String> {
    let language = formatter.language;
    let mut parts = Vec::new();
    if let Some(earnings) = event.details.earnings() {
        parts.extend(earned(formatter, &event.details, earnings, unit));
        let is_guest = event.user.is_guest();
        let sold_out = earnings.sold_out.iter();
        parts.extend(sold_out.map(|item| formatter.not_given(item, is_guest)));
    }
    if let EventDetails::Bought {
        cost,
        drawn: Some(drawn),
        ..
    } = &event.details
    {
        let price = language.points(-i64::from(*cost));
        parts.push(say!(language, "Price: {price}", "价格：{price}"));
        parts.push(reward_part(formatter, drawn, unit));
    }
    if !event.codes.is_empty() {
        let codes = language.count(event.codes.len() as i64, "code", "个兑换码");
        parts.push(say!(language, "With {codes}", "附带 {codes}"));
    }
    parts
}

/// A day's plain prize by itself needs no explaining.
fn earned(
    formatter: PrizeFormatter<'_>,
    details: &EventDetails,
    earnings: &Earnings,
    unit: StreakUnit,
) -> Vec<String> {
    let language = formatter.language;
    let rewards = earnings.parts.as_slice();
    if let [only] = rewards
        && only.rule == RewardRule::Daily
        && only.draw.is_none()
        && details.thawed().is_empty()
    {
        return Vec::new();
    }
    let mut parts = Vec::new();
    if let EventDetails::MadeUp { cost, .. } = *details
        && cost > 0
    {
        let price = language.points(-i64::from(cost));
        parts.push(say!(language, "Price: {price}", "补签费用：{price}"));
    }
    if let EventDetails::StreakRepaired { cost, .. } = *details
        && !rewards.is_empty()
    {
        let price = language.points(-i64::from(cost));
        parts.push(say!(language, "Price: {price}", "价格：{price}"));
    }
    if !details.thawed().is_empty() {
        parts.push(say!(language, "The freeze was returned", "已退还保护卡"));
    }
    parts.extend(
        rewards
            .iter()
            .map(|part| reward_part(formatter, part, unit)),
    );
    parts
}

fn reward_part(formatter: PrizeFormatter<'_>, part: &RewardPart, unit: StreakUnit) -> String {
    let language = formatter.language;
    let source = match &part.draw {
        Some(id) => formatter.draw(id).into(),
        None => language.reward_rule(part.rule, part.days.unwrap_or_default(), unit),
    };
    let paid = formatter.won(&part.amounts());
    say!(language, "{source}: {paid}", "{source}：{paid}")
}
