//! Extractors that parse paths, queries and bodies into types. A failure is a [`Problem`] that
//! names the field.

use std::convert::Infallible;
use std::sync::Arc;
use std::{fmt::Display, str::FromStr};

use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::{StatusCode, Uri, header, request::Parts};
use daybit_app::pages::{Cause, FormData};
use daybit_shared::Rules;
use futures_util::{StreamExt, stream};
use serde::{Deserialize, de::DeserializeOwned};

use super::headers::text_header;
use super::unread_body::BodyWatch;
use super::{Problem, Result, WebRef, limits::BodyLimit};

/// HTTP libraries add these to a query, to get past caches.
const CACHE_BUSTERS: [&str; 2] = ["_", "_t"];

/// The most items in a request's list of users, or on a page of results.
pub(super) const MOST_ITEMS: usize = 1000;

pub(super) fn at_most_1000(field: &str, count: usize) -> Result<()> {
    if count > MOST_ITEMS {
        return Err(Problem::invalid(format!(
            "`{field}` goes up to {MOST_ITEMS}, and this is {count}"
        )));
    }
    Ok(())
}

/// Returns `None` if the route has no such parameter.
pub(super) async fn path_parameter<T: FromStr<Err: Display>>(
    parts: &mut Parts,
    name: &str,
) -> Result<Option<T>> {
    let parameters = RawPathParams::from_request_parts(parts, &())
        .await
        .map_err(Problem::invalid)?;
    let Some((_, text)) = parameters.iter().find(|(key, _)| *key == name) else {
        return Ok(None);
    };
    match text.parse() {
        Ok(value) => Ok(Some(value)),
        Err(error) => {
            Err(Problem::invalid(format!("{name}: {error}")).because(Cause::BadAddress(None)))
        }
    }
}

/// A route's `{day}`, `{date}` or `{from}` parameter.
pub(super) struct PathDate<T>(pub(super) T);

impl<T: FromStr<Err: Display> + Send> FromRequestParts<WebRef> for PathDate<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        for name in ["day", "date", "from"] {
            if let Some(date) = path_parameter(parts, name).await? {
                return Ok(Self(date));
            }
        }
        Err(Problem::not_found())
    }
}

/// The `{id}` of a route.
pub(super) struct PathId(pub(super) String);

impl FromRequestParts<WebRef> for PathId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        let id = path_parameter(parts, "id").await?;
        id.map(Self).ok_or_else(Problem::not_found)
    }
}

/// Parses a JSON object. It rejects an array, from which serde would also fill a struct.
pub(super) fn parse_object<'de, T: Deserialize<'de>>(json: &'de [u8]) -> Result<T> {
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(Problem::invalid("expected a JSON object"));
    }
    let mut reader = serde_json::Deserializer::from_slice(json);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(Problem::invalid)?;
    reader.end().map_err(Problem::invalid)?;
    Ok(value)
}

type FieldError = serde_path_to_error::Error<serde_urlencoded::de::Error>;

fn parse_fields<T: DeserializeOwned>(encoded: &[u8]) -> std::result::Result<T, FieldError> {
    let fields = url::form_urlencoded::parse(encoded);
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(fields))
}

fn parse_query<T: DeserializeOwned>(uri: &Uri, left_out: &[&str]) -> Result<T> {
    let is_wanted = |field: &&str| {
        let name = field.split('=').next().unwrap_or_default();
        !CACHE_BUSTERS.contains(&name) && !left_out.contains(&name)
    };
    let fields = uri.query().unwrap_or_default().split('&');
    let wanted: Vec<_> = fields.filter(is_wanted).collect();
    parse_fields(wanted.join("&").as_bytes()).map_err(|error| {
        let parameter = error.path().iter().next().map(ToString::to_string);
        Problem::invalid(error).because(Cause::BadAddress(parameter))
    })
}

