//! The reward strip: a row of tiles with the daily prizes around today.

use daybit_shared::{DrawId, Item, ItemId, Prize, RulesEngine, Rung, Table, Title, Upcoming};
use leptos::prelude::*;

use crate::cached_view::{CachedView, render_cached};
use crate::calendar::model::Model;
use crate::language::{Language, say};
use crate::prize_formatter::{PrizeFormatter, bare_points, boost_factor};

#[derive(Clone, PartialEq)]
struct RewardStrip {
    language: Language,
    items: Table<ItemId, Item>,
    draws: Table<DrawId, Option<Title>>,
    rungs: Vec<Rung>,
    /// The number on the first tile. A ladder that cycles counts from 1 each time.
    first_step: u32,
    /// The count of today's rung, while the track runs.
    today: Option<u32>,
}

/// If every day pays the same, the check-in button already shows the prize.
pub(super) fn has_reward_strip(engine: &RulesEngine<'_>) -> bool {
    let rules = engine.rules();
    rules.rewards.daily.len() > 1 && !rules.has_ended_by(engine.today())
}

pub(super) fn reward_strip(
    model: &Model,
    engine: &RulesEngine<'_>,
    upcoming: &Upcoming,
) -> impl IntoView + use<> {
    render_cached(&RewardStrip {
        language: model.setup.language,
        items: model.confirmed.items.clone(),
        draws: model.confirmed.draws.clone(),
        rungs: upcoming.strip.clone(),
        first_step: upcoming
            .strip
            .first()
            .map_or(1, |rung| engine.rules().rewards.step_of(rung.count)),
        today: engine
            .rules()
            .runs_on(engine.today())
            .then_some(upcoming.today),
    })
}

impl CachedView for RewardStrip {
    #[cfg(feature = "ssr")]
    fn bucket(&self) -> u32 {
        self.today.unwrap_or_default()
    }

    fn view(&self) -> impl IntoView + use<> {
        let language = self.language;
        let formatter = PrizeFormatter {
            language,
            items: &self.items,
            draws: &self.draws,
        };
        let tiles = self.rungs.iter().zip(self.first_step..);
        let tiles: Vec<_> = tiles
            .map(|(rung, step)| tile(formatter, rung, step, self.today))
            .collect();
        view! { <ol class="strip" aria-label=language.pick("Daily rewards", "每日奖励")>{tiles}</ol> }
    }
}

fn tile(
    formatter: PrizeFormatter<'_>,
    rung: &Rung,
    step: u32,
    today: Option<u32>,
) -> impl IntoView + use<> {
    let language = formatter.language;
    let is_today = today == Some(rung.count);
    let day = if is_today {
        say!(language, "Today", "今天")
    } else {
        say!(language, "Day {step}", "第{step}天")
    };
    let (good, icon) = formatter.icon_of(&rung.prize);
    let lines = short_parts(formatter, &rung.prize).into_iter();
    let bonus = rung.bonus.as_ref().map(|bonus| {
        let parts = short_parts(formatter, bonus).join(" ");
        view! { <mark>{say!(language, "Bonus {parts}", "额外 {parts}")}</mark> }
    });
    let is_skipped = rung.reached && !rung.paid;
    let skipped =
        is_skipped.then(|| view! { <em>{language.prize_state(rung.reached, rung.paid)}</em> });
    view! {
        <li
            data-rung=rung.count.to_string()
            data-reached=rung.reached
            data-skipped=is_skipped
            aria-current=is_today.then_some("step")
        >
            <span>{day}</span>
            <span class="spoken">{description(formatter, rung)}</span>
            <div aria-hidden="true">
                <i data-good=good>{icon}</i>
                {lines.map(|line| view! { <b>{line}</b> }).collect_view()}
                {bonus}
                {skipped}
            </div>
        </li>
    }
}

/// What a screen reader says.
fn description(formatter: PrizeFormatter<'_>, rung: &Rung) -> String {
    let language = formatter.language;
    let mut texts = vec![formatter.prize(&rung.prize)];
    if let Some(bonus) = &rung.bonus {
        let bonus = formatter.prize(bonus);
        texts.push(say!(language, "Bonus: {bonus}", "额外奖励：{bonus}"));
    }
    texts.push(language.prize_state(rung.reached, rung.paid).into());
    texts.retain(|text| !text.is_empty());
    texts.join(language.pick(". ", "。"))
}

/// Every part of the prize, each in a word or two.
fn short_parts(formatter: PrizeFormatter<'_>, prize: &Prize) -> Vec<String> {
    let language = formatter.language;
    let mut parts = Vec::new();
    if let Some(id) = &prize.draw {
        parts.push(formatter.draw(id).into());
    }
    for (id, count) in prize.items.iter() {
        parts.push(counted(formatter.item(id), count));
    }
    if prize.freezes > 0 {
        parts.push(counted(
            language.pick("Freeze", "保护卡"),
            prize.freezes.into(),
        ));
    }
    if prize.cards > 0 {
        parts.push(counted(language.pick("Card", "补签卡"), prize.cards.into()));
    }
    if prize.points.max > 0 {
        parts.push(bare_points(
            prize.points.min.into(),
            prize.points.max.into(),
        ));
    }
    if parts.is_empty() {
        parts.push("–".into());
    }
    parts
}

fn counted(name: &str, count: i64) -> String {
    if count == 1 {
        name.into()
    } else {
        format!("{name} ×{count}")
    }
}

/// `None` if today has no boost.
pub(super) fn boost_note(language: Language, percent: u32) -> Option<impl IntoView + use<>> {
    if percent <= 100 {
        return None;
    }
    let factor = boost_factor(percent);
    let text = say!(language, "Points ×{factor} today", "今日积分 ×{factor}");
    Some(view! { <p class="boost" data-boost=percent.to_string()>{text}</p> })
}
