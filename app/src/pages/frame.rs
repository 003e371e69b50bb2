//! What every page has around it.

use std::sync::Arc;

use daybit_shared::Day;
use hydration_context::SsrSharedContext;
use leptos::prelude::*;

use super::{Preferences, Site};
use crate::Language;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub site: &'a Site,
    pub preferences: Preferences,
    /// A link to this page, ending in `?` or `&`.
    pub here: &'a str,
}

/// Which links a page has above it, and which of them it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Tab(&'static str, Day),
    Alone,
    Console,
    Embedded,
}

impl Frame<'_> {
    pub(crate) fn language(self) -> Language {
        self.preferences.language
    }

    pub(crate) fn url(self, path: &str) -> String {
        [&self.site.base, path].concat()
    }

    pub(crate) fn render(
        self,
        title: &str,
        place: Place,
        content: impl FnOnce() -> AnyView,
    ) -> String {
        let owner = Owner::new_root(Some(Arc::new(SsrSharedContext::new_islands())));
        let mut html = String::with_capacity(16 << 10);
        html.push_str("<!DOCTYPE html>");
        owner.with(|| {
            let page = self.document(title, place, content());
            page.to_html_with_buf(
                &mut html,
                &mut leptos::tachys::view::Position::FirstChild,
                true,
                false,
                Vec::new(),
            );
        });
        owner.unset();
        html
    }

    fn document(self, title: &str, place: Place, content: AnyView) -> impl IntoView {
        let (assets, is_embedded) = (&self.site.assets, place == Place::Embedded);
        let has_island = is_embedded || matches!(place, Place::Tab("calendar", _));
        let bundle = assets.bundle.clone().filter(|_| has_island).map(|(script, module)| {
            view! {
                <link rel="modulepreload" id="bundle-script" href=script/>
                <link rel="preload" id="bundle-module" href=module r#as="fetch" type="application/wasm" crossorigin=""/>
            }
        });
        view! {
            <html lang=self.language().tag() data-theme=self.preferences.theme.name() data-embedded=is_embedded>
                <head>
                    <meta charset="utf-8"/>
                    <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover"/>
                    <title>{format!("{title} · daybit")}</title>
                    <link rel="stylesheet" href=assets.style.clone()/>
                    <link rel="icon" href=assets.icon.clone()/>
                    <link rel="apple-touch-icon" href=assets.touch_icon.clone()/>
                    <link rel="manifest" href=self.url("/manifest.webmanifest")/>
                    {bundle}
                    {is_embedded.then(|| view! { <script type="module" src=assets.frame.clone()></script> })}
                    <script type="module" src=assets.boot.clone() data-base=self.url("/")></script>
                </head>
                <body>
                    {(!is_embedded).then(|| self.header(place))}
                    <main>{self.banners()}{content}</main>
                </body>
            </html>
        }
    }

    fn banners(self) -> impl IntoView {
        let (site, language) = (self.site, self.language());
        let banners = [
            (
                site.has_test_clock,
                language.pick(
                    "The test clock is on: dates here are not real.",
                    "测试时钟已开启：这里的日期并非真实时间。",
                ),
            ),
            (
                site.has_generated_data,
                language.pick(
                    "This is a demo. All its data is generated.",
                    "这是演示站点，所有数据均为自动生成。",
                ),
            ),
        ];
        banners
            .into_iter()
            .filter(|(is_on, _)| *is_on)
            .map(|(_, text)| view! { <p class="banner">{text}</p> })
            .collect_view()
    }
}
