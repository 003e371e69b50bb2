//! Credentials: API keys, users' tokens and console sessions.
//!
//! An API key is a secret with scopes. A user's token is a JWT, signed with daybit's own secret or
//! by an identity provider. A console session's token is a JWT whose secret is derived from an API
//! key.

mod api_key;
mod crypto;
mod provider;
mod sign_in;
mod signer;

use std::path::Path;

use anyhow::ensure;

pub(super) use self::api_key::ApiKey;
use self::provider::Provider;
pub(super) use self::sign_in::{SignIn, refuse_guest_id};
use self::signer::Signer;
use super::Result;
use crate::config::Config;
use crate::support::jobs::Supervisor;
use crate::support::secrets::{API_KEY, TOKEN_SECRET};

/// Browsers do not keep a cookie for longer than this.
pub(super) const LONGEST_SECONDS: u32 = 400 * 86_400;

/// How far ahead the clock of a token's issuer may be.
const CLOCK_SKEW_SECONDS: u64 = 60;

pub(crate) struct Tokens {
    pub(super) api_keys: Vec<ApiKey>,
    /// Signs and verifies daybit's own user tokens. A user's cookie holds only this kind.
    pub(super) users: Signer,
    provider: Option<Provider>,
}

impl Tokens {
    /// Generates the main key and the token secret if there are none.
    pub(crate) fn load(config: &Config, data_dir: &Path) -> anyhow::Result<Self> {
        let main_key = ApiKey::main(API_KEY.accepted(data_dir)?)?;
        let token_secrets = TOKEN_SECRET.accepted(data_dir)?;
        let mut api_keys = Vec::new();
        for (name, key) in &config.api_keys {
            ensure!(
                !key.secrets().any(|secret| main_key.is(secret)),
                "api_keys.{} is the same as DAYBIT_API_KEY, which may do everything",
                &**name
            );
            ensure!(
                !key.secrets().any(|secret| token_secrets.contains(secret)),
                "api_keys.{} is the same as DAYBIT_SECRET, which signs for every user",
                &**name
            );
            api_keys.push(ApiKey::named(name, key)?);
        }
        api_keys.push(main_key);
        let provider = config.identity_provider.as_ref();
        let provider = provider.map(|provider| Provider::new(provider, data_dir));
        Ok(Self {
            api_keys,
            users: Signer::new(&token_secrets)?,
            provider: provider.transpose()?,
        })
    }

    pub(crate) fn start_job(&self, jobs: &mut Supervisor) {
        if let Some(provider) = &self.provider {
            provider.start_job(jobs);
        }
    }

    /// Verifies a token that either daybit or the identity provider has signed.
    pub(super) async fn verify(&self, token: &str) -> Result<SignIn> {
        if let Some(provider) = &self.provider
            && let Some(header) = provider::header_of(token)
        {
            // The future is boxed, so that the many other requests do not reserve room for it.
            return Box::pin(provider.verify(token, &header)).await;
        }
        self.users.verify(token)
    }

    pub(super) fn api_key(&self, text: &str) -> Option<&ApiKey> {
        self.api_keys.iter().find(|key| key.is(text))
    }
}
