//! The configuration file. `docs/configuration.md` describes each key.

use std::{fmt::Display, fs, net::IpAddr, ops::RangeInclusive, path::Path};

use anyhow::{Context, ensure};
use daybit_shared::{ChangeKind, DayStart, FreezeRules, MakeUpRules, PointRules, Rules};
use ipnet::IpNet;
use serde::Deserialize;
use url::Url;

use crate::zones::Zones;

/// A struct of keys with their defaults, which refuses any other key.
macro_rules! table {
    ($name:ident { $($key:ident: $kind:ty = $default:expr),* $(,)? }) => {
        #[derive(Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name { $(pub(crate) $key: $kind,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }
    };
}

table!(Config {
    zone: String = Rules::default().zone,
    day_start: DayStart = Rules::default().day_start,
    user_zones: bool = Rules::default().user_zones,
    zone_changes_per_month: u32 = Rules::default().zone_changes_per_month,
    self_check_in: bool = Rules::default().self_check_in,
    guests: bool = true,
    leaderboard: bool = true,
    embed_origins: Vec<String> = Vec::new(),
    trusted_proxies: Vec<Network> = Vec::new(),
    redis_prefix: String = "daybit".into(),
    generated_data: bool = false,
    make_up: MakeUpRules = MakeUpRules::default(),
    points: PointRules = PointRules::default(),
    freezes: FreezeRules = FreezeRules::default(),
    archive: Archive = Archive::default(),
    stats: Stats = Stats::default(),
    limits: Limits = Limits::default(),
    delivery: Delivery = Delivery::default(),
    webhooks: Vec<Webhook> = Vec::new(),
});

table!(Archive {
    keep_months: u32 = 2,
    expire_after_days: u32 = 0,
    forget_after_months: u32 = 0,
    every_seconds: u32 = 300,
});

table!(Stats { days: u32 = 400 });

table!(Limits {
    user_requests_per_minute: u32 = 600,
    new_guests_per_hour: u32 = 300,
    failed_logins_per_minute: u32 = 30,
    requests_in_flight: u32 = 2048,
    connections: u32 = 10_000,
    client_timeout_seconds: u32 = 30,
});

table!(Delivery {
    timeout_seconds: u32 = 15,
    first_retry_ms: u32 = 1000,
    longest_retry_seconds: u32 = 3600,
    attempts: u32 = 30,
});

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Webhook {
    pub(crate) url: Url,
    pub(crate) secret: String,
    name: Option<String>,
    /// Every type if left out.
    pub(crate) types: Option<Vec<ChangeKind>>,
}

impl Webhook {
    /// What progress is stored under, and what logs show. A URL's password and query may be secret.
    pub(crate) fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| {
            format!(
                "{}{}",
                self.url.origin().ascii_serialization(),
                self.url.path()
            )
        })
    }
}

/// An address, or a range like `10.0.0.0/8`.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an address like 127.0.0.1, or a range like 10.0.0.0/8"
)]
pub(crate) enum Network {
    One(IpAddr),
    Range(IpNet),
}

impl Network {
    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        match self {
            Self::One(one) => *one == address,
            Self::Range(range) => range.contains(&address),
        }
    }
}

impl Config {
    pub(crate) fn load(file: &Path) -> anyhow::Result<Self> {
        let parsed = fs::read_to_string(file)
            .map_err(anyhow::Error::from)
            .and_then(|text| Self::parse(&text));
        parsed.with_context(|| format!("cannot use the configuration in {}", file.display()))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        // The parser's own message quotes the line, which may hold a webhook's secret.
        let describe = |error: &toml::de::Error| {
            let line = error
                .span()
                .map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            format!("line {line}: {}", error.message())
        };
        let table =
            toml::Deserializer::parse(text).map_err(|error| anyhow::anyhow!(describe(&error)))?;
        let mut config: Self = serde_path_to_error::deserialize(table)
            .map_err(|error| anyhow::anyhow!("{}, {}", error.path(), describe(error.inner())))?;
        config.zone = Zones::name(&config.zone).context("zone")?.into();
        config.check_numbers()?;
        config.check_names()?;
        Ok(config)
    }

