//! Language, theme and first day of the week. They belong to the browser, so they live in a cookie.

use axum::http::{HeaderMap, Uri, header};
use daybit_app::Language;
use daybit_app::pages::{Preferences, Theme};

use crate::http::headers::{by_preference, cookie};

pub(super) const COOKIE: &str = "daybit_look";

/// Applies one choice, as the query, the cookie and the settings form all spell it. Returns whether it was one.
pub(super) fn choose(preferences: &mut Preferences, name: &str, value: &str) -> bool {
    match name {
        "lang" => Language::from_tag(value).map(|language| preferences.language = language),
        "theme" => Theme::from_name(value).map(|theme| preferences.theme = theme),
        "week_start" => value
            .parse()
            .ok()
            .filter(|day| *day < 7)
            .map(|day| preferences.week_start = day),
        _ => None,
    }
    .is_some()
}

fn choose_all(preferences: &mut Preferences, encoded: &str) -> bool {
    url::form_urlencoded::parse(encoded.as_bytes())
        .filter(|(name, value)| choose(preferences, name, value))
        .count()
        > 0
}

/// The preferences, and whether the query changed them.
pub(super) fn read(headers: &HeaderMap, uri: &Uri) -> (Preferences, bool) {
    let accepted = by_preference(headers, header::ACCEPT_LANGUAGE);
    let language = accepted
        .into_iter()
        .find_map(Language::from_tag)
        .unwrap_or_default();
    let mut preferences = Preferences {
        language,
        ..Preferences::default()
    };
    choose_all(
        &mut preferences,
        &cookie(headers, COOKIE).unwrap_or_default(),
    );
    let is_new = choose_all(&mut preferences, uri.query().unwrap_or_default());
    (preferences, is_new)
}

pub(in crate::http) fn preferences(headers: &HeaderMap, uri: &Uri) -> Preferences {
    read(headers, uri).0
}
