//! Paths, queries and bodies, parsed once into types. Each failure is a problem that names the field.

use std::{fmt::Display, str::FromStr, time::Duration};

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, MatchedPath, RawPathParams, Request};
use axum::http::{StatusCode, request::Parts};
use futures_util::TryStreamExt;
use serde::{Deserialize, Deserializer, de::DeserializeOwned};

use super::{Problem, Result, WebRef, limits::body_limit};

/// Lists of users, and pages of answers.
pub(super) const MOST_ITEMS: usize = 1000;

pub(super) fn at_most_1000(field: &str, count: usize) -> Result<()> {
    let refusal = || {
        Problem::invalid(format!(
            "`{field}` goes up to {MOST_ITEMS}, and this is {count}"
        ))
    };
    (count <= MOST_ITEMS).then_some(()).ok_or_else(refusal)
}

pub(super) async fn path_parameter<T: FromStr<Err: Display>>(
    parts: &mut Parts,
    name: &str,
) -> Result<Option<T>> {
    let parameters = RawPathParams::from_request_parts(parts, &())
        .await
        .map_err(Problem::invalid)?;
    let text = parameters.iter().find(|(key, _)| *key == name);
    text.map(|(_, text)| {
        text.parse()
            .map_err(|error| Problem::invalid(format!("{name}: {error}")))
    })
    .transpose()
}

/// The `{date}` of a route, or the `{day}`.
pub(super) struct PathDate<T>(pub(super) T);

impl<T: FromStr<Err: Display> + Send> FromRequestParts<WebRef> for PathDate<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        let day = path_parameter(parts, "day").await?;
        day.or(path_parameter(parts, "date").await?)
            .map(Self)
            .ok_or_else(Problem::not_found)
    }
}

fn parse<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<T> {
    serde_path_to_error::deserialize(from).map_err(Problem::invalid)
}

/// serde would also fill a struct from an array.
pub(super) fn parse_object<'de, T: Deserialize<'de>>(json: &'de [u8]) -> Result<T> {
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(Problem::invalid("expected a JSON object"));
    }
    let mut reader = serde_json::Deserializer::from_slice(json);
    let value = parse(&mut reader)?;
    reader.end().map(|()| value).map_err(Problem::invalid)
}

fn parse_fields<T: DeserializeOwned>(encoded: &[u8]) -> Result<T> {
    parse(serde_urlencoded::Deserializer::new(
        url::form_urlencoded::parse(encoded),
    ))
}

async fn read_body(request: Request, web: WebRef) -> Result<Vec<u8>> {
    let limit = body_limit(
        request
            .extensions()
            .get::<MatchedPath>()
            .map_or("", MatchedPath::as_str),
    );
    let chunks = request
        .into_body()
        .into_data_stream()
        .map_err(|_| Problem::invalid("the body was cut off"));
    let append = |mut body: Vec<u8>, chunk: Bytes| {
        body.extend_from_slice(&chunk);
        std::future::ready(if body.len() > limit {
            Err(Problem::too_large(limit))
        } else {
            Ok(body)
        })
    };
    let seconds = web.app.config.limits.client_timeout_seconds;
    let late = |_| {
        Problem::new(
            StatusCode::REQUEST_TIMEOUT,
            "invalid_request",
            format!("the body took over {seconds} s to arrive"),
        )
    };
    tokio::time::timeout(
        Duration::from_secs(seconds.into()),
        chunks.try_fold(Vec::new(), append),
    )
    .await
    .map_err(late)?
}

pub(super) struct Query<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequestParts<WebRef> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        parse_fields(parts.uri.query().unwrap_or_default().as_bytes()).map(Self)
    }
}

/// A JSON body. An empty one reads as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<WebRef> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, web: &WebRef) -> Result<Self> {
        let body = read_body(request, web).await?;
        parse_object(if body.trim_ascii().is_empty() {
            b"{}"
        } else {
            &body
        })
        .map(Self)
    }
}

/// A form's fields. A page shows what is wrong with them itself, so the error is handed to it.
pub(super) struct Form<T>(pub(super) Result<T>);

impl<T: DeserializeOwned> FromRequest<WebRef> for Form<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, web: &WebRef) -> Result<Self> {
        Ok(Self(parse_fields(&read_body(request, web).await?)))
    }
}