    fn check_numbers(&self) -> anyhow::Result<()> {
        let Self {
            archive,
            limits,
            delivery,
            points,
            ..
        } = self;
        within("make_up.window_days", self.make_up.window_days, 0..=3660)?;
        within("freezes.max_held", self.freezes.max_held, 0..=10_000)?;
        within("the length of points.daily", points.daily.len(), 1..=1000)?;
        for (key, prizes) in [
            ("points.milestones", &points.milestones.0),
            ("points.every", &points.every.0),
        ] {
            within(&format!("the length of {key}"), prizes.len(), 0..=1000)?;
            prizes.iter().try_for_each(|prize| {
                within(&format!("each key of {key}"), prize.days, 1..=100_000)
            })?;
            ensure!(
                prizes.windows(2).all(|pair| pair[0].days != pair[1].days),
                "{key} names a number of days twice"
            );
        }
        within("archive.keep_months", archive.keep_months, 2..=1200)?;
        within(
            "archive.expire_after_days",
            archive.expire_after_days,
            0..=36_500,
        )?;
        within("archive.every_seconds", archive.every_seconds, 1..=86_400)?;
        if archive.forget_after_months > 0 {
            within(
                "archive.forget_after_months",
                archive.forget_after_months,
                archive.keep_months..=12_000,
            )?;
        }
        within("stats.days", self.stats.days, 1..=3660)?;
        within(
            "limits.requests_in_flight",
            limits.requests_in_flight,
            1..=1_000_000,
        )?;
        within("limits.connections", limits.connections, 1..=1_000_000)?;
        within(
            "limits.client_timeout_seconds",
            limits.client_timeout_seconds,
            1..=3600,
        )?;
        within(
            "delivery.timeout_seconds",
            delivery.timeout_seconds,
            1..=300,
        )?;
        within(
            "delivery.first_retry_ms",
            delivery.first_retry_ms,
            1..=3_600_000,
        )?;
        within(
            "delivery.longest_retry_seconds",
            delivery.longest_retry_seconds,
            1..=86_400,
        )?;
        within("delivery.attempts", delivery.attempts, 1..=1000)
    }

    fn check_names(&self) -> anyhow::Result<()> {
        // Braces would change the hash tag, and glob characters the meaning of a SCAN pattern.
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.:".contains(letter);
        ensure!(
            !self.redis_prefix.is_empty() && self.redis_prefix.chars().all(is_plain),
            "redis_prefix must be made of letters, digits, `-`, `_`, `.` and `:`"
        );
        for origin in &self.embed_origins {
            let is_origin =
                Url::parse(origin).is_ok_and(|url| url.origin().ascii_serialization() == *origin);
            ensure!(
                is_origin,
                "embed_origins: `{origin}` is not an origin like https://app.example.com, with no path"
            );
        }
        for (index, hook) in self.webhooks.iter().enumerate() {
            let name = hook.name();
            ensure!(
                matches!(hook.url.scheme(), "http" | "https"),
                "webhooks: the url of {name} must be http or https"
            );
            ensure!(
                hook.secret.trim_start_matches("whsec_").len() >= 32
                    && standardwebhooks::Webhook::new(&hook.secret).is_ok(),
                "webhooks: the secret of {name} must be `whsec_` and at least 24 random bytes in base64"
            );
            ensure!(
                hook.types.as_ref().is_none_or(|types| !types.is_empty()),
                "webhooks: types is empty for {name}"
            );
            let is_taken = self.webhooks[..index]
                .iter()
                .any(|earlier| earlier.name() == name);
            ensure!(
                !is_taken,
                "webhooks: two are called {name}; give each a `name` of its own"
            );
        }
        Ok(())
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules {
            zone: self.zone.clone(),
            day_start: self.day_start,
            user_zones: self.user_zones,
            zone_changes_per_month: self.zone_changes_per_month,
            self_check_in: self.self_check_in,
            make_up: self.make_up.clone(),
            points: self.points.clone(),
            freezes: self.freezes.clone(),
        }
    }
}

fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> anyhow::Result<()> {
    ensure!(
        range.contains(&value),
        "{key} must be from {} to {}, not {value}",
        range.start(),
        range.end()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_spells_out_the_defaults() {
        assert_eq!(
            Config::parse(include_str!("../package/daybit.toml"))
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
            ("redis_prefix = 'a{b}'", "redis_prefix"),
            (
                "embed_origins = ['https://a.example/path']",
                "embed_origins",
            ),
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
