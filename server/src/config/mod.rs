//! The configuration file. `server/package/daybit.toml` describes each key.
//!
//! A key that is left out takes its default, and one that is not known is refused.

mod check;
mod check_catalog;
mod check_rewards;
mod network;
mod tables;
mod webhook;

use std::{fs, path::Path};

use anyhow::{Context, anyhow, ensure};
use daybit_shared::{
    Catalog, DatedBoost, DayStart, FreezeRules, Item, ItemId, MakeUpRules, Offer, OfferId,
    RewardRules, Rules, Table,
};
use serde::Deserialize;
use url::Url;

pub(crate) use self::network::Network;
pub(crate) use self::tables::{Archive, Delivery, Limits, Stats};
pub(crate) use self::webhook::Webhook;
use crate::zones::Zones;

/// The whole file.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub(crate) zone: String,
    pub(crate) day_start: DayStart,
    pub(crate) user_zones: bool,
    pub(crate) zone_changes_per_month: u32,
    pub(crate) self_check_in: bool,
    pub(crate) guests: bool,
    pub(crate) sign_in_url: Option<Url>,
    pub(crate) leaderboard: bool,
    pub(crate) embed_origins: Vec<String>,
    pub(crate) trusted_proxies: Vec<Network>,
    pub(crate) redis_prefix: String,
    pub(crate) generated_data: bool,
    pub(crate) make_up: MakeUpRules,
    #[serde(alias = "points")]
    rewards: RewardRules,
    boosts: Vec<DatedBoost>,
    pub(crate) freezes: FreezeRules,
    items: Table<ItemId, Item>,
    shop: Table<OfferId, Offer>,
    pub(crate) archive: Archive,
    pub(crate) stats: Stats,
    pub(crate) limits: Limits,
    pub(crate) delivery: Delivery,
    pub(crate) webhooks: Vec<Webhook>,
}

impl Default for Config {
    fn default() -> Self {
        let rules = Rules::default();
        Self {
            zone: rules.zone,
            day_start: rules.day_start,
            user_zones: rules.user_zones,
            zone_changes_per_month: rules.zone_changes_per_month,
            self_check_in: rules.self_check_in,
            guests: true,
            sign_in_url: None,
            leaderboard: true,
            embed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            redis_prefix: "daybit".into(),
            generated_data: false,
            make_up: MakeUpRules::default(),
            rewards: RewardRules::default(),
            boosts: Vec::new(),
            freezes: FreezeRules::default(),
            items: Table::default(),
            shop: Table::default(),
            archive: Archive::default(),
            stats: Stats::default(),
            limits: Limits::default(),
            delivery: Delivery::default(),
            webhooks: Vec::new(),
        }
    }
}

impl Config {
    pub(crate) fn load(file: &Path) -> anyhow::Result<Self> {
        let cannot_use = || format!("cannot use the configuration in {}", file.display());
        let text = fs::read_to_string(file).with_context(cannot_use)?;
        Self::parse(&text).with_context(cannot_use)
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let table =
            toml::Deserializer::parse(text).map_err(|error| anyhow!(describe(&error, text)))?;
        let rewards_key = rewards_key(text)?;
        let mut config: Self = serde_path_to_error::deserialize(table)
            .map_err(|error| anyhow!("{}, {}", error.path(), describe(error.inner(), text)))?;
        config.zone = Zones::name(&config.zone).context("zone")?.into();
        check::values(&config)?;
        check_rewards::boosts(&config.boosts)?;
        check_rewards::rewards(rewards_key, &config.rewards, &config.catalog())?;
        Ok(config)
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules {
            zone: self.zone.clone(),
            day_start: self.day_start,
            user_zones: self.user_zones,
            zone_changes_per_month: self.zone_changes_per_month,
            self_check_in: self.self_check_in,
            make_up: self.make_up.clone(),
            rewards: self.rewards.clone(),
            boosts: self.boosts.clone(),
            freezes: self.freezes.clone(),
            ..Rules::default()
        }
    }

    pub(crate) fn catalog(&self) -> Catalog {
        Catalog {
            items: self.items.clone(),
            shop: self.shop.clone(),
        }
    }
}

/// What the file calls its table of rewards, so that a message can use the same name.
fn rewards_key(text: &str) -> anyhow::Result<&'static str> {
    let keys = toml::de::DeTable::parse(text)?.into_inner();
    let has_old_name = keys.contains_key("points");
    ensure!(
        !(has_old_name && keys.contains_key("rewards")),
        "[points] is another name for [rewards]: keep one of them"
    );
    Ok(if has_old_name { "points" } else { "rewards" })
}

