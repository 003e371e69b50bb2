//! A compact encoding for values that only daybit's own pages read. JSON would add a parser for
//! each type to the WebAssembly.

// The `base64` crate unrolls its loops, which would add 2 KB to the compressed WebAssembly.
use base64ct::{Base64UrlUnpadded, Encoding};
use serde::{Serialize, de::DeserializeOwned};

/// Text that is safe as it is in a URL or a page.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> String {
    let bytes = postcard::to_allocvec(value).expect("every length in the value is known");
    Base64UrlUnpadded::encode_string(&bytes)
}

pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    let bytes = Base64UrlUnpadded::decode_vec(text).ok()?;
    postcard::from_bytes(&bytes).ok()
}
