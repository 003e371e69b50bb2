//! What happens around every request: admission, a request id, common headers, a metric and a log line.

use std::time::Instant;

use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Problem, WebRef, headers::text_header, limits::body_limit, pages};

const REQUEST_ID: &str = "x-request-id";
const METHODS: [Method; 7] = [
    Method::GET,
    Method::POST,
    Method::PUT,
    Method::PATCH,
    Method::DELETE,
    Method::HEAD,
    Method::OPTIONS,
];

pub(super) async fn observe(State(web): State<WebRef>, request: Request, next: Next) -> Response {
    let (started, matched) = (
        Instant::now(),
        request.extensions().get::<MatchedPath>().cloned(),
    );
    // Only the template is logged or counted. A real URL can hold a user id or a token.
    let route = matched.as_ref().map_or("unmatched", MatchedPath::as_str);
    let method = METHODS
        .iter()
        .find(|known| *known == request.method())
        .map_or("other", Method::as_str);
    let id = request_id(&request);
    let wants_page = !route.starts_with("/v1")
        && text_header(request.headers(), header::ACCEPT)
            .is_some_and(|accept| accept.contains("text/html"));
    let preferences = wants_page.then(|| pages::preferences(request.headers(), request.uri()));

    let mut response = admitted(web, route, request, next).await;
    let problem = response.extensions_mut().remove::<Problem>();
    if let Some((problem, preferences)) = problem.as_ref().zip(preferences) {
        pages::show_problem(web, preferences, problem, &mut response);
    }

    let (status, seconds) = (response.status(), started.elapsed().as_secs_f64());
    web.app
        .metrics
        .requests
        .with_label_values(&[route, method, status.as_str()])
        .observe(seconds);
    let (request_id, status, ms) = (id.as_str(), status.as_u16(), (seconds * 1e4).round() / 10.0);
    match problem {
        // These details are the server's own words. Others may quote the caller.
        Some(Problem { code, detail, .. }) if status >= 500 => {
            tracing::warn!(request_id, method, route, status, ms, code, detail)
        }
        Some(Problem { code, .. }) => tracing::info!(request_id, method, route, status, ms, code),
        None => tracing::debug!(request_id, method, route, status, ms),
    }
    let headers = response.headers_mut();
    headers.insert(
        REQUEST_ID,
        id.try_into().expect("a request id is plain ASCII"),
    );
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    headers
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("private, no-store"));
    response
}

async fn admitted(web: WebRef, route: &str, request: Request, next: Next) -> Response {
    let (limit, size) = (
        body_limit(route),
        request.body().size_hint().upper().map(|size| size as usize),
    );
    if size.is_some_and(|size| size > limit) {
        return Problem::too_large(limit).into_response();
    }
    // A busy server is still alive, and has to be able to say how busy it is.
    let permit = (!matches!(route, "/healthz" | "/metrics"))
        .then(|| web.limits.admit(size.unwrap_or(limit)));
    match permit.transpose() {
        Ok(_permit) => next.run(request).await,
        Err(overloaded) => overloaded.into_response(),
    }
}

/// A proxy's id is kept if it is short and plain.
fn request_id(request: &Request) -> String {
    let is_plain = |id: &&str| {
        (1..=64).contains(&id.len())
            && id
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    text_header(request.headers(), REQUEST_ID)
        .filter(is_plain)
        .map_or_else(|| format!("{:016x}", rand::random::<u64>()), Into::into)
}
