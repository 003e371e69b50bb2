//! The JSON API. Each handler stands with its route and its OpenAPI text.

mod batches;
mod directory;
mod events;
mod figures;
mod health;
mod openapi;
mod operator;
mod paging;
mod transfer;
mod user;

use std::time::Duration;

use axum::http::{HeaderValue, Method, header};
use axum::{Router, body::Bytes, routing::get};
use tower_http::cors::CorsLayer;
use utoipa_axum::router::OpenApiRouter;

use super::WebRef;

pub(super) fn routes(web: WebRef) -> Router<WebRef> {
    let origins = web
        .app
        .config
        .embed_origins
        .iter()
        .filter_map(|origin| HeaderValue::from_str(origin).ok());
    let cors = CorsLayer::new()
        .allow_origin(origins.collect::<Vec<_>>())
        .allow_methods([Method::GET, Method::POST, Method::PATCH, Method::DELETE])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .expose_headers([header::RETRY_AFTER])
        .max_age(Duration::from_secs(3600));
    // The operator's routes are under /v1/me too, undocumented, so that a user is told why they are refused.
    let refused = Router::from(operator::routes());
    let mut own = OpenApiRouter::new()
        .nest("/v1/me", user::routes().merge(refused.into()))
        .merge(health::rules());
    let mut outline = openapi::outline();
    outline.merge(own.to_openapi());
    // A preflight has no handler, so it meets this fallback, which therefore has to be inside the layer.
    let own = Router::from(own)
        .method_not_allowed_fallback(super::wrong_method)
        .layer(cors);
    let (router, document) = OpenApiRouter::with_openapi(outline)
        .nest("/v1/users/{user}", user::routes().merge(operator::routes()))
        .merge(own.into())
        .merge(batches::routes())
        .merge(directory::routes())
        .merge(events::routes())
        .merge(figures::routes())
        .merge(transfer::routes())
        .merge(health::routes())
        .split_for_parts();
    let json = Bytes::from(openapi::complete(document, web.url.base()));
    router.route(
        "/openapi.json",
        get(async move || ([(header::CONTENT_TYPE, "application/json")], json)),
    )
}
