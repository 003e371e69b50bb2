//! The links above a page.

use leptos::either::Either;
use leptos::prelude::*;

use super::layout::KEPT_FORM;
use super::tabs::tabs;
use super::{Frame, Layout, Viewer};
use crate::language::{Language, say};

pub(super) fn header(frame: Frame<'_>, layout: Layout) -> impl IntoView {
    let tabs = match layout {
        Layout::Tab { tab, in_view } => Some(tabs(frame, tab, in_view)),
        Layout::Alone | Layout::Console | Layout::ConsoleForm | Layout::Embedded => None,
    };
    view! {
        <header>
            {brand(frame, layout)}
            {tabs}
            {frame.viewer.map(|viewer| viewer_link(frame, viewer))}
            {language_switch(frame, layout)}
        </header>
    }
}

fn brand(frame: Frame<'_>, layout: Layout) -> impl IntoView {
    let link = |home: &str, text: String| {
        view! { <a class="brand" href=frame.url(home)><bdi>{text}</bdi></a> }
    };
    let name = &frame.site.name;
    if matches!(layout, Layout::Console | Layout::ConsoleForm) {
        let text = say!(frame.language(), "{name} console", "{name} 控制台");
        link("/admin", text)
    } else {
        link("/", name.clone())
    }
}

fn viewer_link(frame: Frame<'_>, viewer: Viewer<'_>) -> impl IntoView {
    let language = frame.language();
    let label = viewer.label(language).to_string();
    let description = say!(language, "Signed in as {label}", "当前身份：{label}");
    view! {
        <a class="viewer" href=frame.url("/settings#account") aria-label=description dir="auto">
            {label}
        </a>
    }
}

fn language_switch(frame: Frame<'_>, layout: Layout) -> impl IntoView {
    let other = frame.language().pick(Language::Chinese, Language::English);
    let name = other.pick("English", "中文");
    if layout != Layout::ConsoleForm {
        let href = format!("{}lang={}", frame.here, other.tag());
        return Either::Left(view! { <a class="language" href=href lang=other.tag()>{name}</a> });
    }
    // Enter presses a form's first button, which must neither save nor switch the language.
    Either::Right(view! {
        <button hidden form=KEPT_FORM></button>
        <button class="language" form=KEPT_FORM formnovalidate="" name="lang" value=other.tag() lang=other.tag()>
            {name}
        </button>
    })
}
