//! The document's head.

use leptos::prelude::*;

use super::{Frame, Layout, Site};
use crate::cached_view::{CachedView, render_cached};

/// The part of the head that follows the title.
#[derive(Clone, PartialEq)]
struct Links {
    site: &'static Site,
    has_island: bool,
    is_embedded: bool,
}

pub(super) fn head(frame: Frame<'_>, title: &str, layout: Layout) -> impl IntoView {
    let links = Links {
        site: frame.site,
        has_island: layout.has_island(),
        is_embedded: layout == Layout::Embedded,
    };
    view! {
        <head>
            <meta charset="utf-8"/>
            <meta
                name="viewport"
                content="width=device-width, initial-scale=1, viewport-fit=cover"
            />
            <title>{format!("{title} · {}", frame.site.name)}</title>
            {render_cached(&links)}
        </head>
    }
}

impl CachedView for Links {
    fn view(&self) -> impl IntoView + use<> {
        let Site {
            name, base, assets, ..
        } = self.site;
        let frame_script = self.is_embedded.then(|| {
            view! { <script type="module" src=assets.frame.clone()></script> }
        });
        view! {
            <meta name="apple-mobile-web-app-title" content=name.clone()/>
            <link rel="stylesheet" href=assets.style.clone()/>
            <link rel="icon" href=assets.icon.clone()/>
            <link rel="apple-touch-icon" href=assets.touch_icon.clone()/>
            // Without its cookie, a proxy that signs people in would turn the request away.
            <link
                rel="manifest"
                href=format!("{base}/manifest.webmanifest")
                crossorigin="use-credentials"
            />
            {self.bundle_links()}
            {frame_script}
            <script type="module" src=assets.boot.clone() data-base=format!("{base}/")></script>
        }
    }
}

impl Links {
    /// `public/boot.js` finds the bundle by these ids.
    fn bundle_links(&self) -> Option<impl IntoView + use<>> {
        if !self.has_island {
            return None;
        }
        let bundle = self.site.assets.bundle.as_ref()?;
        Some(view! {
            <link rel="modulepreload" id="bundle-script" href=bundle.script.clone()/>
            <link
                rel="preload"
                id="bundle-module"
                href=bundle.module.clone()
                r#as="fetch"
                type="application/wasm"
                crossorigin=""
            />
        })
    }
}
