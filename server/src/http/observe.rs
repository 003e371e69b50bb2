//! The middleware around every request: admission, a request id, common headers, a metric and a log
//! line.

use std::time::{Duration, Instant};

use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::presentation::Presentation;
use super::unread_body::BodyWatch;
use super::{Problem, WebRef, headers::text_header, limits::BodyLimit};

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

/// The only facts about a request that reach the log and the metrics.
struct Labels<'r> {
    request_id: &'r str,
    method: &'static str,
    /// The route's template. A real URL can hold a user id or a token.
    route: &'r str,
}

pub(super) async fn observe(
    State(web): State<WebRef>,
    mut request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map(MatchedPath::as_str);
    let request_id = request_id(request.headers());
    let labels = Labels {
        request_id: &request_id,
        method: method_label(request.method()),
        route: route.unwrap_or("unmatched"),
    };
    // The handler consumes the request, so read now what is needed to present a problem.
    let presentation = Presentation::of(route, &request);
    let body = BodyWatch::put_on(&mut request);

    let mut response = run_if_admitted(web, route, request, next).await;
    let status = response.status();
    let problem = response.extensions_mut().remove::<Problem>();
    if let Some(problem) = &problem {
        presentation.apply(web, problem, &mut response);
    }
    if let Some(body) = body {
        body.close_if_unread(&mut response);
    }

    let elapsed = started.elapsed();
    count(web, &labels, status, elapsed);
    log(&labels, status, elapsed, problem);
    add_common_headers(response.headers_mut(), request_id);
    response
}

async fn run_if_admitted(
    web: WebRef,
    route: Option<&str>,
    request: Request,
    next: Next,
) -> Response {
    let limit = BodyLimit::of(&request);
    let body_bytes = match request.body().size_hint().upper() {
        Some(declared) => declared as usize,
        None => limit.most_bytes,
    };
    if let Err(too_large) = limit.allow(body_bytes) {
        return too_large.into_response();
    }
    // These routes skip admission. A busy server is still alive, and must be able to report its
    // load.
    if matches!(route, Some("/healthz" | "/metrics")) {
        return next.run(request).await;
    }
    let class = web.class_of(route, &request);
    match web.limits.in_flight.admit(class, body_bytes) {
        Ok(permit) => permit.keep_while_streaming(next.run(request).await),
        Err(overloaded) => overloaded.into_response(),
    }
}

/// Keeps a proxy's request id if it is short and plain, and otherwise generates one.
fn request_id(headers: &HeaderMap) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    match text_header(headers, REQUEST_ID) {
        Some(id) if (1..=64).contains(&id.len()) && id.bytes().all(is_plain) => id.into(),
        _ => format!("{:016x}", rand::random::<u64>()),
    }
}

/// Labels unknown methods as `other`. A client can invent methods, and each label uses memory for
/// good.
fn method_label(method: &Method) -> &'static str {
    let known = METHODS.iter().find(|known| *known == method);
    known.map_or("other", Method::as_str)
}

fn count(web: WebRef, labels: &Labels<'_>, status: StatusCode, elapsed: Duration) {
    let requests = &web.app.metrics.requests;
    requests
        .with_label_values(&[labels.route, labels.method, status.as_str()])
        .observe(elapsed.as_secs_f64());
}

fn log(labels: &Labels<'_>, status: StatusCode, elapsed: Duration, problem: Option<Problem>) {
    let Labels {
        request_id,
        method,
        route,
    } = *labels;
    let status = status.as_u16();
    let tenths_of_ms = (elapsed.as_secs_f64() * 1e4).round();
    let ms = tenths_of_ms / 10.0;
    match problem {
        // Only a server error's detail is logged. The others may quote the caller's input.
        Some(Problem { code, detail, .. }) if status >= 500 => {
            tracing::warn!(request_id, method, route, status, ms, code, detail)
        }
        Some(Problem { code, .. }) => tracing::info!(request_id, method, route, status, ms, code),
        None => tracing::debug!(request_id, method, route, status, ms),
    }
}

fn add_common_headers(headers: &mut HeaderMap, request_id: String) {
    let request_id = request_id.try_into().expect("a request id is plain ASCII");
    headers.insert(REQUEST_ID, request_id);
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    headers
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("private, no-store"));
}
