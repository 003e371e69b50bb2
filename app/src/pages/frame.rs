//! The document that every page stands in.

use std::sync::Arc;

use daybit_shared::{Catalog, Rules, StreakUnit, TrackId};
use leptos::prelude::*;

use super::{News, Place, Preferences, Site, Viewer};
use super::{head::head, header::header};
use crate::Language;
use crate::goods::Goods;
use crate::html::{Html, IntoHtml};

/// Enough for a month page.
pub(super) const PAGE_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub site: &'static Site,
    pub catalog: &'a Catalog,
    /// All that there are, with the default one first.
    pub tracks: &'a [Arc<Rules>],
    /// The one that the page is about.
    pub track: TrackId,
    pub preferences: Preferences,
    /// A link to this page, ending in `?` or `&`.
    pub here: &'a str,
    pub viewer: Option<Viewer<'a>>,
    pub news: Option<&'a News>,
}

impl<'a> Frame<'a> {
    pub(crate) fn goods(self) -> Goods<'a> {
        Goods {
            language: self.language(),
            items: &self.catalog.items,
        }
    }

    pub(crate) fn language(self) -> Language {
        self.preferences.language
    }

    pub(crate) fn url(self, path: &str) -> String {
        [&self.site.base, path].concat()
    }

    /// For a link that stays in this page's track.
    pub(crate) fn track_url(self, path: &str) -> String {
        self.track.added_to(&self.url(path))
    }

    /// Its id, if its rules are not known.
    pub(crate) fn track_title(self, track: TrackId) -> String {
        let rules = self.tracks.iter().find(|rules| rules.track == track);
        rules.map_or(track.to_string(), |rules| self.language().track(rules))
    }

    pub(crate) fn streak_unit(self, track: TrackId) -> StreakUnit {
        let rules = self.tracks.iter().find(|rules| rules.track == track);
        StreakUnit::of(rules.and_then(|rules| rules.week_rule()))
    }

    /// For the heading of a page that is about one of several tracks.
    pub(crate) fn subtitle(self) -> Option<String> {
        (self.tracks.len() > 1).then(|| self.track_title(self.track))
    }

    /// Where a form posts to. The server refuses it if the viewer has changed by then.
    pub(super) fn action(self, path: &str) -> String {
        match self.viewer {
            Some(viewer) => self.track_url(&format!("{path}?user_tag={}", viewer.tag)),
            None => self.track_url(path),
        }
    }

    pub(crate) fn render(self, title: &str, place: Place, content: Html) -> String {
        let mut html = String::with_capacity(PAGE_BYTES);
        html.push_str("<!DOCTYPE html>");
        document(self, title, place, content).push_to(&mut html);
        html
    }
}

fn document(frame: Frame<'_>, title: &str, place: Place, content: Html) -> impl IntoView {
    let is_embedded = place == Place::Embedded;
    let header = (!is_embedded).then(|| header(frame, place));
    let news = frame.news.filter(|_| !is_embedded).map(|news| {
        view! { <p class="mine" role="status" data-news="">{news.text(frame.goods())}</p> }
    });
    view! {
        <html
            lang=frame.language().tag()
            data-theme=frame.preferences.theme.name()
            data-embedded=is_embedded
        >
            {head(frame, title, place)}
            <body>
                {header}
                <main>
                    {banners(frame, place)}
                    {news}
                    {content}
                </main>
            </body>
        </html>
    }
}

/// A host can change its embedded calendar's language in place, so that page has both.
fn banners(frame: Frame<'_>, place: Place) -> impl IntoView {
    let languages = if place == Place::Embedded {
        vec![Language::English, Language::Chinese]
    } else {
        vec![frame.language()]
    };
    let in_language = |language| banners_in(frame.site, language);
    languages.into_iter().map(in_language).collect_view()
}

fn banners_in(site: &Site, language: Language) -> impl IntoView + use<> {
    let mut texts = Vec::new();
    if site.has_test_clock {
        texts.push(language.pick(
            "The test clock is on: dates here are not real.",
            "测试时钟已开启：这里的日期并非真实时间。",
        ));
    }
    if site.has_generated_data {
        texts.push(language.pick(
            "This is a demo. All its data is generated.",
            "这是演示站点，所有数据均为自动生成。",
        ));
    }
    let banner = |text| view! { <p class="banner" lang=language.tag()>{text}</p> };
    texts.into_iter().map(banner).collect_view()
}
