//! The HTML document around every page's content, and the context that all pages need.

use std::sync::Arc;

use daybit_shared::{Catalog, Day, Rules, StreakUnit, TrackId};
use leptos::prelude::*;

use super::form::{FormName, RefusedForm};
use super::permissions::Permissions;
use super::{Flash, Layout, Preferences, Site, Viewer};
use super::{head::head, header::header};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::prize_formatter::PrizeFormatter;

/// Enough for a month page.
pub(super) const PAGE_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub site: &'static Site,
    pub catalog: &'a Catalog,
    /// Every track, with the default one first.
    pub tracks: &'a [Arc<Rules>],
    /// The track that the page is about.
    pub track: TrackId,
    /// Whether users can make groups, or some group is shown to its members.
    pub has_groups: bool,
    pub preferences: Preferences,
    /// A link to this page, ending in `?` or `&`.
    pub here: &'a str,
    pub viewer: Option<Viewer<'a>>,
    pub flash: Option<&'a Flash>,
    /// `None` outside the console, and before signing in to it.
    pub permissions: Option<&'a dyn Permissions>,
}

impl<'a> Frame<'a> {
    pub(crate) fn formatter(self) -> PrizeFormatter<'a> {
        PrizeFormatter {
            language: self.language(),
            items: &self.catalog.items,
            draws: &self.catalog.draws,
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

    /// A link to a track's calendar. That of an ended track names its month, because `/` leads on
    /// to a running track once the default one has ended.
    pub(super) fn calendar_url(self, rules: &Rules, today: Day) -> String {
        let path = if rules.has_ended_by(today) {
            &format!("/calendar/{}", rules.nearest_month(today))
        } else {
            "/"
        };
        rules.track.added_to(&self.url(path))
    }

    pub(crate) fn rules(self, track: TrackId) -> Option<&'a Rules> {
        let rules = self.tracks.iter().find(|rules| rules.track == track);
        rules.map(Arc::as_ref)
    }

    /// Falls back to the track's id, if its rules are not known.
    pub(crate) fn track_title(self, track: TrackId) -> String {
        self.rules(track)
            .map_or(track.to_string(), |rules| self.language().track(rules))
    }

    pub(crate) fn streak_unit(self, track: TrackId) -> StreakUnit {
        StreakUnit::of(self.rules(track).and_then(Rules::week_rule))
    }

    pub fn may_open(self, path: &str) -> bool {
        self.permissions.is_some_and(|key| key.may_open(path))
    }

    pub(crate) fn may_post_to(self, path: &str) -> bool {
        self.permissions.is_some_and(|key| key.may_post_to(path))
    }

    /// The form, if it has just been refused.
    pub fn refused(self, form: FormName) -> Option<&'a RefusedForm> {
        match self.flash? {
            Flash::Refused(refused) if refused.form == form => Some(refused),
            _ => None,
        }
    }

    /// For the heading of a page that is about one of several tracks.
    pub(crate) fn subtitle(self) -> Option<String> {
        (self.tracks.len() > 1).then(|| self.track_title(self.track))
    }

    /// Where a form posts to. The server refuses it if the viewer has changed by then.
    pub(crate) fn action(self, path: &str) -> String {
        match self.viewer {
            Some(viewer) => self.track_url(&format!("{path}?user_tag={}", viewer.tag)),
            None => self.track_url(path),
        }
    }

    pub(crate) fn render(self, title: &str, layout: Layout, content: Html) -> String {
        let mut html = String::with_capacity(PAGE_BYTES);
        html.push_str("<!DOCTYPE html>");
        document(self, title, layout, content).push_to(&mut html);
        html
    }
}

fn document(frame: Frame<'_>, title: &str, layout: Layout, content: Html) -> impl IntoView {
    let is_embedded = layout == Layout::Embedded;
    let header = (!is_embedded).then(|| header(frame, layout));
    let flash = frame.flash.filter(|_| !is_embedded);
    let flash = flash.and_then(|flash| flash.view(frame));
    view! {
        <html
            lang=frame.language().tag()
            data-theme=frame.preferences.theme.name()
            data-embedded=is_embedded
        >
            {head(frame, title, layout)}
            <body>
                {header}
                <main>
                    {banners(frame, layout)}
                    {flash}
                    {content}
                </main>
            </body>
        </html>
    }
}

/// A host can change its embedded calendar's language in place, so that page has both.
fn banners(frame: Frame<'_>, layout: Layout) -> impl IntoView {
    let languages = if layout == Layout::Embedded {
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
