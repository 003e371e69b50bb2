//! Looking into JSON.

use serde_json::Value;

/// As the value of a wanted field, this says that the field must be left out.
pub(crate) const ABSENT: &str = "(absent)";

/// Whether `found` has every field of `wanted`. A wanted null must be there, and be null.
///
/// Lists must be as long, and are compared item by item.
pub(crate) fn holds(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Object(found), Value::Object(wanted)) => {
            wanted.iter().all(|(name, wanted)| match found.get(name) {
                Some(found) => holds(found, wanted),
                None => wanted == ABSENT,
            })
        }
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
