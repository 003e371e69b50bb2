//! Reading JavaScript objects.

use js_sys::Reflect;
use wasm_bindgen::JsValue;

/// `undefined` if the object has no such property.
pub(super) fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}
