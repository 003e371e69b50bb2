//! The one place where errors become HTTP.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use daybit_shared::{Refusal, wire};

use crate::{error::Error, store::StoreError};

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub(super) status: StatusCode,
    pub(super) code: &'static str,
    pub(super) detail: String,
    pub(super) retry_after: u64,
}

impl Problem {
    pub(super) fn new(status: StatusCode, code: &'static str, detail: impl ToString) -> Self {
        // A parser's message may quote a whole body.
        Self {
            status,
            code,
            detail: detail.to_string().chars().take(600).collect(),
            retry_after: 1,
        }
    }

    pub(super) fn invalid(detail: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "invalid_request", detail)
    }

    pub(super) fn unauthorized(detail: impl ToString) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", detail)
    }

    pub(super) fn forbidden(detail: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", detail)
    }

    pub(super) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "there is no such route")
    }

    pub(super) fn too_large(limit: usize) -> Self {
        Self::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "too_large",
            format!("this route takes a body of at most {} KB", limit >> 10),
        )
    }

    pub(super) fn rate_limited(detail: &str, retry_after: u64) -> Self {
        Self {
            retry_after,
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", detail)
        }
    }

    pub(super) fn unavailable(detail: impl ToString) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "store_unavailable", detail)
    }

    pub(super) fn document(&self) -> wire::Problem {
        let title = self.status.canonical_reason().unwrap_or_default().into();
        wire::Problem {
            title,
            status: self.status.as_u16(),
            code: self.code.into(),
            detail: self.detail.clone(),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match &error {
            Error::Invalid(_) | Error::Refused(Refusal::BalanceTooLarge) => Self::invalid(error),
            Error::UnknownZone(_) => Self::new(StatusCode::BAD_REQUEST, "unknown_zone", error),
            Error::Refused(refusal) => Self::new(StatusCode::CONFLICT, refusal.code(), error),
            Error::IdempotencyConflict => {
                Self::new(StatusCode::CONFLICT, "idempotency_conflict", error)
            }
            Error::RetiredId => Self::unauthorized(error),
            Error::Store(_) => Self::unavailable(error),
        }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        Self::unavailable(error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (self.status, content_type, axum::Json(self.document())).into_response();
        let headers = response.headers_mut();
        match self.status {
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                headers.insert(header::RETRY_AFTER, self.retry_after.into())
            }
            StatusCode::UNAUTHORIZED => {
                headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
            }
            _ => None,
        };
        // `observe` logs it, and turns it into a page for a browser.
        response.extensions_mut().insert(self);
        response
    }
}
