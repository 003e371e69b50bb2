//! Adds the line number to an error in the configuration file.

use anyhow::anyhow;
use toml::de::DeTable;

/// The parser's own message quotes the line, which may hold a webhook's secret.
pub(super) fn describe(error: &toml::de::Error, text: &str) -> String {
    let position = error.span().map_or(0, |span| span.start);
    format!("line {}: {}", line_at(position, text), error.message())
}

/// The rules are checked as JSON, which has no lines. So this finds the line from the key that
/// starts the message, as in `make_up.cost: REASON`.
pub(super) fn with_line(error: &anyhow::Error, text: &str) -> anyhow::Error {
    let message = format!("{error:#}");
    let located = message.split_once(": ").and_then(|(key, reason)| {
        let line = line_at(position_of(key, text)?, text);
        Some(format!("{key}, line {line}: {reason}"))
    });
    anyhow!(located.unwrap_or(message))
}

/// `key` is a path like `make_up.cost`. For a list's entry, this gives the position of the list.
fn position_of(key: &str, text: &str) -> Option<usize> {
    let file = DeTable::parse(text).ok()?;
    let mut names = key.split('[').next()?.split('.');
    let mut value = file.get_ref().get(names.next()?)?;
    for name in names {
        value = value.get_ref().get(name)?;
    }
    Some(value.span().start)
}

fn line_at(position: usize, text: &str) -> usize {
    text[..position].matches('\n').count() + 1
}
