//! The flash cookie, which carries a form's result across its redirect. Unlike a query parameter,
//! it is shown only once, and not again on a reload or from a bookmark.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use daybit_app::pages::Flash;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) const COOKIE: &str = "daybit_news";
pub(super) const LIFETIME: Duration = Duration::from_secs(60);

/// A browser drops a cookie of over 4,096 bytes.
const MOST_BYTES: usize = 3800;
/// No field that the pages accept is longer: a reason has 500 characters, of up to four bytes.
const LONGEST_FIELD_BYTES: usize = 2000;

pub(super) fn cookie_value(mut flash: Flash) -> String {
    if let Flash::Refused(refused) = &mut flash {
        refused.typed.limit_values(LONGEST_FIELD_BYTES);
    }
    let encoded = encode(&flash);
    match flash {
        Flash::Refused(refused) if encoded.len() > MOST_BYTES => {
            encode(&Flash::Failed(refused.page_error))
        }
        _ => encoded,
    }
}

/// Text that is safe as it is in a cookie or a query.
pub(super) fn encode(value: &impl Serialize) -> String {
    URL_SAFE_NO_PAD.encode(serde_json::to_vec(value).expect("it is plain data"))
}

pub(super) fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_slice(&URL_SAFE_NO_PAD.decode(text).ok()?).ok()
}
