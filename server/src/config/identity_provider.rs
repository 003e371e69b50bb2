use anyhow::ensure;
use serde::Deserialize;
use url::Url;

use crate::support::range::within;

/// `[identity_provider]`
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct IdentityProvider {
    pub(crate) jwks_url: Url,
    pub(crate) issuer: String,
    pub(crate) audience: String,
    /// Holds the user's id.
    #[serde(default = "default_claim")]
    pub(crate) claim: String,
    #[serde(default = "default_refresh_seconds")]
    pub(crate) refresh_seconds: u32,
}

fn default_claim() -> String {
    "sub".into()
}

fn default_refresh_seconds() -> u32 {
    300
}

impl IdentityProvider {
    pub(super) fn check(&self) -> anyhow::Result<()> {
        ensure!(
            matches!(self.jwks_url.scheme(), "http" | "https"),
            "identity_provider.jwks_url must be http or https"
        );
        for (key, value) in [
            ("issuer", &self.issuer),
            ("audience", &self.audience),
            ("claim", &self.claim),
        ] {
            ensure!(
                !value.trim().is_empty(),
                "identity_provider.{key} must not be empty"
            );
        }
        within(
            "identity_provider.refresh_seconds",
            self.refresh_seconds,
            1..=86_400,
        )
    }
}
