//! What follows `redis+sentinel://`: `[USER:PASSWORD@]HOST:PORT,HOST:PORT/NAME[?OPTIONS]`.
//!
//! No error quotes the URL, because any part of a mistyped one may be a password.

use anyhow::{Context, bail, ensure};
use redis::sentinel::SentinelNodeConnectionInfo;
use redis::{ConnectionInfo, IntoConnectionInfo, RedisConnectionInfo, TlsMode};
use url::{Url, form_urlencoded};

const DEFAULT_PORT: u16 = 26379;

const FORM: &str = "expected redis+sentinel://[USER:PASSWORD@]HOST:PORT,HOST:PORT/NAME";

pub(super) struct SentinelUrl {
    pub(super) sentinels: Vec<ConnectionInfo>,
    /// What the sentinels call the primary.
    pub(super) name: String,
    /// The primary's login, and whether it takes TLS. The sentinels have a login of their own.
    pub(super) primary: SentinelNodeConnectionInfo,
}

impl SentinelUrl {
    pub(super) fn parse(scheme: &str, rest: &str) -> anyhow::Result<Self> {
        ensure!(matches!(scheme, "redis" | "rediss"), FORM);
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (login, rest) = rest.rsplit_once('@').unwrap_or(("", rest));
        let (hosts, name) = rest.split_once('/').unwrap_or((rest, ""));
        let name = name.trim_end_matches('/');
        ensure!(!name.is_empty(), "the primary's NAME is missing: {FORM}");
        ensure!(!name.contains('/'), "nothing may follow the NAME: {FORM}");

        let sentinel_login = parse_options(query)?;
        let mut sentinels = Vec::new();
        for host in hosts.split(',') {
            let sentinel = parse_host(scheme, host)
                .with_context(|| format!("a sentinel's address is not HOST:PORT: {FORM}"))?;
            sentinels.push(sentinel.set_redis_settings(sentinel_login.clone()));
        }

        let with_login = format!("redis://{login}@localhost").into_connection_info();
        let with_login = with_login.context("USER and PASSWORD must be percent-encoded")?;
        let mut primary = SentinelNodeConnectionInfo::default()
            .set_redis_connection_info(with_login.redis_settings().clone());
        if scheme == "rediss" {
            primary = primary.set_tls_mode(TlsMode::Secure);
        }
        Ok(Self {
            sentinels,
            name: name.into(),
            primary,
        })
    }
}

fn parse_host(scheme: &str, host: &str) -> Option<ConnectionInfo> {
    let mut url = Url::parse(&format!("{scheme}://{host}")).ok()?;
    if url.port().is_none() {
        url.set_port(Some(DEFAULT_PORT)).ok()?;
    }
    url.into_connection_info().ok()
}

fn parse_options(query: &str) -> anyhow::Result<RedisConnectionInfo> {
    // A plus sign stands for itself, as it does in the primary's password.
    let query = query.replace('+', "%2B");
    let mut login = RedisConnectionInfo::default();
    for (option, value) in form_urlencoded::parse(query.as_bytes()) {
        login = match &*option {
            "sentinel_username" => login.set_username(value),
            "sentinel_password" => login.set_password(value),
            _ => bail!("only sentinel_username and sentinel_password may follow the `?`"),
        };
    }
    Ok(login)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sentinels_have_a_login_of_their_own() {
        let rest = "app:p%40ss@one:1,[::1]:2,three/main?sentinel_password=a+b@c%26";
        let url = SentinelUrl::parse("redis", rest).unwrap();
        assert_eq!(url.name, "main");

        let mut addresses = Vec::new();
        for sentinel in &url.sentinels {
            assert_eq!(sentinel.redis_settings().username(), None);
            assert_eq!(sentinel.redis_settings().password(), Some("a+b@c&"));
            addresses.push(sentinel.addr().to_string());
        }
        assert_eq!(addresses, ["one:1", "::1:2", "three:26379"]);
    }

    #[test]
    fn a_bad_url_is_explained_without_its_password() {
        for (rest, explanation) in [
            (":hunter2@one:1", "NAME is missing"),
            (":hunter2@one:1/", "NAME is missing"),
            (":hunter2@one:1/main/0", "nothing may follow"),
            (":hunter2@/main", "not HOST:PORT"),
            (":hunter2@one:1,/main", "not HOST:PORT"),
            ("app:hunter2/main", "not HOST:PORT"),
            (":hunter2/@one:1/main", "percent-encoded"),
            ("one:1/main?password=hunter2", "sentinel_password"),
        ] {
            let error = SentinelUrl::parse("redis", rest).err().unwrap();
            let error = format!("{error:#}");
            assert!(error.contains(explanation), "{rest}: {error}");
            assert!(!error.contains("hunter2"), "{error}");
        }
    }
}