/// The parser's own message quotes the line, which may hold a webhook's secret.
fn describe(error: &toml::de::Error, text: &str) -> String {
    let position = error.span().map_or(0, |span| span.start);
    let line = text[..position].matches('\n').count() + 1;
    format!("line {line}: {}", error.message())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_spells_out_the_defaults() {
        assert_eq!(
            Config::parse(include_str!("../../package/daybit.toml"))
                .unwrap()
                .rules(),
            Rules::default()
        );
    }

    #[test]
    fn an_unknown_key_or_impossible_value_is_named() {
        for (text, named) in [
            ("colour = 1", "colour"),
            ("[make_up]\nwindow = 1", "window"),
            ("[make_up]\ncost = -1", "make_up.cost"),
            ("zone = 'Mars/Olympus'", "Mars/Olympus"),
            ("day_start = '13:00'", "day_start"),
            ("[archive]\nkeep_months = 1", "archive.keep_months"),
            (
                "[archive]\nforget_after_months = 1",
                "archive.forget_after_months",
            ),
            ("[points]\ndaily = []", "points.daily"),
            ("[points]\nevery = { 0 = 5 }", "points.every"),
            ("[points]\nmilestones = { week = 5 }", "points.milestones"),
            ("[points]\n[rewards]", "keep one"),
            ("rewards.every = { 7 = 1, 07 = 2 }", "7 is named twice"),
            ("rewards.monthly = { 32 = 1 }", "rewards.monthly"),
            ("rewards.daily_by = 'week'", "rewards.daily_by"),
            ("rewards.daily = [1, -1]", "rewards.daily[1]"),
            ("rewards.daily = [{ point = 1 }]", "point"),
            (
                "rewards.daily = [{ points = { min = 2, max = 1 } }]",
                "rewards.daily[0].points",
            ),
            (
                "rewards.totals.9 = { items.pony = 1 }",
                "rewards.totals.9.items.pony",
            ),
            (
                "items.a = {}\nrewards.daily = [{ items.a = -1 }]",
                "rewards.daily[0].items.a",
            ),
            (
                "boosts = [{ from = '2026-01-01', to = '2026-01-02', percent = 50 }]",
                "boosts[0].percent",
            ),
            (
                "boosts = [{ from = '2026-01-02', to = '2026-01-01', percent = 200 }]",
                "boosts[0]",
            ),
            (
                "boosts = [{ from = '2026-01-05', to = '2026-01-09', percent = 200 }, \
                           { from = '2026-01-01', to = '2026-01-05', percent = 300 }]",
                "two include 2026-01-05",
            ),
            ("shop.a = { gives.cards = 1 }", "price"),
            ("shop.a = { price = 1, gives = {} }", "shop.a.gives"),
            ("shop.a = { price = 1, gives = 5 }", "shop.a.gives.points"),
            (
                "shop.a = { price = 1, gives.freezes = 3 }",
                "freezes.max_held",
            ),
            ("shop.a = { price = 0, gives.cards = 1 }", "per_month"),
            ("[items.Coupon]", "`Coupon` is not an id"),
            (
                "[items.coupon]\ntitle = { fr = 'bon' }",
                "items.coupon.title",
            ),
            ("[items.coupon]\ntitle = ' '", "items.coupon.title"),
            (
                "[items.coupon]\nicon = 'https://a.example/a.png'",
                "items.coupon.icon",
            ),
            ("redis_prefix = 'a{b}'", "redis_prefix"),
            (
                "embed_origins = ['https://a.example/path']",
                "embed_origins",
            ),
            ("sign_in_url = '/sign-in'", "sign_in_url"),
            ("sign_in_url = 'javascript:go()'", "sign_in_url"),
            ("trusted_proxies = ['nginx']", "trusted_proxies"),
            (
                "[[webhooks]]\nurl = 'http://127.0.0.1:9/'\nsecret = 'whsec_c2hvcnQ='",
                "secret",
            ),
        ] {
            let message = format!("{:#}", Config::parse(text).err().expect(text));
            assert!(message.contains(named), "{text}: {message}");
        }
    }

    #[test]
    fn a_syntax_error_does_not_quote_a_secret() {
        let message = Config::parse("[[webhooks]]\nsecret = \"whsec_private")
            .err()
            .unwrap()
            .to_string();
        assert!(
            message.contains("line 2") && !message.contains("private"),
            "{message}"
        );
    }
}
