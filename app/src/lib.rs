//! daybit's pages. The server renders them all (feature `ssr`), and the browser hydrates the
//! calendar (feature `hydrate`).
#![cfg(any(feature = "ssr", feature = "hydrate"))]
#![recursion_limit = "256"]

#[cfg(all(feature = "ssr", feature = "hydrate"))]
compile_error!("`ssr` is for the server and `hydrate` for the browser: build them separately");

mod cached_view;
#[expect(unreachable_pub, reason = "the island macro declares public items")]
mod calendar;
#[cfg(feature = "ssr")]
pub mod console;
mod error_wording;
#[cfg(feature = "ssr")]
mod html;
mod language;
#[cfg(feature = "ssr")]
pub mod pages;
mod prize_formatter;
mod reveal;
mod wording;

pub use language::Language;
pub use reveal::Reveal;

/// Prepares the page for hydration. `public/boot.js` then hydrates each island.
#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    leptos::mount::hydrate_islands();
}
