//! API keys, users' tokens and console sessions.

mod api_key;
mod crypto;
mod signer;

use anyhow::ensure;

pub(super) use self::api_key::ApiKey;
use self::signer::Signer;
use crate::config::Config;

/// Browsers keep a cookie no longer.
pub(super) const LONGEST_SECONDS: u32 = 400 * 86_400;

/// How far the clock of whoever signs a token may be ahead.
const CLOCK_SKEW_SECONDS: u64 = 60;

pub(crate) struct Tokens {
    /// The main one first.
    pub(super) api_keys: Vec<ApiKey>,
    pub(super) users: Signer,
}

impl Tokens {
    /// Each list has the current value first.
    pub(crate) fn new(
        config: &Config,
        main_key: Vec<String>,
        token_secrets: &[String],
    ) -> anyhow::Result<Self> {
        let mut api_keys = vec![ApiKey::main(main_key)?];
        for (name, key) in &config.api_keys {
            ensure!(
                !key.secrets().any(|secret| api_keys[0].is(secret)),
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
        Ok(Self {
            api_keys,
            users: Signer::new(token_secrets)?,
        })
    }

    pub(super) fn api_key(&self, text: &str) -> Option<&ApiKey> {
        self.api_keys.iter().find(|key| key.is(text))
    }
}