pub(super) fn query_field(uri: &Uri, name: &str) -> Option<String> {
    let mut fields = url::form_urlencoded::parse(uri.query()?.as_bytes());
    fields.find_map(|(key, value)| (key == name).then(|| value.into()))
}

async fn read_body(request: Request, web: WebRef) -> Result<Vec<u8>> {
    let timeout = web.limits.client_timeout;
    match tokio::time::timeout(timeout, read_up_to_limit(request)).await {
        Ok(body) => body,
        Err(_elapsed) => Err(Problem::new(
            StatusCode::REQUEST_TIMEOUT,
            "invalid_request",
            format!("the body took over {} s to arrive", timeout.as_secs()),
        )),
    }
}

async fn read_up_to_limit(request: Request) -> Result<Vec<u8>> {
    let limit = BodyLimit::of(&request);
    let watch = request.extensions().get::<BodyWatch>().cloned();
    let mut chunks = request.into_body().into_data_stream();
    let mut body = Vec::new();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Problem::invalid("the body was cut off"))?;
        body.extend_from_slice(&chunk);
        limit.allow(body.len())?;
    }
    if let Some(watch) = watch {
        watch.note_end();
    }
    Ok(body)
}

pub(super) struct Query<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequestParts<WebRef> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        parse_query(&parts.uri, &[]).map(Self)
    }
}

/// The rules of the track that the query names, or else of the default one. It may be
/// hidden from the caller, so a route that needs no API key has to check that.
pub(super) struct Track(pub(super) Arc<Rules>);

impl FromRequestParts<WebRef> for Track {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let name = query_field(&parts.uri, "track");
        Ok(Self(web.app.rules.book().named(name.as_deref())?))
    }
}

/// The fields of the query other than the one that [`Track`] reads.
pub(super) struct BesideTrack<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequestParts<WebRef> for BesideTrack<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        parse_query(&parts.uri, &["track"]).map(Self)
    }
}

/// A JSON body. An empty one reads as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<WebRef> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, web: &WebRef) -> Result<Self> {
        let body = read_body(request, web).await?;
        if body.trim_ascii().is_empty() {
            return parse_object(b"{}").map(Self);
        }
        parse_object(&body).map(Self)
    }
}

/// A form's fields. A page shows parse errors itself, so the handler receives the `Result`.
pub(super) struct Form<T>(pub(super) Result<T>);

impl<T: DeserializeOwned> FromRequest<WebRef> for Form<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, web: &WebRef) -> Result<Self> {
        let body = read_body(request, web).await?;
        Ok(Self(parse_fields(&body).map_err(Problem::invalid)))
    }
}

/// A form that has one file.
#[derive(Default)]
pub(super) struct FileForm {
    pub(super) fields: FormData,
    pub(super) file_name: String,
    pub(super) content: Vec<u8>,
}

impl FromRequest<WebRef> for FileForm {
    type Rejection = Problem;

    async fn from_request(request: Request, web: &WebRef) -> Result<Self> {
        let content_type = text_header(request.headers(), header::CONTENT_TYPE);
        let boundary = multer::parse_boundary(content_type.unwrap_or_default());
        let body = read_body(request, web).await?;
        let form = Self::parse(body, boundary.map_err(Problem::invalid)?).await;
        form.map_err(Problem::invalid)
    }
}

impl FileForm {
    async fn parse(body: Vec<u8>, boundary: String) -> multer::Result<Self> {
        let body = stream::iter([Ok::<_, Infallible>(body)]);
        let mut parts = multer::Multipart::new(body, boundary);
        let mut form = Self::default();
        while let Some(part) = parts.next_field().await? {
            if let Some(file_name) = part.file_name() {
                form.file_name = file_name.into();
                form.content = part.bytes().await?.into();
            } else {
                let name = part.name().unwrap_or_default().to_owned();
                form.fields.set(name, part.text().await?);
            }
        }
        Ok(form)
    }
}
