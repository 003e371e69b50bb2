//! Markup that has already been rendered to text, for the parts that only the server renders.
//!
//! A view's type spells out all its markup, and compile time grows steeply with that type. So small
//! functions return [`Html`] instead. Leptos's `AnyView` would hide the types too, but it also
//! compiles each view for streaming and for the DOM, and the server uses neither.

use leptos::prelude::RenderHtml;
use leptos::tachys::html::InertElement;
use leptos::tachys::view::Position;

/// Its text was escaped when it was rendered, and goes into a view as it is.
pub(crate) type Html = InertElement;

pub(crate) trait IntoHtml: RenderHtml {
    fn into_html(self) -> Html {
        let mut html = String::with_capacity(self.html_len());
        self.push_to(&mut html);
        Html::new(html)
    }

    fn push_to(self, html: &mut String) {
        let escape = true;
        let mark_branches = false;
        let mut position = Position::FirstChild;
        self.to_html_with_buf(html, &mut position, escape, mark_branches, Vec::new());
    }
}

impl<View: RenderHtml> IntoHtml for View {}
