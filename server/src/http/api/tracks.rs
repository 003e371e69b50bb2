//! Reading and changing the tracks and the catalog.

use std::sync::Arc;

use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use chrono::{DateTime, Utc};
use daybit_shared::{Catalog, TrackId, wire::KeyName};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::json::Json;
use crate::http::{
    Problem, Result, WebRef,
    access::Operator,
    extract::{Body, PathId},
    headers::text_header,
};
use crate::rules::{
    AppliedRules, ApplyRules, Edit, KeyChange, Keys, Origin, Rulebook, Subject, changes,
};
use crate::support::actor::Actor;

const IF_MATCH: &str = "The `ETag` that you read. If the version has changed since then, the \
                        request gets 412 `rules_changed`.";

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(list_tracks))
        .routes(routes!(get_track, put_track))
        .routes(routes!(apply_rules))
        .routes(routes!(track_versions))
        .routes(routes!(catalog_versions))
}

/// Anyone may read the catalog, so it is among the routes that browsers call.
pub(super) fn catalog_routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(get_catalog, put_catalog))
}

/// Every track.
#[derive(Serialize, ToSchema)]
struct TrackList {
    /// The tracks, including those that have ended.
    tracks: Vec<ListedTrack>,
}

/// One track, with its latest version.
#[derive(Serialize, ToSchema)]
struct ListedTrack {
    /// The track's id.
    id: TrackId,
    /// The number of its latest version.
    version: u32,
    /// Whether today, in the default zone, is within the track's dates.
    running: bool,
    /// The track's rule keys, as they were given.
    #[schema(value_type = Object)]
    keys: Keys,
}

/// Lists every track, including those that have ended.
#[utoipa::path(
    get,
    path = "/v1/tracks",
    responses((status = 200, body = TrackList, description = "The answer has every track.")),
)]
async fn list_tracks(State(web): State<WebRef>, _: Operator) -> Result<Json<TrackList>> {
    let book = web.app.rules.refresh().await?;
    let today = web.app.context.default_today();
    let mut tracks = Vec::new();
    for rules in &book.tracks {
        let current = book.current(Subject::Track(rules.track));
        tracks.extend(current.map(|current| ListedTrack {
            id: rules.track,
            version: current.version,
            running: rules.runs_on(today),
            keys: current.keys.clone(),
        }));
    }
    Ok(Json(TrackList { tracks }))
}

/// Reads a track's rule keys, as they were given.
///
/// The `ETag` header of the answer holds their version.
#[utoipa::path(
    get,
    path = "/v1/tracks/{id}",
    params(("id" = TrackId, Path, description = "The id of the track.")),
    responses((status = 200, body = Object, description = "The answer is the rule keys.")),
)]
async fn get_track(
    State(web): State<WebRef>,
    _: Operator,
    PathId(id): PathId,
) -> Result<impl IntoResponse> {
    let book = web.app.rules.refresh().await?;
    let track = book.named(Some(&id))?.track;
    Ok(keys_of(&book, Subject::Track(track)))
}

/// Creates a track, or replaces all of its rule keys.
///
/// The body has the same keys as a track in the configuration file. They are checked against the
/// other tracks and the catalog.
#[utoipa::path(
    put,
    path = "/v1/tracks/{id}",
    params(
        ("id" = TrackId, Path, description = "The id of the track."),
        ("If-Match" = Option<String>, Header, description = IF_MATCH),
    ),
    request_body = Object,
    responses(
        (
            status = 201,
            body = Object,
            description = "The track is created. The answer is its rule keys.",
        ),
        (
            status = 200,
            body = Object,
            description = "The track is changed, or it already had these keys.",
        ),
    ),
)]
async fn put_track(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    PathId(id): PathId,
    headers: HeaderMap,
    Body(keys): Body<Keys>,
) -> Result<impl IntoResponse> {
    let subject = Subject::Track(id.parse().map_err(Problem::invalid)?);
    let before = web.app.rules.refresh().await?;
    let status = match before.current(subject) {
        Some(_) => StatusCode::OK,
        None => StatusCode::CREATED,
    };
    let book = save(web, subject, keys, actor, &headers).await?;
    Ok((status, keys_of(&book, subject)))
}

/// Reads the catalog: the items that users can hold, and the shop's offers.
///
/// The `ETag` header of the answer holds the catalog's version. Unless the request has an API key,
/// the offers and items that belong only to tracks that the caller cannot see are left out.
#[utoipa::path(
    get,
    path = "/v1/catalog",
    responses((status = 200, body = Catalog, description = "The answer is the catalog.")),
)]
async fn get_catalog(State(web): State<WebRef>, parts: Parts) -> Result<impl IntoResponse> {
    let book = web.app.rules.book();
    let finding = web.visibility_for_any_caller(&parts, book.default_track());
    let catalog = match finding.await? {
        Some(visibility) => visibility.catalog(&book),
        None => book.catalog.clone(),
    };
    Ok((etag(&book, Subject::Catalog), Json(catalog)))
}

