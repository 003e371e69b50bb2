use anyhow::ensure;
use daybit_shared::EventType;
use ring::digest::{SHA256, digest};
use serde::Deserialize;
use url::Url;

/// 24 bytes, in base64.
const SHORTEST_SECRET: usize = 32;

/// One `[[webhooks]]` table.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Webhook {
    pub(crate) url: Url,
    secret: String,
    /// Signs too, while the receiver changes over.
    previous_secret: Option<String>,
    name: Option<String>,
    /// Every type if left out.
    pub(crate) types: Option<Vec<EventType>>,
}

impl Webhook {
    /// What progress is stored under, and what operators see.
    pub(crate) fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.default_name())
    }

    /// A URL's password and query may be secret.
    pub(crate) fn default_name(&self) -> String {
        let origin = self.url.origin().ascii_serialization();
        format!("{origin}{}", self.url.path())
    }

    /// What metrics and logs show. More people read those, and a path may be secret too.
    pub(crate) fn label(&self) -> String {
        if self.name.is_some() || self.url.path() == "/" {
            return self.name();
        }
        let origin = self.url.origin().ascii_serialization();
        let digest = digest(&SHA256, self.url.path().as_bytes());
        let start = digest.as_ref().first_chunk().expect("it has 32 bytes");
        format!("{origin}#{:08x}", u32::from_be_bytes(*start))
    }

    pub(crate) fn secrets(&self) -> impl Iterator<Item = &String> {
        [&self.secret].into_iter().chain(&self.previous_secret)
    }

    pub(super) fn check(&self) -> anyhow::Result<()> {
        let name = self.label();
        ensure!(
            matches!(self.url.scheme(), "http" | "https"),
            "webhooks: the url of {name} must be http or https"
        );
        for (key, secret) in ["secret", "previous_secret"].iter().zip(self.secrets()) {
            let is_long_enough = secret.trim_start_matches("whsec_").len() >= SHORTEST_SECRET;
            ensure!(
                is_long_enough && standardwebhooks::Webhook::new(secret).is_ok(),
                "webhooks: the {key} of {name} must be `whsec_` and at least 24 random bytes in base64"
            );
        }
        if let Some(types) = &self.types {
            ensure!(!types.is_empty(), "webhooks: types is empty for {name}");
        }
        Ok(())
    }
}
