//! Values that parse, but cannot be used. Each message names the key.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use reqwest::header::HeaderName;
use url::Url;

use super::{Archive, Config, Delivery, Limits, Webhook, api_key};
use crate::support::range::within;

pub(super) fn values(config: &Config) -> Result<()> {
    ensure!(
        !config.site_name.trim().is_empty(),
        "site_name must not be empty"
    );
    archive(&config.archive)?;
    within("backups.keep", config.backups.keep, 0..=3660)?;
    within("stats.days", config.stats.days, 1..=3660)?;
    limits(&config.limits)?;
    delivery(&config.delivery)?;
    redis_prefix(&config.redis_prefix)?;
    embed_origins(&config.embed_origins)?;
    sign_in_url(config.sign_in_url.as_ref())?;
    if let Some(provider) = &config.identity_provider {
        provider.check()?;
    }
    trusted_user_header(config)?;
    api_key::check(&config.api_keys)?;
    webhooks(&config.webhooks)
}

fn archive(archive: &Archive) -> Result<()> {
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
    Ok(())
}

fn limits(limits: &Limits) -> Result<()> {
    within(
        "limits.requests_in_flight",
        limits.requests_in_flight,
        1..=1_000_000,
    )?;
    within("limits.connections", limits.connections, 1..=1_000_000)?;
    within(
        "limits.idle_timeout_seconds",
        limits.idle_timeout_seconds,
        1..=86_400,
    )?;
    within(
        "limits.client_timeout_seconds",
        limits.client_timeout_seconds,
        1..=3600,
    )
}

fn delivery(delivery: &Delivery) -> Result<()> {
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

fn redis_prefix(prefix: &str) -> Result<()> {
    // Braces would change the hash tag, and glob characters the meaning of a SCAN pattern.
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.:".contains(letter);
    ensure!(
        !prefix.is_empty() && prefix.chars().all(is_plain),
        "redis_prefix must be made of letters, digits, `-`, `_`, `.` and `:`"
    );
    Ok(())
}

fn embed_origins(origins: &[String]) -> Result<()> {
    for origin in origins {
        let is_origin =
            Url::parse(origin).is_ok_and(|url| url.origin().ascii_serialization() == *origin);
        ensure!(
            is_origin,
            "embed_origins: `{origin}` is not an origin like https://app.example.com, with no path"
        );
    }
    Ok(())
}

fn sign_in_url(url: Option<&Url>) -> Result<()> {
    ensure!(
        url.is_none_or(|url| matches!(url.scheme(), "http" | "https")),
        "sign_in_url must be a web address, like https://app.example.com/streaks/sign-in"
    );
    Ok(())
}

fn trusted_user_header(config: &Config) -> Result<()> {
    let Some(name) = &config.trusted_user_header else {
        return Ok(());
    };
    ensure!(
        HeaderName::try_from(name).is_ok(),
        "trusted_user_header must be a header's name, like Remote-User"
    );
    ensure!(
        !config.trusted_proxies.is_empty(),
        "trusted_user_header is believed only from trusted_proxies, which is empty"
    );
    Ok(())
}

fn webhooks(webhooks: &[Webhook]) -> Result<()> {
    let mut names = HashSet::new();
    for webhook in webhooks {
        webhook.check()?;
        let name = webhook.name();
        ensure!(
            !names.contains(&name),
            "webhooks: two are called {}; give each a `name` of its own",
            webhook.label()
        );
        names.insert(name);
    }
    Ok(())
}
