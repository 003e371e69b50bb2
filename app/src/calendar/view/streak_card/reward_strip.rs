//! The reward strip: a row of tiles with the daily prizes around today.

use daybit_shared::{Item, ItemId, Prize, RulesEngine, Rung, Table, Upcoming};
use leptos::prelude::*;

use crate::cached_view::{CachedView, render_cached};
use crate::language::{Language, say};
use crate::prize_formatter::{PrizeFormatter, bare_points, boost_factor};

#[derive(Clone, PartialEq)]
struct RewardStrip {
    language: Language,
    items: Table<ItemId, Item>,
    rungs: Vec<Rung>,
    /// The count of today's rung, while the track runs.
    today: Option<u32>,
}

/// If every day pays the same, the check-in button already shows the prize.
pub(super) fn has_reward_strip(engine: &RulesEngine<'_>) -> bool {
    let rules = engine.rules();
    rules.rewards.daily.len() > 1 && !rules.has_ended_by(engine.today())
}

pub(crate) fn reward_strip(
    formatter: PrizeFormatter<'_>,
    engine: &RulesEngine<'_>,
    upcoming: &Upcoming,
) -> impl IntoView + use<> {
    render_cached(&RewardStrip {
        language: formatter.language,
        items: formatter.items.clone(),
        rungs: upcoming.strip.clone(),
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
        };
        let tiles = self.rungs.iter();
        let tiles: Vec<_> = tiles
            .map(|rung| tile(formatter, rung, self.today))
            .collect();
        view! { <ol class="strip" aria-label=language.pick("Daily rewards", "每日奖励")>{tiles}</ol> }
    }
}

fn tile(formatter: PrizeFormatter<'_>, rung: &Rung, today: Option<u32>) -> impl IntoView + use<> {
    let language = formatter.language;
    let count = rung.count;
    let day = if today == Some(count) {
        say!(language, "Today", "今天")
    } else {
        say!(language, "Day {count}", "第{count}天")
    };
    let label = TileLabel::of(formatter, &rung.prize);
    let description = description(formatter, rung);
    let badge = rung
        .bonus
        .as_ref()
        .map(|bonus| view! { <mark>{badge(bonus)}</mark> });
    view! {
        <li
            data-rung=count.to_string()
            data-reached=rung.reached
            aria-current=(today == Some(count)).then_some("step")
            title=description.clone()
        >
            <span>{day}</span>
            <span class="spoken">{description.clone()}</span>
            <div aria-hidden="true">
                <i data-good=label.good>{label.icon}</i>
                <b>{label.text}</b>
                {badge}
            </div>
        </li>
    }
}

/// The full text, for the tooltip and for screen readers.
fn description(formatter: PrizeFormatter<'_>, rung: &Rung) -> String {
    let language = formatter.language;
    let mut texts = vec![formatter.prize(&rung.prize)];
    if let Some(bonus) = &rung.bonus {
        let bonus = formatter.prize(bonus);
        texts.push(say!(language, "Bonus: {bonus}", "额外奖励：{bonus}"));
    }
    if rung.reached {
        texts.push(say!(language, "Done", "已完成"));
    }
    texts.retain(|text| !text.is_empty());
    texts.join(language.pick(". ", "。"))
}

fn badge(bonus: &Prize) -> String {
    match points_text(bonus) {
        Some(points) => points,
        None => "🎁".into(),
    }
}

fn points_text(prize: &Prize) -> Option<String> {
    let points = prize.points;
    (points.max > 0).then(|| bare_points(points.min.into(), points.max.into()))
}

/// What a tile shows of its prize. It has room for only the rarest part, and the points.
struct TileLabel {
    /// The style sheet chooses the icon by this name, except for an item.
    good: &'static str,
    icon: String,
    text: String,
}

impl TileLabel {
    fn of(formatter: PrizeFormatter<'_>, prize: &Prize) -> Self {
        let language = formatter.language;
        let drawn = |good, text| Self {
            good,
            icon: String::new(),
            text,
        };
        let mut label = if let Some((id, count)) = prize.items.iter().next() {
            Self {
                good: "item",
                icon: formatter.icon(id).into(),
                text: counted(formatter.item(id), count),
            }
        } else if prize.freezes > 0 {
            drawn(
                "freezes",
                counted(language.pick("Freeze", "保护卡"), prize.freezes.into()),
            )
        } else if prize.cards > 0 {
            drawn(
                "cards",
                counted(language.pick("Card", "补签卡"), prize.cards.into()),
            )
        } else {
            return drawn("points", points_text(prize).unwrap_or("–".into()));
        };
        if let Some(points) = points_text(prize) {
            label.text = format!("{} {points}", label.text);
        }
        label
    }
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
