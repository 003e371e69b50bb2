//! The preview of a streak repair, and the form that buys it.

use daybit_shared::{
    Extreme, Refusal, RepairOffer, Reward, RewardPart, RulesEngine, StockDispenser, StreakUnit,
};
use leptos::prelude::*;

use super::{Fact, before_and_after, choices, dead_end, dialog_page, facts};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;

pub struct RepairPage<'a> {
    /// Knows what is left for this user.
    pub dispenser: StockDispenser<'a>,
    /// A fresh idempotency key.
    pub key: String,
    /// The form sends it back, so that the server sells only what was shown.
    pub fingerprint: String,
}

/// What the repair would earn, with any random points at either end of their range.
struct Prizes {
    least: Reward,
    most: Reward,
}

impl Prizes {
    fn of(engine: &RulesEngine<'_>, dispenser: StockDispenser<'_>) -> Result<Self, Refusal> {
        let earned = |dice| {
            let dispenser = StockDispenser { dice, ..dispenser };
            engine.clone().repair_streak(None, &dispenser)
        };
        Ok(Self {
            least: earned(&Extreme::Least)?,
            most: earned(&Extreme::Most)?,
        })
    }
}

pub fn repair(frame: Frame<'_>, engine: &RulesEngine<'_>, page: RepairPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Repair your streak", "修复连签");
    let Some(offer) = engine.repair_offer() else {
        let why = language.refusal(Refusal::NothingToRepair);
        return dialog_page(frame, title, dead_end(frame, why));
    };
    let mut lines = terms(language, engine, &offer);
    let next_step = match Prizes::of(engine, page.dispenser) {
        Ok(prizes) => {
            lines.extend(prize_lines(frame, &prizes));
            lines.push(balance(language, engine, &offer, &prizes));
            form(frame, &offer, page)
        }
        Err(refusal) => dead_end(frame, language.refusal(refusal)),
    };
    let content = view! {
        {facts(lines)}
        <p class="hint">{hint(language, &offer)}</p>
        {next_step}
    };
    dialog_page(frame, title, content.into_html())
}

fn terms(language: Language, engine: &RulesEngine<'_>, offer: &RepairOffer) -> Vec<Fact> {
    vec![
        Fact {
            name: "days",
            label: say!(language, "Days", "修复的日期"),
            value: language.list_of_days(&offer.days),
        },
        Fact {
            name: "streak",
            label: say!(language, "Streak", "连续天数"),
            value: before_and_after(engine.streak().current, language.days(offer.streak)),
        },
        Fact {
            name: "price",
            label: say!(language, "Price", "价格"),
            value: language.points(offer.price),
        },
    ]
}

fn prize_lines(frame: Frame<'_>, prizes: &Prizes) -> Vec<Fact> {
    let formatter = frame.formatter();
    let language = formatter.language;
    let mut lines = Vec::new();
    let mut least_parts = prizes.least.parts.iter().peekable();
    for most in &prizes.most.parts {
        // A part that pays nothing is not listed, so the unluckiest reward may lack it.
        let least = least_parts.next_if(|least| {
            (least.rule, least.days, &least.draw) == (most.rule, most.days, &most.draw)
        });
        let least = least.map(RewardPart::amounts).unwrap_or_default();
        let amounts = formatter.up_to(&least, most.points);
        lines.push(Fact {
            name: "prize",
            label: language.reward_rule(most.rule, most.days.unwrap_or_default(), StreakUnit::Day),
            value: formatter.with_draw(amounts, most.draw.as_ref()),
        });
    }
    let is_guest = frame.viewer.is_some_and(|viewer| viewer.id.is_guest());
    for item in &prizes.most.sold_out {
        lines.push(Fact {
            name: "not-given",
            label: say!(language, "Will not be paid", "不会发放"),
            value: formatter.not_given(item, is_guest),
        });
    }
    lines
}

fn balance(
    language: Language,
    engine: &RulesEngine<'_>,
    offer: &RepairOffer,
    prizes: &Prizes,
) -> Fact {
    let points = engine.user().account.balances.points;
    let paid_for = points - i64::from(offer.price);
    let most = language.points(paid_for + prizes.most.points);
    let after = if prizes.least.points < prizes.most.points {
        format!("{}–{most}", paid_for + prizes.least.points)
    } else {
        most
    };
    let label = if prizes.most.draws().next().is_some() {
        say!(language, "Balance, before the draw", "余额（不含抽奖）")
    } else {
        say!(language, "Balance", "余额")
    };
    Fact {
        name: "balance",
        label,
        value: before_and_after(points, after),
    }
}

fn hint(language: Language, offer: &RepairOffer) -> String {
    let until = language.short_date(offer.until);
    let mut hint = say!(
        language,
        "Repaired days are frozen: they keep your streak, but do not add to it. The offer lasts until the end of {until}.",
        "修复的日期记为已保护：连签不中断，但不计入天数。{until}结束前有效。"
    );
    if let Some(left) = offer.left.filter(|left| *left > 0) {
        let left = language.count(left, "repair", "次");
        hint += &say!(
            language,
            " You have {left} left this month.",
            "本月还可修复 {left}。"
        );
    }
    hint
}

fn form(frame: Frame<'_>, offer: &RepairOffer, page: RepairPage<'_>) -> Html {
    let language = frame.language();
    let price = language.points(offer.price);
    view! {
        <form method="post" action=frame.action("/repair")>
            <input type="hidden" name="price" value=offer.price.to_string()/>
            <input type="hidden" name="key" value=page.key/>
            <input type="hidden" name="previewed" value=page.fingerprint/>
            {choices(frame, say!(language, "Repair for {price}", "用 {price}修复"))}
        </form>
    }
    .into_html()
}
