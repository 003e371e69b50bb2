//! Chooses how to present a problem: as JSON or as a page, and in which language.

use axum::extract::Request;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use daybit_app::{Language, pages::Preferences};

use super::headers::text_header;
use super::pages::{self, console, preferences, refusal};
use super::{Problem, WebRef};

pub(super) enum Presentation {
    Document(Language),
    Page {
        preferences: Preferences,
        is_console: bool,
        answers_a_form: bool,
    },
}

impl Presentation {
    pub(super) fn of(route: Option<&str>, request: &Request) -> Self {
        let headers = request.headers();
        if !wants_page(route, headers) {
            return Self::Document(preferences::accepted_language(headers));
        }
        Self::Page {
            preferences: preferences::of_request(headers, request.uri()),
            is_console: request.uri().path().split('/').nth(1) == Some("admin"),
            answers_a_form: !request.method().is_safe(),
        }
    }

    /// Replaces the English document in `response`, keeping its other headers. It keeps its status
    /// too, unless a form was refused.
    pub(super) fn apply(self, web: WebRef, problem: &Problem, response: &mut Response) {
        let replacement = match self {
            Self::Document(Language::English) => return,
            Self::Document(language) => problem.body(language).into_response(),
            Self::Page {
                answers_a_form: true,
                is_console,
                ..
            } if problem.status.is_client_error() => {
                let redirect = if is_console {
                    refusal::redirect_in_console
                } else {
                    refusal::redirect
                };
                *response = redirect(web, problem);
                return;
            }
            Self::Page {
                preferences,
                is_console: true,
                ..
            } => console::problem_page(web, preferences, problem),
            Self::Page { preferences, .. } => pages::problem_page(web, preferences, problem),
        };
        let (parts, body) = replacement.into_parts();
        response.headers_mut().remove(header::CONTENT_LENGTH);
        response.headers_mut().extend(parts.headers);
        *response.body_mut() = body;
    }
}

fn wants_page(route: Option<&str>, headers: &HeaderMap) -> bool {
    if route.is_some_and(|route| route.starts_with("/v1")) {
        return false;
    }
    text_header(headers, header::ACCEPT).is_some_and(|accept| accept.contains("text/html"))
}
