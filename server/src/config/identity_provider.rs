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
    /// Holds the audience.
    #[serde(default = "default_audience_claim")]
    pub(crate) audience_claim: String,
    /// Holds the user's id.
    #[serde(default = "default_claim")]
    pub(crate) claim: String,
    verified_claim: Option<String>,
    /// How long a login link signs a browser in for.
    #[serde(default = "default_session_seconds")]
    pub(crate) session_seconds: u32,
    #[serde(default = "default_refresh_seconds")]
    pub(crate) refresh_seconds: u32,
}

fn default_audience_claim() -> String {
    "aud".into()
}

fn default_session_seconds() -> u32 {
    86_400
}

fn default_claim() -> String {
    "sub".into()
}

fn default_refresh_seconds() -> u32 {
    300
}

impl IdentityProvider {
    /// The claim that must be true. An email address always needs one, because anyone can sign up
    /// with someone else's.
    pub(crate) fn verified_claim(&self) -> Option<&str> {
        let for_email = (self.claim == "email").then_some("email_verified");
        self.verified_claim.as_deref().or(for_email)
    }

    pub(super) fn check(&self) -> anyhow::Result<()> {
        ensure!(
            matches!(self.jwks_url.scheme(), "http" | "https"),
            "identity_provider.jwks_url must be http or https"
        );
        for (key, value) in [
            ("issuer", &self.issuer),
            ("audience", &self.audience),
            ("audience_claim", &self.audience_claim),
            ("claim", &self.claim),
        ] {
            ensure!(
                !value.trim().is_empty(),
                "identity_provider.{key} must not be empty"
            );
        }
        within(
            "identity_provider.session_seconds",
            self.session_seconds,
            1..=400 * 86_400,
        )?;
        within(
            "identity_provider.refresh_seconds",
            self.refresh_seconds,
            1..=86_400,
        )
    }
}
