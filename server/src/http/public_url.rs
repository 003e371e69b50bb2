//! The URL at which users reach the site. It may have a sub-path.

use std::{net::SocketAddr, str::FromStr, time::Duration};

use anyhow::ensure;
use cookie::{Cookie, SameSite};
use url::{Host, Url};

const OWN_PATHS: [&str; 11] = [
    "admin",
    "assets",
    "calendar",
    "embed",
    "groups",
    "history",
    "join",
    "leaderboard",
    "login",
    "settings",
    "v1",
];

/// Links, asset URLs, redirects and cookies are all built from this URL.
#[derive(Clone)]
pub(crate) struct PublicUrl(Url);

impl FromStr for PublicUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let url = Url::parse(text)?;
        let is_web = matches!(url.scheme(), "http" | "https");
        let has_extras =
            !url.username().is_empty() || url.query().is_some() || url.fragment().is_some();
        let has_odd_path = url.path().contains(';') || url.path().contains("//");
        ensure!(
            is_web && !has_extras && !has_odd_path,
            "expected a URL like https://example.com or https://example.com/streaks"
        );
        // Paths are accepted with and without the sub-path, so it must not look like the start of
        // a route.
        let first = url.path().split('/').nth(1).unwrap_or_default();
        ensure!(
            !OWN_PATHS.contains(&first),
            "daybit has a route called /{first}, so choose another path, like /streaks"
        );
        Ok(Self(url))
    }
}

impl PublicUrl {
    pub(crate) fn listening_on(mut address: SocketAddr) -> anyhow::Result<Self> {
        if address.ip().is_unspecified() {
            address.set_ip([127, 0, 0, 1].into());
        }
        format!("http://{address}").parse()
    }

    /// Returns the site's sub-path, with no trailing slash.
    pub(super) fn base(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }

    pub(super) fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    /// Whether the URL works only on the machine that opens it.
    pub(super) fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            Some(Host::Domain(name)) => name == "localhost",
            None => false,
        }
    }

    pub(crate) fn absolute(&self, path: &str) -> String {
        format!("{}{}{path}", self.origin(), self.base())
    }

    pub(super) fn login(&self, token: &str) -> String {
        self.absolute(&format!("/login?token={token}"))
    }

    /// Returns the rest of a path that starts with the base.
    pub(super) fn strip<'p>(&self, path: &'p str) -> Option<&'p str> {
        path.strip_prefix(self.base())
            .filter(|rest| rest.is_empty() || rest.starts_with(['/', '?']))
    }

    /// Returns the address of `next` if it stays within the site, and otherwise that of the home
    /// page.
    pub(super) fn within_site(&self, next: &str) -> String {
        self.resolve(next)
            .unwrap_or_else(|| format!("{}/", self.base()))
    }

    /// Resolves `next` as a browser would. It may or may not include the base.
    fn resolve(&self, next: &str) -> Option<String> {
        let path = self.strip(next).unwrap_or(next);
        if !path.starts_with('/') {
            return None;
        }
        let url = self.0.join(&format!("{}{path}", self.base())).ok()?;
        if url.origin() != self.0.origin() {
            return None;
        }
        let local = &url[url::Position::BeforePath..];
        if local.contains("//") || self.strip(local).is_none() {
            return None;
        }
        Some(local.into())
    }

    /// Builds a `Set-Cookie` value.
    pub(super) fn cookie(&self, name: &str, value: &str, lifetime: Duration) -> String {
        let path = match self.base() {
            "" => "/",
            base => base,
        };
        let max_age = lifetime
            .try_into()
            .expect("a cookie lasts 400 days at most");
        Cookie::build((name, value))
            .path(path)
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.0.scheme() == "https")
            .max_age(max_age)
            .to_string()
    }

    /// Builds a `Set-Cookie` value that removes a cookie, by replacing it with an expired one.
    pub(super) fn cookie_removal(&self, name: &str) -> String {
        self.cookie(name, "", Duration::ZERO)
    }
}

#[cfg(test)]
mod tests {
    use super::PublicUrl;

    #[test]
    fn a_redirect_stays_within_the_site() {
        for base in ["", "/streaks"] {
            let url: PublicUrl = format!("https://app.example{base}").parse().unwrap();
            assert_eq!(
                url.within_site("/calendar/2026-08?ask=1"),
                format!("{base}/calendar/2026-08?ask=1")
            );
            assert_eq!(
                url.within_site(&format!("{base}/settings")),
                format!("{base}/settings")
            );
            for outside in [
                "//other.example",
                "/\\other.example",
                "https://other.example",
                "/\t/other.example",
                "/.//other.example",
                "/..",
                "",
            ] {
                assert_eq!(url.within_site(outside), format!("{base}/"), "{outside}");
            }
        }
    }
}
