//! Reading a request's headers.

use axum::http::{HeaderMap, header};
use cookie::Cookie;

pub(super) fn text_header(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers
        .get(name)
        .map(|value| str::from_utf8(value.as_bytes()).unwrap_or_default())
}

pub(super) fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers
        .get_all(header::COOKIE)
        .iter()
        .filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    let found = lines
        .flat_map(Cookie::split_parse_encoded)
        .flatten()
        .find(|cookie| cookie.name() == name);
    found
        .map(|cookie| cookie.value().into())
        .filter(|value: &String| !value.is_empty())
}

/// The choices of an `Accept-*` header, best first, without those that it rules out.
pub(super) fn by_preference(header: &str) -> Vec<&str> {
    let weighed = header.split(',').filter_map(|choice| {
        let (name, weight) = choice.split_once(';').unwrap_or((choice, "q=1"));
        Some((
            name.trim(),
            weight
                .trim()
                .strip_prefix("q=")?
                .parse::<f32>()
                .ok()
                .filter(|weight| *weight > 0.0)?,
        ))
    });
    let mut weighed: Vec<_> = weighed.collect();
    weighed.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    weighed.into_iter().map(|(name, _)| name).collect()
}