/// Replaces the catalog.
///
/// The body has `items`, `shop`, `draws` and `points_expire`, as the configuration file does. If you
/// leave out either of the last two, it stays as it is. Send `{}` to remove it. An item or a draw
/// cannot be removed while something gives it, unless that is a track that has ended.
#[utoipa::path(
    put,
    path = "/v1/catalog",
    params(("If-Match" = Option<String>, Header, description = IF_MATCH)),
    request_body = Object,
    responses((status = 200, body = Catalog, description = "The answer is the new catalog.")),
)]
async fn put_catalog(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    headers: HeaderMap,
    Body(keys): Body<Keys>,
) -> Result<impl IntoResponse> {
    let keys = web.app.rules.refresh().await?.with_unsaid_keys(keys);
    let book = save(web, Subject::Catalog, keys, actor, &headers).await?;
    Ok((etag(&book, Subject::Catalog), Json(book.catalog.clone())))
}

/// Applies several tracks, items and offers in one step.
///
/// They are checked together with the rules that are already here, and either all of them are saved
/// or none. What the request leaves out stays as it is. `daybit rules apply` calls this route.
#[utoipa::path(
    post,
    path = "/v1/rules/apply",
    request_body = ApplyRules,
    responses((status = 200, body = AppliedRules, description = "The answer says what changed.")),
)]
async fn apply_rules(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    Body(request): Body<ApplyRules>,
) -> Result<Json<AppliedRules>> {
    let author = Origin::Api.used_by(actor);
    Ok(Json(web.app.rule_editor.apply(&request, author).await?))
}

async fn save(
    web: WebRef,
    subject: Subject,
    keys: Keys,
    actor: Actor,
    headers: &HeaderMap,
) -> Result<Arc<Rulebook>> {
    let edit = Edit {
        subject,
        keys,
        by: Origin::Api.used_by(actor),
        after: version_to_match(headers)?,
    };
    Ok(web.app.rule_editor.save(&edit).await?)
}

/// A proxy that compresses may have marked the tag as weak.
fn version_to_match(headers: &HeaderMap) -> Result<Option<u32>> {
    let Some(tag) = text_header(headers, header::IF_MATCH).filter(|tag| *tag != "*") else {
        return Ok(None);
    };
    let version = tag.trim_start_matches("W/").trim_matches('"').parse();
    let version = version.map_err(|_| Problem::invalid("If-Match must be one ETag, like \"3\""))?;
    Ok(Some(version))
}

fn etag(book: &Rulebook, subject: Subject) -> [(header::HeaderName, String); 1] {
    let version = book.current(subject).map_or(0, |current| current.version);
    [(header::ETAG, format!("\"{version}\""))]
}

fn keys_of(book: &Rulebook, subject: Subject) -> impl IntoResponse + use<> {
    let keys = book.current(subject).map(|current| current.keys.clone());
    (etag(book, subject), Json(keys))
}

/// The history of a track, or of the catalog.
#[derive(Serialize, ToSchema)]
struct VersionList {
    /// The oldest comes first.
    versions: Vec<ListedVersion>,
}

/// One version of a track, or of the catalog.
#[derive(Serialize, ToSchema)]
struct ListedVersion {
    /// The version's number, counting from 1.
    version: u32,
    /// When the version was made.
    at: DateTime<Utc>,
    /// How the version was made.
    by: Origin,
    /// The name of the API key that made it, if that was a named key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    api_key: Option<KeyName>,
    /// All the keys of this version.
    #[schema(value_type = Object)]
    keys: Keys,
    /// How it differs from the version before.
    changes: Vec<KeyChange>,
}

/// Lists the versions of a track, with what each one changed.
#[utoipa::path(
    get,
    path = "/v1/tracks/{id}/versions",
    params(("id" = TrackId, Path, description = "The id of the track.")),
    responses((status = 200, body = VersionList, description = "The answer has every version.")),
)]
async fn track_versions(
    State(web): State<WebRef>,
    _: Operator,
    PathId(id): PathId,
) -> Result<Json<VersionList>> {
    let track = web.app.rules.refresh().await?.named(Some(&id))?.track;
    versions(web, Subject::Track(track)).await
}

/// Lists the versions of the catalog, with what each one changed.
#[utoipa::path(
    get,
    path = "/v1/catalog/versions",
    responses((status = 200, body = VersionList, description = "The answer has every version.")),
)]
async fn catalog_versions(State(web): State<WebRef>, _: Operator) -> Result<Json<VersionList>> {
    versions(web, Subject::Catalog).await
}

async fn versions(web: WebRef, subject: Subject) -> Result<Json<VersionList>> {
    let mut before = Keys::new();
    let mut versions = Vec::new();
    for version in web.app.rules.versions(subject).await? {
        versions.push(ListedVersion {
            version: version.version,
            at: version.at,
            by: version.by,
            api_key: version.api_key,
            changes: changes(&before, &version.keys),
            keys: version.keys.clone(),
        });
        before = version.keys;
    }
    Ok(Json(VersionList { versions }))
}
