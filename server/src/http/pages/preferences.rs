//! Language, theme and first day of the week. They belong to the browser, so a cookie holds them.

use axum::http::{HeaderMap, Uri, header};
use daybit_app::Language;
use daybit_app::pages::{Preferences, Theme};
use daybit_shared::Weekday;

use crate::http::headers::{by_preference, cookie};

pub(super) const COOKIE: &str = "daybit_look";

/// The query overrides the cookie, which overrides `Accept-Language`.
pub(in crate::http) fn of_request(headers: &HeaderMap, uri: &Uri) -> Preferences {
    let remembered = cookie(headers, COOKIE).unwrap_or_default();
    chosen(headers, &[&remembered, uri.query().unwrap_or_default()])
}

/// An embedded calendar follows its host page, and not what was once chosen on daybit's own pages.
pub(super) fn without_cookie(headers: &HeaderMap, uri: &Uri) -> Preferences {
    chosen(headers, &[uri.query().unwrap_or_default()])
}

/// Each of `encoded` overrides those before it.
fn chosen(headers: &HeaderMap, encoded: &[&str]) -> Preferences {
    let mut preferences = Preferences {
        language: accepted_language(headers),
        ..Preferences::default()
    };
    for choice in encoded.iter().flat_map(|encoded| choices(encoded)) {
        choice.apply(&mut preferences);
    }
    preferences
}

pub(in crate::http) fn accepted_language(headers: &HeaderMap) -> Language {
    by_preference(headers, header::ACCEPT_LANGUAGE)
        .into_iter()
        .find_map(Language::from_tag)
        .unwrap_or_default()
}

pub(super) fn query_has_choice(uri: &Uri) -> bool {
    uri.query()
        .is_some_and(|query| choices(query).next().is_some())
}

pub(super) fn cookie_value(preferences: Preferences) -> String {
    format!(
        "lang={}&theme={}&week_start={}",
        preferences.language.tag(),
        preferences.theme.name(),
        preferences.week_start.index()
    )
}

fn choices(encoded: &str) -> impl Iterator<Item = Choice> {
    url::form_urlencoded::parse(encoded.as_bytes())
        .filter_map(|(name, value)| Choice::parse(&name, &value))
}

pub(super) enum Choice {
    Language(Language),
    Theme(Theme),
    WeekStart(Weekday),
}

impl Choice {
    /// The query, the cookie and the settings form all spell a choice the same way.
    pub(super) fn parse(name: &str, value: &str) -> Option<Self> {
        match name {
            "lang" => Language::from_tag(value).map(Self::Language),
            "theme" => Theme::from_name(value).map(Self::Theme),
            "week_start" => Weekday::from_index(value.parse().ok()?).map(Self::WeekStart),
            _ => None,
        }
    }

    pub(super) fn apply(self, preferences: &mut Preferences) {
        match self {
            Self::Language(language) => preferences.language = language,
            Self::Theme(theme) => preferences.theme = theme,
            Self::WeekStart(weekday) => preferences.week_start = weekday,
        }
    }
}
