//! Reads a request's headers.

use axum::http::{HeaderMap, HeaderName, header};
use axum::{extract::FromRequestParts, http::request::Parts};
use cookie::Cookie;
use daybit_shared::wire::IdempotencyKey;
use utoipa::IntoParams;

use super::{Problem, Result, WebRef};

/// A value that is not UTF-8 reads as empty, so that it is present and matches nothing.
pub(super) fn text_header(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    let value = headers.get(name)?;
    Some(str::from_utf8(value.as_bytes()).unwrap_or_default())
}

/// Returns the first cookie with this name, unless it is empty.
pub(super) fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let cookie = headers
        .get_all(header::COOKIE)
        .iter()
        .filter_map(|line| str::from_utf8(line.as_bytes()).ok())
        .flat_map(Cookie::split_parse_encoded)
        .flatten()
        .find(|cookie| cookie.name() == name)?;
    if cookie.value().is_empty() {
        return None;
    }
    Some(cookie.value().into())
}

/// Returns the choices of an `Accept-*` header, best first. Those with `q=0` are left out.
pub(super) fn by_preference(headers: &HeaderMap, name: HeaderName) -> Vec<&str> {
    let Some(list) = text_header(headers, name) else {
        return Vec::new();
    };
    let mut choices: Vec<_> = list.split(',').filter_map(Choice::parse).collect();
    choices.retain(|choice| choice.weight > 0.0);
    choices.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    choices.into_iter().map(|choice| choice.name).collect()
}

/// One item of an `Accept-*` header, such as `en;q=0.8`.
struct Choice<'h> {
    name: &'h str,
    weight: f32,
}

impl<'h> Choice<'h> {
    fn parse(text: &'h str) -> Option<Self> {
        let (name, parameter) = text.split_once(';').unwrap_or((text, "q=1"));
        let weight = parameter.trim().strip_prefix("q=")?;
        Some(Self {
            name: name.trim(),
            weight: weight.parse().ok()?,
        })
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub(super) struct KeyHeader {
    /// A unique text that makes the request safe to repeat. It is kept for each user for as long as
    /// its event, or for 72 hours if it is an activity's. The same key with another body gets
    /// `idempotency_conflict`.
    #[param(rename = "Idempotency-Key", value_type = String, min_length = 1, max_length = 255)]
    pub(super) key: IdempotencyKey,
}

impl FromRequestParts<WebRef> for KeyHeader {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        let key = text_header(&parts.headers, "idempotency-key").map(unquoted);
        let key = key.filter(|key| !key.is_empty());
        let key =
            key.ok_or_else(|| Problem::invalid("this route needs an Idempotency-Key header"))?;
        let key = IdempotencyKey::try_from(key.to_string())
            .map_err(|error| Problem::invalid(format!("Idempotency-Key: {error}")))?;
        Ok(Self { key })
    }
}

/// The header's specification puts the key in quotes, but most clients do not.
fn unquoted(key: &str) -> &str {
    let inner = key.strip_prefix('"').and_then(|key| key.strip_suffix('"'));
    inner.unwrap_or(key)
}
