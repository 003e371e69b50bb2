//! Converts errors to HTTP responses. This is the only place that does so.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use daybit_app::Language;
use daybit_app::pages::{Cause, Field, PageError};
use daybit_shared::{Refusal, wire};

use crate::support::error::Error;
use crate::support::store_error::StoreError;

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub(super) status: StatusCode,
    pub(super) code: &'static str,
    pub(super) detail: String,
    pub(super) retry_after: u64,
    /// The cause that a page shows in place of `detail`, which is only in English.
    pub(super) cause: Option<Cause>,
    pub(super) field: Option<Field>,
}

impl Problem {
    pub(super) fn new(status: StatusCode, code: &'static str, detail: impl ToString) -> Self {
        // The detail is truncated, because a parser's message may quote a whole body.
        Self {
            status,
            code,
            detail: detail.to_string().chars().take(600).collect(),
            retry_after: 1,
            cause: None,
            field: None,
        }
    }

    pub(super) fn because(self, cause: Cause) -> Self {
        Self {
            cause: Some(cause),
            ..self
        }
    }

    pub(super) fn in_field(self, field: Field) -> Self {
        Self {
            field: Some(field),
            ..self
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

    pub(super) fn page_error(&self) -> PageError {
        let needs_detail = self.cause.is_none() && self.code == "invalid_request";
        PageError {
            code: self.code.into(),
            detail: needs_detail.then(|| self.detail.clone()),
            cause: self.cause.clone(),
            field: self.field,
        }
    }

    pub(super) fn body(&self, language: Language) -> impl IntoResponse + use<> {
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        (content_type, axum::Json(self.document(language)))
    }

    pub(super) fn document(&self, language: Language) -> wire::Problem {
        wire::Problem {
            title: title(self.status, language).into(),
            status: self.status.as_u16(),
            code: self.code.into(),
            detail: self.detail.clone(),
        }
    }
}

/// Returns the status's reason phrase, which RFC 9457 asks for when a problem has no `type`.
fn title(status: StatusCode, language: Language) -> &'static str {
    if language == Language::English {
        return status.canonical_reason().unwrap_or_default();
    }
    match status {
        StatusCode::UNAUTHORIZED => "未通过身份验证",
        StatusCode::FORBIDDEN => "没有权限",
        StatusCode::NOT_FOUND => "未找到",
        StatusCode::METHOD_NOT_ALLOWED => "不支持该请求方法",
        StatusCode::REQUEST_TIMEOUT => "请求超时",
        StatusCode::CONFLICT => "与当前状态冲突",
        StatusCode::PRECONDITION_FAILED => "内容已被他人修改",
        StatusCode::PAYLOAD_TOO_LARGE => "请求内容过大",
        StatusCode::TOO_MANY_REQUESTS => "请求过于频繁",
        _ if status.is_server_error() => "服务暂时不可用",
        _ => "请求有误",
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match &error {
            Error::Invalid(_) | Error::WeeksAreFixed(_) => Self::invalid(error),
            Error::Refused(Refusal::BalanceTooLarge) => {
                Self::invalid(error).because(Cause::BalanceTooLarge)
            }
            Error::UnknownZone(_) => Self::new(StatusCode::BAD_REQUEST, "unknown_zone", error),
            Error::UnknownTrack(_) => Self::new(StatusCode::NOT_FOUND, "unknown_track", error),
            Error::RulesChanged { .. } => {
                Self::new(StatusCode::PRECONDITION_FAILED, "rules_changed", error)
            }
            Error::UnknownDaysOff(_)
            | Error::UnknownItem(_)
            | Error::UnknownDraw(_)
            | Error::UnknownWrite => Self::new(StatusCode::NOT_FOUND, "not_found", error),
            Error::DaysOffBegun(_) => Self::new(StatusCode::CONFLICT, "days_off_begun", error)
                .because(Cause::DaysOffBegun),
            Error::UnknownGroup(_) => Self::new(StatusCode::NOT_FOUND, "unknown_group", error)
                .because(Cause::UnknownGroup),
            Error::UnknownMember => {
                Self::new(StatusCode::NOT_FOUND, "not_found", error).because(Cause::UnknownMember)
            }
            Error::UnknownInvite => {
                Self::new(StatusCode::NOT_FOUND, "not_found", error).because(Cause::UnknownInvite)
            }
            Error::NotGroupOwner => Self::forbidden(error).because(Cause::NotGroupOwner),
            &Error::GroupFull { most } => Self::new(StatusCode::CONFLICT, "limit_reached", error)
                .because(Cause::GroupFull { most }),
            &Error::TooManyGroups { most } => {
                Self::new(StatusCode::CONFLICT, "limit_reached", error)
                    .because(Cause::TooManyGroups { most })
            }
            Error::NudgeNotNeeded => Self::new(StatusCode::CONFLICT, "nudge_not_needed", error)
                .because(Cause::NudgeNotNeeded),
            Error::UnknownOffer(_) => Self::new(StatusCode::NOT_FOUND, "unknown_offer", error),
            Error::Refused(refusal) | Error::DayChanged { refusal, .. } => {
                let status = match refusal.code() {
                    "invalid_request" => StatusCode::BAD_REQUEST,
                    "not_found" => StatusCode::NOT_FOUND,
                    "forbidden" => StatusCode::FORBIDDEN,
                    _ => StatusCode::CONFLICT,
                };
                let cause = Cause::Refused(*refusal);
                Self::new(status, refusal.code(), error).because(cause)
            }
            Error::IdempotencyConflict => {
                Self::new(StatusCode::CONFLICT, "idempotency_conflict", error)
            }
            Error::RetiredId => Self::unauthorized(error),
            Error::TokenEnded | Error::TokenUndated => {
                Self::unauthorized(error).because(Cause::SignInEnded)
            }
            Error::UserChanged | Error::BoardsBeingBuilt | Error::File(_) | Error::Store(_) => {
                Self::unavailable(error)
            }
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
        let mut response = (self.status, self.body(Language::English)).into_response();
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
        // `observe` logs the problem, and presents it in the form that the request asked for.
        response.extensions_mut().insert(self);
        response
    }
}
