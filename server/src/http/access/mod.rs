//! Who is calling, and what they may reach.

mod cross_site;
mod subject;
mod writes;

use axum::extract::FromRequestParts;
use axum::http::{header, request::Parts};
use daybit_shared::wire::UserId;

pub(super) use subject::Subject;

use super::headers::{cookie, text_header};
use super::{Problem, Result, Web, WebRef};

pub(super) const USER_COOKIE: &str = "daybit";

pub(super) enum Caller {
    Operator,
    User(UserId),
}

impl Web {
    /// `None` if the request has no credentials. Bad ones are an error, never a new guest.
    pub(super) fn caller(&self, parts: &Parts) -> Result<Option<Caller>> {
        // Another scheme, such as Basic, is meant for a proxy in front.
        let authorization = text_header(&parts.headers, header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '));
        let user = if let Some((_, credential)) =
            authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        {
            if self.tokens.is_api_key(credential.trim()) {
                return Ok(Some(Caller::Operator));
            }
            let origin = text_header(&parts.headers, header::ORIGIN);
            if !origin.is_some_and(|origin| {
                self.app
                    .config
                    .embed_origins
                    .iter()
                    .any(|listed| listed == origin)
            }) {
                self.refuse_other_sites(parts)?;
            }
            self.tokens.users.verify(credential.trim())?.sub
        } else if let Some(token) = cookie(&parts.headers, USER_COOKIE) {
            self.refuse_other_sites(parts)?;
            self.tokens.users.verify(&token)?.sub
        } else {
            return Ok(None);
        };
        self.limits.users.take(&user)?;
        Ok(Some(Caller::User(user)))
    }

    pub(super) fn known_caller(&self, parts: &Parts) -> Result<Caller> {
        self.caller(parts)?.ok_or_else(|| {
            Problem::unauthorized("send the API key or a token as `Authorization: Bearer ...`")
        })
    }
}

/// A request with the API key.
pub(super) struct Operator;

impl FromRequestParts<WebRef> for Operator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        match web.known_caller(parts)? {
            Caller::Operator => Ok(Self),
            Caller::User(_) => Err(Problem::forbidden("this route needs the API key")),
        }
    }
}
