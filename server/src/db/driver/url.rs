//! Parses the URL of the database, and rewrites it for the driver.

use std::fs::File;

use anyhow::{Context, bail};
use url::Url;

use super::dialect::Dialect;
use super::postgres_url::{TlsDefaults, for_sqlx, is_file_parameter};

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
            Dialect::Postgres => {
                for_sqlx(url, &TlsDefaults::of_process()).context("--database-url")?
            }
        };
        Ok(Self { dialect, text })
    }

    /// Checks that the TLS files can be read. sqlx reports a missing file just like a missing
    /// socket, and names neither.
    pub(super) fn check_files(&self) -> anyhow::Result<()> {
        for (name, file) in Url::parse(&self.text)?.query_pairs() {
            if is_file_parameter(&name) {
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
