//! Caches an identity provider's public keys.
//!
//! A job fetches them at intervals, which detects withdrawn keys. A token that no key verifies also
//! triggers a fetch, which finds new keys at once. A failed fetch changes nothing, and a copy in
//! the data folder survives a restart.

use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};
use std::{fs, io::Write};

use anyhow::{Context, ensure};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ring::digest::{SHA256, digest};
use tokio::sync::Mutex;
use url::Url;

use super::key_set::{ALGORITHMS, KeySet};
use crate::config::IdentityProvider;
use crate::support::error::{Error, Result};
use crate::support::jobs::Job;
use crate::support::outgoing::http_client;

const FETCH_TIMEOUT: Duration = Duration::from_secs(5);
const MOST_BYTES: usize = 1 << 20;

/// Anyone can make up a token, so all unknown tokens together trigger only one fetch in this time.
const LEAST_PAUSE: Duration = Duration::from_secs(10);

pub(crate) struct KeyCache {
    client: reqwest::Client,
    url: Url,
    refresh_pause: Duration,
    copy: PathBuf,
    keys: RwLock<Arc<KeySet>>,
    /// This lock is held during a fetch, so that a slow response cannot overwrite a later one.
    fetches: Mutex<Fetches>,
}

#[derive(Default)]
struct Fetches {
    last_for_a_token: Option<Instant>,
    has_last_failed: bool,
}

/// The last fetch failed, so the provider may have keys that are not known here.
pub(super) struct ProviderDown;

impl KeyCache {
    pub(super) fn new(config: &IdentityProvider, data_dir: &Path) -> anyhow::Result<Self> {
        let url = config.jwks_url.clone();
        // The file is named after the URL, so that another provider never starts with this one's
        // keys.
        let digest = digest(&SHA256, url.as_str().as_bytes());
        let name = URL_SAFE_NO_PAD.encode(&digest.as_ref()[..12]);
        let copy = data_dir.join(format!("provider-keys-{name}.json"));
        let copied = fs::read(&copy).ok();
        let keys = copied.and_then(|json| KeySet::parse(&json).ok());
        Ok(Self {
            client: http_client(&url).timeout(FETCH_TIMEOUT).build()?,
            url,
            refresh_pause: Duration::from_secs(config.refresh_seconds.into()),
            copy,
            keys: RwLock::new(Arc::new(keys.unwrap_or_default())),
            fetches: Mutex::default(),
        })
    }

    pub(super) fn keys(&self) -> Arc<KeySet> {
        let keys = self.keys.read().expect("no holder of the lock can panic");
        keys.clone()
    }

    /// Fetches the keys again, unless another token has just caused a fetch.
    pub(super) async fn fetch_new_keys(self: Arc<Self>) -> std::result::Result<(), ProviderDown> {
        // The fetch runs in its own task. Otherwise a client who hangs up would cancel the one
        // fetch that all tokens share.
        let task = tokio::spawn(async move {
            let mut fetches = self.fetches.lock().await;
            let last = fetches.last_for_a_token;
            if last.is_none_or(|at| at.elapsed() >= LEAST_PAUSE) {
                if let Err(error) = self.refresh(&mut fetches).await {
                    tracing::warn!("{error:#}");
                }
                fetches.last_for_a_token = Some(Instant::now());
            }
            if fetches.has_last_failed {
                return Err(ProviderDown);
            }
            Ok(())
        });
        task.await.unwrap_or(Err(ProviderDown))
    }

    async fn refresh(&self, fetches: &mut Fetches) -> anyhow::Result<()> {
        let fetched = self.fetch().await;
        fetches.has_last_failed = fetched.is_err();
        let keys = fetched.context("cannot use identity_provider.jwks_url")?;
        *self.keys.write().expect("no holder of the lock can panic") = Arc::new(keys);
        Ok(())
    }

    async fn fetch(&self) -> anyhow::Result<KeySet> {
        let json = self.download().await?;
        let keys = KeySet::parse(&json)?;
        if keys.is_empty() {
            tracing::warn!("the identity provider lists no signing key for any of {ALGORITHMS:?}");
        }
        if let Err(error) = self.keep_copy(&json) {
            tracing::warn!(%error, "cannot keep the identity provider's keys in the data folder");
        }
        Ok(keys)
    }

    async fn download(&self) -> anyhow::Result<Vec<u8>> {
        // The URL's query may be secret.
        let hide_url = reqwest::Error::without_url;
        let response = self.client.get(self.url.clone()).send().await;
        let response = response.and_then(reqwest::Response::error_for_status);
        let mut response = response.map_err(hide_url)?;
        let mut json = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(hide_url)? {
            json.extend_from_slice(&chunk);
            ensure!(json.len() <= MOST_BYTES, "its answer is over 1 MB");
        }
        Ok(json)
    }

    fn keep_copy(&self, json: &[u8]) -> anyhow::Result<()> {
        let folder = self.copy.parent().expect("it is in the data folder");
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(json)?;
        draft.persist(&self.copy)?;
        Ok(())
    }
}

impl Job for Arc<KeyCache> {
    const NAME: &'static str = "provider_keys";
    const PAUSE_AFTER_FAILURE: Duration = LEAST_PAUSE;

    async fn round(&self) -> Result<Duration> {
        let mut fetches = self.fetches.lock().await;
        let refreshed = self.refresh(&mut fetches).await;
        refreshed.map_err(|error| Error::Invalid(format!("{error:#}")))?;
        Ok(self.refresh_pause)
    }
}
