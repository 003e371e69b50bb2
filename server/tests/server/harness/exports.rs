//! Reads what `daybit export` wrote.

use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) fn json_lines<T: DeserializeOwned>(text: &str) -> Vec<T> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub(crate) fn exported_users(export: &str) -> Vec<Value> {
    let mut lines: Vec<Value> = json_lines(export);
    lines.retain(|line| line.get("user").is_some());
    lines
}
