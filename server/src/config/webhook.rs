use anyhow::ensure;
use daybit_shared::ChangeKind;
use serde::Deserialize;
use url::Url;

/// 24 bytes, in base64.
const SHORTEST_SECRET: usize = 32;

/// One `[[webhooks]]` table.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Webhook {
    pub(crate) url: Url,
    pub(crate) secret: String,
    name: Option<String>,
    /// Every type if left out.
    pub(crate) types: Option<Vec<ChangeKind>>,
}

impl Webhook {
    /// What progress is stored under, and what logs show. A URL's password and query may be secret.
    pub(crate) fn name(&self) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let origin = self.url.origin().ascii_serialization();
        format!("{origin}{}", self.url.path())
    }

    pub(super) fn check(&self) -> anyhow::Result<()> {
        let name = self.name();
        ensure!(
            matches!(self.url.scheme(), "http" | "https"),
            "webhooks: the url of {name} must be http or https"
        );
        let is_long_enough = self.secret.trim_start_matches("whsec_").len() >= SHORTEST_SECRET;
        ensure!(
            is_long_enough && standardwebhooks::Webhook::new(&self.secret).is_ok(),
            "webhooks: the secret of {name} must be `whsec_` and at least 24 random bytes in base64"
        );
        if let Some(types) = &self.types {
            ensure!(!types.is_empty(), "webhooks: types is empty for {name}");
        }
        Ok(())
    }
}
