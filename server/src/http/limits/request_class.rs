//! Classifies a request by what it may have to wait for, before its handler runs.

use axum::extract::Request;
use axum::http::{Method, Uri};
use daybit_shared::Month;

use crate::http::Web;

#[derive(Clone, Copy)]
pub(in crate::http) enum RequestClass {
    /// A check-in, an activity or a make-up, or the readiness probe, which asks whether one would
    /// work.
    CheckIn,
    /// A request that leads up to a check-in. It reads one user at most, and has no large body.
    Quick,
    /// Everything else: it may wait for SQL, for an upload or for a slow reader.
    Slow,
}

impl Web {
    pub(in crate::http) fn class_of(&self, route: Option<&str>, request: &Request) -> RequestClass {
        let method = request.method();
        let uri = request.uri();
        match route.unwrap_or_default() {
            "/readyz"
            | "/v1/check-ins"
            | "/v1/me/activities"
            | "/v1/me/check-ins"
            | "/v1/users/{user}/activities"
            | "/v1/me/make-ups"
            | "/v1/users/{user}/check-ins"
            | "/v1/users/{user}/make-ups" => RequestClass::CheckIn,
            "/calendar/{date}" if method == Method::POST => RequestClass::CheckIn,
            "/calendar/{date}" if self.is_page_of_open_month(uri) => RequestClass::Quick,
            "/v1/me" | "/v1/users/{user}"
                if method.is_safe() && self.is_state_of_open_month(uri) =>
            {
                RequestClass::Quick
            }
            "/"
            | "/embed"
            | "/embed.js"
            | "/login"
            | "/v1/rules"
            | "/v1/catalog"
            | "/v1/users/{user}/tokens" => RequestClass::Quick,
            route if route.starts_with("/assets/") => RequestClass::Quick,
            _ => RequestClass::Slow,
        }
    }

    fn is_page_of_open_month(&self, uri: &Uri) -> bool {
        let date = uri.path().strip_prefix("/calendar/");
        date.is_some_and(|date| self.is_open_for_everyone(date))
    }

    fn is_state_of_open_month(&self, uri: &Uri) -> bool {
        let query = uri.query().unwrap_or_default();
        let mut fields = url::form_urlencoded::parse(query.as_bytes());
        fields.all(|(name, value)| name != "month" || self.is_open_for_everyone(&value))
    }

    /// Whether Redis holds this month. Text that is not a month, such as a year, gives false.
    fn is_open_for_everyone(&self, month: &str) -> bool {
        let first_open = self.app.context.first_open_month();
        month.parse().is_ok_and(|month: Month| month >= first_open)
    }
}
