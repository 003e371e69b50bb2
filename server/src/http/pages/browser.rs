//! The browser that a page is rendered for, whoever is signed in to it.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::{header, request::Parts};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use daybit_app::Language;
use daybit_app::pages::{
    Flash, FormData, FormName, Frame, Permissions, Preferences, RefusedForm, Viewer,
};
use daybit_shared::Rules;

use super::{flash, preferences};
use crate::http::tokens::ApiKey;
use crate::http::{Problem, Result, WebRef, tokens::LONGEST_SECONDS};
use crate::http::{access::user_tag, extract::Track, headers::cookie};
use crate::rules::{Rulebook, TrackVisibility};
use crate::users::UserView;

pub(super) const LONGEST_COOKIE: Duration = Duration::from_secs(LONGEST_SECONDS as u64);

/// Builds the response for one browser, from its preferences and the cookies that it is to be
/// given.
pub(super) struct Browser {
    pub(super) web: WebRef,
    pub(super) preferences: Preferences,
    /// The rules of the track that the query names.
    pub(super) rules: Arc<Rules>,
    /// The whole page is rendered from this one rulebook.
    pub(super) book: Arc<Rulebook>,
    /// The tracks that the page may name. `None` means all of them.
    visible: Option<Vec<Arc<Rules>>>,
    cookies: Vec<String>,
    here: String,
    flash: Option<Flash>,
    /// The key that is signed in to the console.
    key: Option<&'static ApiKey>,
}

/// Builds the start of a link to the current page, to which one more query field can be appended.
fn here(web: WebRef, Parts { method, uri, .. }: &Parts) -> String {
    let mut link = String::new();
    // A form posts to its page, or to an action just under it.
    if !method.is_safe()
        && let Some((page, _action)) = uri.path().rsplit_once('/')
        && !matches!(page, "" | "/calendar")
    {
        link.push_str(web.url.base());
        link.push_str(page);
    }
    link.push('?');
    for field in uri.query().unwrap_or_default().split('&') {
        let name = field.split('=').next().unwrap_or_default();
        if !matches!(name, "" | "lang" | "user_tag" | "shown") {
            link.push_str(field);
            link.push('&');
        }
    }
    link
}

/// Signing in and out is the same in every track, and does not know whose tracks are visible.
impl FromRequestParts<WebRef> for Browser {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        Ok(Self::in_default_track(web, parts))
    }
}

impl Browser {
    /// A browser in the track of `rules`, that knows only the tracks that are visible to it.
    pub(super) fn in_track(
        web: WebRef,
        parts: &Parts,
        rules: Arc<Rules>,
        visibility: &TrackVisibility,
    ) -> Result<Self> {
        visibility.require(&rules)?;
        Ok(Self::new(web, parts, rules, Some(visibility)))
    }

    /// A browser in the default track, whatever the query says.
    pub(super) fn in_default_track(web: WebRef, parts: &Parts) -> Self {
        let rules = web.app.context.default_rules();
        Self::new(web, parts, rules, Some(&web.public_visibility()))
    }

    /// A browser that is signed in to the console, and so knows every track.
    pub(super) async fn of_staff(
        web: WebRef,
        parts: &mut Parts,
        key: &'static ApiKey,
    ) -> Result<Self> {
        let Track(rules) = Track::from_request_parts(parts, &web).await?;
        Ok(Self {
            key: Some(key),
            ..Self::new(web, parts, rules, None)
        })
    }

    fn new(
        web: WebRef,
        parts: &Parts,
        rules: Arc<Rules>,
        visibility: Option<&TrackVisibility>,
    ) -> Self {
        let book = web.app.context.book();
        let mut browser = Self {
            web,
            rules,
            visible: visibility.map(|visibility| visibility.tracks(&book)),
            book,
            preferences: preferences::of_request(&parts.headers, &parts.uri),
            cookies: Vec::new(),
            key: None,
            here: here(web, parts),
            flash: cookie(&parts.headers, flash::COOKIE).and_then(|text| flash::decode(&text)),
        };
        if preferences::query_has_choice(&parts.uri) {
            browser.remember_preferences();
        }
        browser
    }

