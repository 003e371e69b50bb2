//! The configuration file. `server/package/daybit.toml` describes each key.
//!
//! A key that is left out takes its default, and one that is not known is refused.

mod api_key;
mod check;
mod identity_provider;
mod lines;
mod network;
mod tables;
mod webhook;

use std::time::Duration;
use std::{collections::BTreeMap, fs, mem, path::Path};

use anyhow::{Context, anyhow};
use daybit_shared::wire::{KeyName, Name};
use daybit_shared::{DayStart, Rules, UtcOffset};
use serde::Deserialize;
use url::Url;

pub(crate) use self::api_key::{NamedKey, Scope};
pub(crate) use self::identity_provider::IdentityProvider;
use self::lines::{describe, with_line};
pub(crate) use self::network::Network;
pub(crate) use self::tables::{Archive, Backups, Delivery, Limits, Stats};
pub(crate) use self::webhook::Webhook;
use crate::records::RetentionPolicy;
use crate::rules::{ClockKeys, FileRules, RuleSet};
use crate::support::real_time::RealTime;
use crate::zones::{DefaultClock, Zones};

/// The whole file.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub(crate) site_name: Name,
    pub(crate) zone: String,
    pub(crate) day_start: DayStart,
    pub(crate) user_zones: bool,
    pub(crate) zone_changes_per_month: u32,
    guests: Option<bool>,
    pub(crate) sign_in_url: Option<Url>,
    pub(crate) leaderboard: bool,
    pub(crate) user_groups: bool,
    pub(crate) embed_origins: Vec<String>,
    pub(crate) trusted_proxies: Vec<Network>,
    pub(crate) trusted_user_header: Option<String>,
    pub(crate) redis_prefix: String,
    pub(crate) generated_data: bool,
    /// Read apart from the rest, in the same way as a request that changes them.
    #[serde(skip)]
    pub(crate) rules: FileRules,
    pub(crate) api_keys: BTreeMap<KeyName, NamedKey>,
    pub(crate) identity_provider: Option<IdentityProvider>,
    pub(crate) archive: Archive,
    pub(crate) backups: Backups,
    pub(crate) stats: Stats,
    pub(crate) limits: Limits,
    pub(crate) delivery: Delivery,
    pub(crate) webhooks: Vec<Webhook>,
}

impl Default for Config {
    fn default() -> Self {
        let rules = Rules::default();
        Self {
            site_name: String::from("daybit").try_into().expect("it is short"),
            zone: rules.zone,
            day_start: rules.day_start,
            user_zones: rules.user_zones,
            zone_changes_per_month: rules.zone_changes_per_month,
            guests: None,
            sign_in_url: None,
            leaderboard: true,
            user_groups: false,
            embed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            trusted_user_header: None,
            redis_prefix: "daybit".into(),
            generated_data: false,
            rules: FileRules::default(),
            api_keys: BTreeMap::new(),
            identity_provider: None,
            archive: Archive::default(),
            backups: Backups::default(),
            stats: Stats::default(),
            limits: Limits::default(),
            delivery: Delivery::default(),
            webhooks: Vec::new(),
        }
    }
}

impl Config {
    pub(crate) fn load(file: &Path) -> anyhow::Result<Self> {
        Self::read(file, Self::parse)
    }

    /// Also checks the file's rules against each other, as a server with a new database would.
    pub(crate) fn load_alone(file: &Path) -> anyhow::Result<Self> {
        Self::read(file, Self::parse_alone)
    }

    fn read(file: &Path, parse: fn(&str) -> anyhow::Result<Self>) -> anyhow::Result<Self> {
        let cannot_use = || format!("cannot use the configuration in {}", file.display());
        let text = fs::read_to_string(file).with_context(cannot_use)?;
        parse(&text).with_context(cannot_use)
    }

    fn parse_alone(text: &str) -> anyhow::Result<Self> {
        let config = Self::parse(text)?;
        let today = DayStart::default().day_at(RealTime::now().timestamp(), UtcOffset::UTC);
        let checked = config.rules.set.check_alone(&config.base_rules(), today);
        checked.map_err(|error| with_line(&error, text))?;
        Ok(config)
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let syntax = |error| anyhow!(describe(&error, text));
        let mut others = toml::de::DeTable::parse(text).map_err(syntax)?;
        let entries = mem::take(others.get_mut()).into_iter();
        *others.get_mut() = entries
            .filter(|(key, _)| !RuleSet::has_key(key.get_ref()))
            .collect();
        let mut config: Self =
            serde_path_to_error::deserialize(toml::Deserializer::from(others))
                .map_err(|error| anyhow!("{}, {}", error.path(), describe(error.inner(), text)))?;
        config.zone = Zones::name(&config.zone).context("zone")?.into();
        check::values(&config)?;

        let file: toml::Table = text.parse().map_err(syntax)?;
        let mut clock = ClockKeys::of(&config.base_rules()).to_keys();
        clock.retain(|key, _| file.contains_key(key));
        config.rules = FileRules {
            set: RuleSet::of_toml(file)?,
            clock,
        };
        let checked = config.rules.set.check_parts(&config.base_rules());
        checked.map_err(|error| with_line(&error, text))?;
        Ok(config)
    }

