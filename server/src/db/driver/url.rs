//! Parses the URL of the database, and rewrites it for the driver.

use std::{env, fs::File};

use anyhow::{Context, bail, ensure};
use url::Url;

use super::dialect::Dialect;

const FILE_PARAMETERS: [&str; 7] = [
    "sslrootcert",
    "ssl-root-cert",
    "ssl-ca",
    "sslcert",
    "ssl-cert",
    "sslkey",
    "ssl-key",
];

/// sqlx ignores every parameter except these, `FILE_PARAMETERS` and `sslmode`.
const OTHER_PARAMETERS: [&str; 9] = [
    "statement-cache-capacity",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

/// How other drivers ask for TLS, in lower case and with only the letters.
const TLS_SWITCHES: [&str; 7] = [
    "ssl",
    "tls",
    "tlsmode",
    "usessl",
    "usetls",
    "requiressl",
    "encrypt",
];
const NO_DEMAND: [&str; 9] = [
    "false",
    "0",
    "no",
    "off",
    "disable",
    "disabled",
    "allow",
    "prefer",
    "preferred",
];
const MODES_THAT_NEED_TLS: [&str; 3] = ["require", "verify-ca", "verify-full"];

#[derive(Clone)]
pub(crate) struct DatabaseUrl {
    pub(crate) dialect: Dialect,
    pub(super) text: String,
}

impl DatabaseUrl {
    pub(crate) fn parse(url: &str) -> anyhow::Result<Self> {
        let dialect = match url.split_once(':') {
            Some(("sqlite", rest)) if rest.contains("memory") && !rest.contains('/') => {
                bail!("--database-url: a database in memory would lose every user")
            }
            Some(("sqlite", _)) => Dialect::Sqlite,
            Some(("postgres" | "postgresql", _)) => Dialect::Postgres,
            _ => bail!("--database-url must start with sqlite: or postgres:"),
        };
        let text = match dialect {
            Dialect::Sqlite => sqlite_uri(url),
            Dialect::Postgres => with_ssl_mode(url).context("--database-url")?,
        };
        Ok(Self { dialect, text })
    }

    /// Checks that the TLS files can be read. sqlx reports a missing file just like a missing
    /// socket, and names neither.
    pub(super) fn check_files(&self) -> anyhow::Result<()> {
        for (name, file) in Url::parse(&self.text)?.query_pairs() {
            if FILE_PARAMETERS.contains(&&*name) {
                File::open(&*file).with_context(|| format!("cannot read the {name}, {file}"))?;
            }
        }
        Ok(())
    }

    /// Returns the URL with the statement cache turned on.
    pub(super) fn with_named_statements(&self) -> anyhow::Result<Self> {
        let mut url = Url::parse(&self.text)?;
        url.query_pairs_mut()
            .append_pair("statement-cache-capacity", "1");
        Ok(Self {
            dialect: self.dialect,
            text: url.into(),
        })
    }
}

/// Unless the URL has options of its own, a missing file is created.
fn sqlite_uri(url: &str) -> String {
    let rest = url.trim_start_matches("sqlite:");
    let rest = rest.strip_prefix("//").unwrap_or(rest);
    match rest.split_once('?') {
        Some((path, options)) if !options.contains("mode=") => {
            format!("file:{path}?mode=rw&{options}")
        }
        _ => format!("file:{rest}"),
    }
}

/// Turns any request for TLS into the one that sqlx understands.
fn with_ssl_mode(text: &str) -> anyhow::Result<String> {
    let mut url = Url::parse(text)?;
    let mut mode = None;
    let mut implied_mode = None;
    for (name, value) in url.query_pairs() {
        let letters = name.to_lowercase().replace(['-', '_'], "");
        let value = value.to_lowercase();
        if letters == "sslmode" {
            mode = Some(value);
        } else if TLS_SWITCHES.contains(&&*letters) {
            let named = MODES_THAT_NEED_TLS.into_iter().find(|mode| *mode == value);
            implied_mode = (!NO_DEMAND.contains(&&*value)).then(|| named.unwrap_or("require"));
        } else if !FILE_PARAMETERS.contains(&&*name)
            && !OTHER_PARAMETERS.contains(&&*name)
            && !name.starts_with("options[")
        {
            tracing::warn!(parameter = %name, "--database-url has a parameter that is ignored");
        }
    }
    if let (Some(mode), Some(_)) = (&mode, implied_mode) {
        ensure!(
            MODES_THAT_NEED_TLS.contains(&mode.as_str()),
            "it asks for TLS, but sslmode={mode} allows clear text; use sslmode=verify-full"
        );
    }
    let is_verified_anyway = env::var("PGSSLMODE").is_ok_and(|mode| mode.starts_with("verify"));
    implied_mode.take_if(|mode| *mode == "require" && is_verified_anyway);
    if let Some(mode) = mode.as_deref().or(implied_mode) {
        url.query_pairs_mut().append_pair("sslmode", mode);
    }
    Ok(url.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mode_of(query: &str) -> Option<String> {
        let url = with_ssl_mode(&format!("postgres://host/db?{query}")).unwrap();
        let url = Url::parse(&url).unwrap();
        let modes = url.query_pairs().filter(|(name, _)| name == "sslmode");
        modes.last().map(|(_, mode)| mode.into())
    }

    #[test]
    fn every_spelling_of_a_request_for_tls_is_honoured() {
        for (query, mode) in [
            ("ssl=true", Some("require")),
            ("ssl", Some("require")),
            ("useSSL=1", Some("require")),
            ("tls=verify-full", Some("verify-full")),
            ("sslMode=Require", Some("require")),
            ("ssl=true&sslmode=verify-ca", Some("verify-ca")),
            ("ssl=false", None),
            ("ssl=prefer", None),
            ("schema=public", None),
        ] {
            assert_eq!(mode_of(query).as_deref(), mode, "{query}");
        }
        assert!(with_ssl_mode("postgres://host/db?ssl=true&sslmode=prefer").is_err());
    }
}
