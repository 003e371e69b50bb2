//! Serves the static files that the build script embedded.

use axum::Router;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use daybit_app::pages::{Assets, Bundle};

use super::{WebRef, headers::by_preference};

struct Asset {
    name: &'static str,
    /// The name with a hash of the content in it.
    hashed: &'static str,
    plain: &'static [u8],
    brotli: &'static [u8],
    gzip: &'static [u8],
}

static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Other sites and installed apps remember these addresses, so they are also served without a hash.
const STABLE: [&str; 4] = ["embed.js", "icon.svg", "icon-192.png", "icon-512.png"];

const CACHE_HASHED: &str = "public, max-age=31536000, immutable";
pub(super) const CACHE_STABLE: &str = "public, max-age=3600";

fn find(name: &str) -> Option<&'static Asset> {
    ASSETS.iter().find(|asset| asset.name == name)
}

fn url(base: &str, name: &str) -> Option<String> {
    Some(format!("{base}/assets/{}", find(name)?.hashed))
}

pub(crate) fn has_bundle() -> bool {
    find("calendar.wasm").is_some()
}

pub(super) fn urls(base: &str) -> Assets {
    let always = |name| url(base, name).expect("style/ and public/ are always embedded");
    Assets {
        style: always("style.css"),
        icon: always("icon.svg"),
        touch_icon: always("icon-192.png"),
        boot: always("boot.js"),
        frame: always("frame.js"),
        dialogs: always("dialogs.js"),
        track_switch: always("track-switch.js"),
        codes: always("codes.js"),
        editor: always("editor.js"),
        bundle: bundle(base),
    }
}

pub(super) fn docs_style(base: &str) -> String {
    url(base, "docs.css").expect("public/ is always embedded")
}

fn bundle(base: &str) -> Option<Bundle> {
    Some(Bundle {
        script: url(base, "calendar.js")?,
        module: url(base, "calendar.wasm")?,
    })
}

pub(super) fn routes() -> Router<WebRef> {
    let mut router = Router::new();
    for asset in ASSETS {
        let hashed_path = format!("/assets/{}", asset.hashed);
        router = router.route(&hashed_path, asset.handler(CACHE_HASHED));
        if STABLE.contains(&asset.name) {
            let stable_path = format!("/{}", asset.name);
            router = router.route(&stable_path, asset.handler(CACHE_STABLE));
        }
    }
    router
}

impl Asset {
    fn handler(&'static self, caching: &'static str) -> MethodRouter<WebRef> {
        get(move |request: HeaderMap| async move { self.respond(&request, caching) })
    }

    fn respond(&self, request: &HeaderMap, caching: &'static str) -> Response {
        let headers = [
            (header::CONTENT_TYPE, self.media_type()),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "Accept-Encoding"),
        ];
        let accepted = by_preference(request, header::ACCEPT_ENCODING);
        for (encoding, bytes) in [("br", self.brotli), ("gzip", self.gzip)] {
            if accepted.contains(&encoding) && bytes.len() < self.plain.len() {
                return (headers, [(header::CONTENT_ENCODING, encoding)], bytes).into_response();
            }
        }
        (headers, self.plain).into_response()
    }

    fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("wasm") => "application/wasm",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            _ => "application/octet-stream",
        }
    }
}
