//! The browser that a page is for, whoever is using it.

use axum::extract::FromRequestParts;
use axum::http::{header, request::Parts};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use daybit_app::pages::{Frame, Preferences};

use super::preferences::{COOKIE, read};
use crate::http::{Problem, Result, WebRef, tokens::LONGEST_SECONDS};

/// How to answer one browser: its preferences, and the cookies that it is to be given.
pub(super) struct Browser {
    pub(super) web: WebRef,
    pub(super) preferences: Preferences,
    cookies: Vec<String>,
    here: String,
}

/// The start of a link to this page, to which one more query field can be added.
fn here(web: WebRef, Parts { method, uri, .. }: &Parts) -> String {
    // A form posts to its page, or to an action just under it.
    let page = match uri.path().rsplit_once('/') {
        Some((page, _)) if !method.is_safe() && !["", "/calendar"].contains(&page) => {
            [web.url.base(), page].concat()
        }
        _ => String::new(),
    };
    let fields = uri
        .query()
        .unwrap_or_default()
        .split('&')
        .filter(|field| !field.is_empty() && !field.starts_with("lang="));
    fields.fold(page + "?", |link, field| link + field + "&")
}

impl FromRequestParts<WebRef> for Browser {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let (preferences, is_new) = read(&parts.headers, &parts.uri);
        let mut browser = Self {
            web,
            preferences,
            cookies: Vec::new(),
            here: here(web, parts),
        };
        if is_new {
            browser.remember_preferences();
        }
        Ok(browser)
    }
}

impl Browser {
    pub(super) fn frame(&self) -> Frame<'_> {
        Frame {
            site: &self.web.site,
            preferences: self.preferences,
            here: &self.here,
        }
    }

    pub(super) fn set_cookie(&mut self, name: &str, value: &str, seconds: impl Into<i64>) {
        self.cookies
            .push(self.web.url.cookie(name, value, seconds.into()));
    }

    pub(super) fn remember_preferences(&mut self) {
        let Preferences {
            language,
            theme,
            week_start,
        } = self.preferences;
        self.set_cookie(
            COOKIE,
            &format!(
                "lang={}&theme={}&week_start={week_start}",
                language.tag(),
                theme.name()
            ),
            LONGEST_SECONDS,
        );
    }

    pub(super) fn show(self, html: String) -> Response {
        let page = super::page(self.web, html);
        self.with_cookies(page)
    }

    pub(super) fn redirect(self, path: &str) -> Response {
        let redirect = Redirect::to(&self.web.url.within_site(path));
        self.with_cookies(redirect)
    }

    fn with_cookies(self, response: impl IntoResponse) -> Response {
        (
            AppendHeaders(
                self.cookies
                    .into_iter()
                    .map(|cookie| (header::SET_COOKIE, cookie)),
            ),
            response,
        )
            .into_response()
    }
}
