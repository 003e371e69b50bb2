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
    types: Option<Vec<EventType>>,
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
        Self::masked(&origin, self.url.path())
    }

    /// A label that shows `public`, and only a digest of `private`.
    pub(crate) fn masked(public: &str, private: &str) -> String {
        let digest = digest(&SHA256, private.as_bytes());
        let start = digest.as_ref().first_chunk().expect("it has 32 bytes");
        format!("{public}#{:08x}", u32::from_be_bytes(*start))
    }

    pub(crate) fn kinds(&self) -> Vec<EventType> {
        self.types.clone().unwrap_or_else(|| EventType::ALL.into())
    }

    pub(crate) fn secrets(&self) -> impl Iterator<Item = &String> {
        [&self.secret].into_iter().chain(&self.previous_secret)
    }

    /// One digest for each secret, the current one first. Two tables that share one are meant for
    /// the same receiver, whatever their URLs.
    pub(crate) fn fingerprints(&self) -> Vec<Vec<u8>> {
        let of_secret = |secret| {
            let text = serde_json::to_vec(&(secret, &self.types)).expect("it is plain data");
            digest(&SHA256, &text).as_ref().to_vec()
        };
        self.secrets().map(of_secret).collect()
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
