//! The web app manifest, which a browser reads when the site is added to a home screen.

use axum::http::header;
use axum::{Router, body::Bytes, routing::get};
use serde_json::json;

use super::{WebRef, assets::CACHE_STABLE};

/// `--daybit-page` in the light theme.
const PAGE_COLOR: &str = "#faf6f1";

pub(super) fn routes(site_name: &str) -> Router<WebRef> {
    let manifest = json!({
        "name": site_name,
        "short_name": site_name,
        "description": "Check in every day",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": PAGE_COLOR,
        "theme_color": PAGE_COLOR,
        "icons": [
            { "src": "icon.svg", "sizes": "any", "type": "image/svg+xml" },
            { "src": "icon-192.png", "sizes": "192x192", "type": "image/png" },
            { "src": "icon-512.png", "sizes": "512x512", "type": "image/png" },
        ],
    });
    let body = Bytes::from(manifest.to_string());
    let headers = [
        (header::CONTENT_TYPE, "application/manifest+json"),
        (header::CACHE_CONTROL, CACHE_STABLE),
    ];
    let serve = async move || (headers, body);
    Router::new().route("/manifest.webmanifest", get(serve))
}
