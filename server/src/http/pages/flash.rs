//! The flash cookie, which carries a form's result across its redirect. Unlike a query parameter,
//! it is shown only once, and not again on a reload or from a bookmark.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_app::pages::Flash;

pub(super) const COOKIE: &str = "daybit_news";
pub(super) const LIFETIME: Duration = Duration::from_secs(60);

pub(super) fn encode(flash: Flash) -> String {
    URL_SAFE_NO_PAD.encode(serde_json::to_vec(&flash).expect("news is plain data"))
}

pub(super) fn decode(cookie: &str) -> Option<Flash> {
    serde_json::from_slice(&URL_SAFE_NO_PAD.decode(cookie).ok()?).ok()
}