    /// Anyone can be any number of guests. So unless the file says otherwise, they are off once
    /// there is a way to sign in, or a webhook that might pay them.
    pub(crate) fn has_guests(&self, has_webhook: bool) -> bool {
        let has_sign_in = self.sign_in_url.is_some()
            || self.identity_provider.is_some()
            || self.trusted_user_header.is_some();
        self.guests.unwrap_or(!has_sign_in && !has_webhook)
    }

    pub(crate) fn default_clock(&self, zones: &Zones) -> DefaultClock {
        zones.default_clock(&self.zone, self.day_start)
    }

    pub(crate) fn retention_policy(&self) -> RetentionPolicy {
        let forget_after = self.archive.forget_after_months;
        RetentionPolicy {
            open_months: self.archive.keep_months,
            kept_months: (forget_after > 0).then_some(forget_after),
            retired_bitmap_ttl: Duration::from_hours(24) * self.archive.expire_after_days,
            figure_days: self.stats.days,
        }
    }

    /// The default rules, with the installation's own keys, which are the same in every track.
    pub(crate) fn base_rules(&self) -> Rules {
        Rules {
            zone: self.zone.clone(),
            day_start: self.day_start,
            user_zones: self.user_zones,
            zone_changes_per_month: self.zone_changes_per_month,
            ..Rules::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use daybit_shared::TrackId;
    use regex::Regex;

    use super::*;

    #[test]
    fn the_sample_sets_no_rule_but_spells_out_their_defaults() {
        let text = include_str!("../../package/daybit.toml");
        let sample = Config::parse(text).unwrap();
        assert!(sample.rules.set.tracks.is_empty() && sample.rules.set.catalog.is_empty());
        assert_eq!(sample.guests, None);

        let default_line = Regex::new(r"(?m)^#([a-z\[])").unwrap();
        let spelt_out = Config::parse(&default_line.replace_all(text, "$1")).unwrap();
        let mut rules = serde_json::json!(Rules::default());
        for (key, value) in &spelt_out.rules.set.tracks[&TrackId::DEFAULT] {
            rules[key] = value.clone();
        }
        assert_eq!(Rules::deserialize(rules).unwrap(), Rules::default());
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
            ("[rewards]\ndaily = []", "rewards.daily"),
            ("[rewards]\nevery = { 0 = 5 }", "rewards.every"),
            ("[rewards]\nmilestones = { week = 5 }", "rewards.milestones"),
            (
                "[points]\ndaily = [1]",
                "points, line 1: this table is now called `rewards`",
            ),
            (
                "[tracks.a.points]",
                "tracks.a.points, line 1: this table is now called `rewards`",
            ),
            ("rewards.every = { 7 = 1, 07 = 2 }", "rewards.every"),
            ("[tracks.Spring]", "`Spring` is not a track's id"),
            ("[tracks.default]", "top level"),
            ("tracks.a = 1", "tracks.a must be a table"),
            ("tracks.a.zone = 'UTC'", "tracks.a.zone"),
            (
                "tracks.a = { starts = 2026-02-03, ends = 2026-02-01 }",
                "tracks.a.ends",
            ),
            ("tracks.a.rewards.daily = []", "tracks.a."),
            (
                "shop.a = { price = 1, gives.freezes = 1, track = 'b' }",
                "shop.a.track",
            ),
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
            (
                "api_keys.a = { key = 'short', scopes = ['read'] }",
                "api_keys.a.key is too weak",
            ),
            (
                "api_keys.a = { key = 'short', scopes = [] }",
                "api_keys.a.scopes is empty",
            ),
            (
                "api_keys.a = { key = 'short', scopes = ['write'] }",
                "check_in",
            ),
            (
                "api_keys.a = { key = '0123456789abcdef 0123456789abcdef', scopes = ['read'] }",
                "no spaces",
            ),
            (
                "api_keys.a = { key = '0123456789abcdef0123456789abcdef', scopes = ['read'] }\n\
                 api_keys.b = { key = '0123456789abcdef0123456789abcdef', scopes = ['rules'] }",
                "api_keys.b.key is the same",
            ),
            (
                "identity_provider = { jwks_url = 'https://a.example', audience = 'a' }",
                "issuer",
            ),
            (
                "identity_provider = { jwks_url = 'https://a.example', issuer = 'i', audience = '' }",
                "identity_provider.audience",
            ),
            ("trusted_user_header = 'Remote-User'", "trusted_proxies"),
            ("trusted_user_header = 'Remote User'", "header's name"),
            ("site_name = ' '", "site_name"),
            ("site_name = \"a\\nb\"", "site_name"),
            ("sign_in_url = '/sign-in'", "sign_in_url"),
            ("sign_in_url = 'javascript:go()'", "sign_in_url"),
            ("trusted_proxies = ['nginx']", "trusted_proxies"),
            (
                "[[webhooks]]\nurl = 'http://127.0.0.1:9/'\nsecret = 'whsec_c2hvcnQ='",
                "secret",
            ),
        ] {
            let message = format!("{:#}", Config::parse_alone(text).err().expect(text));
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