    pub(super) fn tracks(&self) -> &[Arc<Rules>] {
        self.visible.as_ref().unwrap_or(&self.book.tracks)
    }

    pub(super) fn frame(&self) -> Frame<'_> {
        let book = &self.book;
        Frame {
            site: &self.web.site,
            catalog: &book.catalog,
            tracks: self.tracks(),
            track: self.rules.track,
            has_groups: self.web.site.has_user_groups || self.web.app.groups.has_visible_groups(),
            preferences: self.preferences,
            here: &self.here,
            viewer: None,
            flash: self.flash.as_ref(),
            permissions: self.key.map(|key| key as &dyn Permissions),
        }
    }

    /// Builds the frame of a page that shows this user.
    pub(super) fn frame_for<'a>(&'a self, view: &'a UserView) -> Frame<'a> {
        let viewer = Viewer {
            id: view.id(),
            name: view.name(),
            tag: user_tag::of(view.id()),
        };
        Frame {
            viewer: Some(viewer),
            ..self.frame()
        }
    }

    /// Makes the next page show this flash message.
    pub(super) fn announce(&mut self, flash: Flash) {
        self.set_cookie(flash::COOKIE, &flash::cookie_value(flash), flash::LIFETIME);
    }

    /// Makes this page show a flash message.
    pub(super) fn show_now(&mut self, flash: Flash) {
        self.flash = Some(flash);
    }

    /// Makes the next page show the form again, with what was typed and why it was refused.
    pub(super) fn refuse(&mut self, form: FormName, typed: FormData, problem: &Problem) {
        let page_error = problem.page_error();
        self.announce(Flash::Refused(RefusedForm {
            form,
            typed,
            page_error,
        }));
    }

    pub(super) fn set_cookie(&mut self, name: &str, value: &str, lifetime: Duration) {
        self.cookies
            .push(self.web.url.cookie(name, value, lifetime));
    }

    pub(super) fn remove_cookie(&mut self, name: &str) {
        self.cookies.push(self.web.url.cookie_removal(name));
    }

    /// Takes out and follows the choice that the language switch has sent with a form. Returns
    /// whether there was one.
    pub(super) fn switch_language(&mut self, typed: &mut FormData) -> bool {
        let Some(language) = typed
            .remove("lang")
            .and_then(|tag| Language::from_tag(&tag))
        else {
            return false;
        };
        self.preferences.language = language;
        self.remember_preferences();
        true
    }

    pub(super) fn remember_preferences(&mut self) {
        let value = preferences::cookie_value(self.preferences);
        self.set_cookie(preferences::COOKIE, &value, LONGEST_COOKIE);
    }

    /// Uses up the flash message. A redirect leaves it for the page that follows.
    pub(super) fn show(mut self, html: String) -> Response {
        if self.flash.is_some() {
            self.remove_cookie(flash::COOKIE);
        }
        let page = super::page(self.web, html);
        self.with_cookies(page)
    }

    pub(super) fn redirect(self, path: &str) -> Response {
        let redirect = Redirect::to(&self.web.url.within_site(path));
        self.with_cookies(redirect)
    }

    pub(super) fn redirect_in_track(self, path: &str) -> Response {
        let path = self.rules.track.added_to(path);
        self.redirect(&path)
    }

    /// Leads to the element that has this id.
    pub(super) fn redirect_to_part(self, path: &str, id: &str) -> Response {
        let path = self.rules.track.added_to(path);
        self.redirect(&format!("{path}#{id}"))
    }

    fn with_cookies(self, response: impl IntoResponse) -> Response {
        let cookies = self.cookies.into_iter();
        let headers = AppendHeaders(cookies.map(|cookie| (header::SET_COOKIE, cookie)));
        (headers, response).into_response()
    }
}
