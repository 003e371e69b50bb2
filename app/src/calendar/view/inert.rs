//! Parts of the calendar that hold no focus or input, and so can be replaced whole when they change.

use leptos::prelude::*;

/// Takes a view that has been rendered to text. The WebAssembly then needs no code to build, hydrate
/// and update each of its elements, which is larger than the code that renders them.
pub(super) fn inert(html: String) -> impl IntoView {
    view! { <div class="inert" inner_html=html></div> }
}
