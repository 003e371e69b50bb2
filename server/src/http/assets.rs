//! The files that `build.rs` embedded.

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use daybit_app::pages::Assets;

use super::{
    WebRef,
    headers::{by_preference, text_header},
};

struct Asset {
    name: &'static str,
    /// The name with a hash of the content in it.
    hashed: &'static str,
    plain: &'static [u8],
    brotli: &'static [u8],
    gzip: &'static [u8],
}

static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Other sites and installed apps remember these addresses, so they cannot change with the content.
const STABLE: [&str; 5] = [
    "embed.js",
    "manifest.webmanifest",
    "icon.svg",
    "icon-192.png",
    "icon-512.png",
];

fn url(base: &str, name: &str) -> Option<String> {
    ASSETS
        .iter()
        .find(|asset| asset.name == name)
        .map(|asset| format!("{base}/assets/{}", asset.hashed))
}

pub(crate) fn has_bundle() -> bool {
    url("", "calendar.wasm").is_some()
}

pub(super) fn urls(base: &str) -> Assets {
    let always = |name| url(base, name).expect("style/ and public/ are always embedded");
    Assets {
        style: always("style.css"),
        icon: always("icon.svg"),
        touch_icon: always("icon-192.png"),
        boot: always("boot.js"),
        frame: always("frame.js"),
        bundle: url(base, "calendar.js").zip(url(base, "calendar.wasm")),
    }
}

pub(super) fn routes() -> Router<WebRef> {
    let mut router = Router::new();
    for asset in ASSETS {
        let route = |caching| {
            get(move |headers: HeaderMap| async move { asset.respond(&headers, caching) })
        };
        router = router.route(
            &format!("/assets/{}", asset.hashed),
            route("public, max-age=31536000, immutable"),
        );
        if STABLE.contains(&asset.name) {
            router = router.route(&format!("/{}", asset.name), route("public, max-age=3600"));
        }
    }
    router
}

impl Asset {
    fn respond(&self, request: &HeaderMap, caching: &'static str) -> Response {
        let accepted =
            by_preference(text_header(request, header::ACCEPT_ENCODING).unwrap_or_default());
        let encodings = [("br", self.brotli), ("gzip", self.gzip)].into_iter();
        let chosen = encodings
            .into_iter()
            .find(|(name, bytes)| accepted.contains(name) && bytes.len() < self.plain.len());
        let headers = [
            (header::CONTENT_TYPE, self.media_type()),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "Accept-Encoding"),
        ];
        let encoding = chosen.map(|(name, _)| [(header::CONTENT_ENCODING, name)]);
        (
            headers,
            encoding,
            chosen.map_or(self.plain, |(_, bytes)| bytes),
        )
            .into_response()
    }

    fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("wasm") => "application/wasm",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            Some("webmanifest") => "application/manifest+json",
            _ => "application/octet-stream",
        }
    }
}
