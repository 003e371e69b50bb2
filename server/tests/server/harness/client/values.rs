//! Looking into JSON.

use serde_json::Value;

/// Whether `found` has every field of `wanted`.
///
/// Lists must be as long, and are compared item by item.
pub(crate) fn holds(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Object(_), Value::Object(fields)) => fields
            .iter()
            .all(|(name, value)| holds(&found[name], value)),
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| holds(a, b))
        }
        _ => found == wanted,
    }
}

/// One field of each item. It is empty where an item has no such text.
pub(crate) fn texts(list: &[Value], field: &str) -> Vec<String> {
    list.iter()
        .map(|item| item[field].as_str().unwrap_or_default().into())
        .collect()
}
