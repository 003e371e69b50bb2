//! The JSON API. Each handler stands with its route and its OpenAPI text.

mod activities;
mod batches;
mod boards;
mod days_off;
mod directory;
mod docs;
mod events;
mod figures;
mod groups;
mod health;
mod items;
mod openapi;
mod operator;
mod paging;
mod pauses;
mod preferences;
mod reference;
mod shop;
mod streak_repairs;
mod tracks;
mod transfer;
mod undo;
mod user;
mod webhooks;

use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, Method, header};
use tower_http::cors::CorsLayer;
use utoipa_axum::router::OpenApiRouter;

use self::reference::Reference;
use super::WebRef;

pub(super) fn routes(web: WebRef) -> Router<WebRef> {
    // A preflight has no handler, so it meets this fallback, which has to be inside the layer.
    let for_browsers = Router::from(routes_for_browsers())
        .method_not_allowed_fallback(super::wrong_method)
        .layer(cors(&web.app.config.embed_origins));
    for_browsers
        .merge(routes_for_back_ends())
        .merge(docs::routes())
}

/// What a server at the root of its host answers at `/openapi.json`.
pub(crate) fn openapi_document() -> serde_json::Value {
    document_under("")
}

/// The manual's page of the API reference.
pub(crate) fn reference_markdown() -> String {
    Reference::of(&openapi_document()).markdown()
}

fn document_under(base: &str) -> serde_json::Value {
    let parts = [routes_for_browsers(), routes_for_back_ends()];
    openapi::document(parts.map(OpenApiRouter::into_openapi), base)
}

fn routes_for_back_ends() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .nest("/v1/users/{user}", user::routes().merge(operator::routes()))
        .merge(batches::routes())
        .merge(boards::routes())
        .merge(groups::routes())
        .merge(days_off::routes())
        .merge(directory::routes())
        .merge(events::routes())
        .merge(items::routes())
        .merge(webhooks::routes())
        .merge(figures::routes())
        .merge(tracks::routes())
        .merge(transfer::routes())
        .merge(health::routes())
}

/// Those that a page of an embedding site may call.
fn routes_for_browsers() -> OpenApiRouter<WebRef> {
    // The operator's routes are here too, undocumented, so that a user is told why not.
    let refused = Router::from(operator::routes());
    OpenApiRouter::new()
        .nest("/v1/me", user::routes().merge(refused.into()))
        .merge(health::rules())
        .merge(tracks::catalog_routes())
}

fn cors(origins: &[String]) -> CorsLayer {
    let origins = origins
        .iter()
        .filter_map(|origin| HeaderValue::from_str(origin).ok());
    CorsLayer::new()
        .allow_origin(origins.collect::<Vec<_>>())
        .allow_methods([Method::GET, Method::POST, Method::PATCH, Method::DELETE])
        .allow_headers([
            header::AUTHORIZATION,
            header::CONTENT_TYPE,
            HeaderName::from_static("idempotency-key"),
        ])
        .expose_headers([header::RETRY_AFTER])
        .max_age(Duration::from_hours(1))
}
