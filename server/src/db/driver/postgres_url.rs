//! Rewrites a PostgreSQL URL so that sqlx gives it at least the protection that libpq would.

use std::env;

use anyhow::ensure;
use url::Url;

const ROOT_PARAMETERS: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];
const CLIENT_FILE_PARAMETERS: [&str; 4] = ["sslcert", "ssl-cert", "sslkey", "ssl-key"];

/// sqlx ignores every parameter except these, those of the files above, and `sslmode`.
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

/// As a root certificate, this word stands for the system's authorities.
const SYSTEM_ROOTS: &str = "system";

/// What libpq takes from outside the URL.
#[derive(Default)]
pub(super) struct TlsDefaults {
    mode: Option<String>,
    root: Option<String>,
    /// `~/.postgresql/root.crt`, if it exists.
    root_in_home: Option<String>,
}

/// What a URL says about TLS.
#[derive(Default)]
struct TlsRequest {
    mode: Option<String>,
    /// From another driver's spelling, such as `ssl=true`.
    implied_mode: Option<&'static str>,
    root: Option<String>,
}

impl TlsDefaults {
    pub(super) fn of_process() -> Self {
        let in_home = env::home_dir().map(|home| home.join(".postgresql/root.crt"));
        let in_home = in_home.filter(|file| file.is_file());
        Self {
            mode: env::var("PGSSLMODE").ok(),
            root: env::var("PGSSLROOTCERT").ok(),
            root_in_home: in_home.map(|file| file.display().to_string()),
        }
    }
}

pub(super) fn is_file_parameter(name: &str) -> bool {
    ROOT_PARAMETERS.contains(&name) || CLIENT_FILE_PARAMETERS.contains(&name)
}

pub(super) fn for_sqlx(text: &str, defaults: &TlsDefaults) -> anyhow::Result<String> {
    let mut url = Url::parse(text)?;
    let request = TlsRequest::of(&url);
    let mut mode = request.mode(defaults)?;
    let mut root = request.root.as_deref().or(defaults.root.as_deref());
    if mode.is_some_and(|mode| MODES_THAT_NEED_TLS.contains(&mode)) {
        root = root.or(defaults.root_in_home.as_deref());
    }
    // With `require`, sqlx accepts any certificate. `verify-ca` would not be enough here, because
    // sqlx adds the root to the public authorities, which certify anyone's own host.
    if root.is_some() && matches!(mode, None | Some("require")) {
        mode = Some("verify-full");
    }
    if root == Some(SYSTEM_ROOTS) {
        ensure!(
            mode == Some("verify-full"),
            "sslrootcert=system needs sslmode=verify-full"
        );
        // sqlx always trusts the system's authorities, so it is given no further one.
        root = Some("/dev/null");
    }

    let mut others = Vec::from_iter(url.query_pairs().into_owned());
    others.retain(|(name, _)| !ROOT_PARAMETERS.contains(&name.as_str()));
    url.query_pairs_mut()
        .clear()
        .extend_pairs(others)
        .extend_pairs(mode.map(|mode| ("sslmode", mode)))
        .extend_pairs(root.map(|root| ("sslrootcert", root)));
    Ok(url.into())
}

impl TlsRequest {
    fn of(url: &Url) -> Self {
        let mut request = Self::default();
        for (name, value) in url.query_pairs() {
            let letters = name.to_lowercase().replace(['-', '_'], "");
            let word = value.to_lowercase();
            if letters == "sslmode" {
                request.mode = Some(word);
            } else if TLS_SWITCHES.contains(&&*letters) {
                let named = MODES_THAT_NEED_TLS.into_iter().find(|mode| *mode == word);
                let is_demand = !NO_DEMAND.contains(&&*word);
                request.implied_mode = is_demand.then(|| named.unwrap_or("require"));
            } else if ROOT_PARAMETERS.contains(&&*name) {
                request.root = Some(value.into());
            } else if !is_file_parameter(&name)
                && !OTHER_PARAMETERS.contains(&&*name)
                && !name.starts_with("options[")
            {
                tracing::warn!(parameter = %name, "--database-url has a parameter that is ignored");
            }
        }
        request
    }

    /// `None` if neither the URL nor the environment names a mode.
    fn mode<'a>(&'a self, defaults: &'a TlsDefaults) -> anyhow::Result<Option<&'a str>> {
        let default = defaults.mode.as_deref();
        if let Some(mode) = self.mode.as_deref() {
            ensure!(
                self.implied_mode.is_none() || MODES_THAT_NEED_TLS.contains(&mode),
                "it asks for TLS, but sslmode={mode} allows clear text; use sslmode=verify-full"
            );
            return Ok(Some(mode));
        }
        let is_verified_anyway = default.is_some_and(|mode| mode.starts_with("verify"));
        Ok(match self.implied_mode {
            Some("require") if is_verified_anyway => default,
            implied => implied.or(default),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value that sqlx takes for the parameter.
    fn given(parameter: &str, query: &str, defaults: &TlsDefaults) -> Option<String> {
        let url = for_sqlx(&format!("postgres://host/db?{query}"), defaults).unwrap();
        let url = Url::parse(&url).unwrap();
        let values = url.query_pairs().filter(|(name, _)| name == parameter);
        values.last().map(|(_, value)| value.into())
    }

    #[test]
    fn every_spelling_of_a_request_for_tls_is_honoured() {
        let defaults = TlsDefaults::default();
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
            ("sslmode=require&sslrootcert=ca.crt", Some("verify-full")),
            ("ssl=true&ssl-ca=ca.crt", Some("verify-full")),
            ("sslrootcert=ca.crt", Some("verify-full")),
            ("sslrootcert=system", Some("verify-full")),
            ("sslmode=verify-ca&sslrootcert=ca.crt", Some("verify-ca")),
        ] {
            assert_eq!(
                given("sslmode", query, &defaults).as_deref(),
                mode,
                "{query}"
            );
        }
        for query in [
            "ssl=true&sslmode=prefer",
            "sslmode=verify-ca&sslrootcert=system",
        ] {
            assert!(for_sqlx(&format!("postgres://host/db?{query}"), &defaults).is_err());
        }
    }

    #[test]
    fn the_root_in_the_home_folder_counts_only_if_tls_is_required() {
        let defaults = TlsDefaults {
            root_in_home: Some("root.crt".into()),
            ..TlsDefaults::default()
        };
        let required = |parameter| given(parameter, "sslmode=require", &defaults).unwrap();
        assert_eq!(required("sslmode"), "verify-full");
        assert_eq!(required("sslrootcert"), "root.crt");
        assert_eq!(given("sslmode", "", &defaults), None);
    }
}
