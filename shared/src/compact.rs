//! A compact encoding for values that only daybit's own pages read. JSON would add a parser for
//! each type to the WebAssembly.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Serialize, de::DeserializeOwned};

/// Text that is safe as it is in a URL or a page.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> String {
    let bytes = postcard::to_allocvec(value).expect("every length in the value is known");
    URL_SAFE_NO_PAD.encode(bytes)
}

pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    let bytes = URL_SAFE_NO_PAD.decode(text).ok()?;
    postcard::from_bytes(&bytes).ok()
}
