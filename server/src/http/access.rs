//! Who is calling, and what they may reach.

use std::net::IpAddr;

use axum::extract::FromRequestParts;
use axum::http::{HeaderMap, header, request::Parts};
use cookie::Cookie;
use daybit_shared::wire::UserId;

use super::{Problem, Result, Web, WebRef, extract::path_parameter};

use crate::users::Audience;

pub(super) const USER_COOKIE: &str = "daybit";

pub(super) enum Caller {
    Operator,
    User(UserId),
}

pub(super) fn text_header(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers
        .get(name)
        .map(|value| str::from_utf8(value.as_bytes()).unwrap_or_default())
}

pub(super) fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers
        .get_all(header::COOKIE)
        .iter()
        .filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    let found = lines
        .flat_map(Cookie::split_parse_encoded)
        .flatten()
        .find(|cookie| cookie.name() == name);
    found
        .map(|cookie| cookie.value().into())
        .filter(|value: &String| !value.is_empty())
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

    /// Refuses a write that a page of another site had the browser send. Other clients send neither header.
    pub(super) fn refuse_other_sites(
        &self,
        Parts {
            method, headers, ..
        }: &Parts,
    ) -> Result<()> {
        let is_ours = match (
            text_header(headers, "sec-fetch-site"),
            text_header(headers, header::ORIGIN),
        ) {
            _ if method.is_safe() => true,
            (Some(site), _) => matches!(site, "same-origin" | "none"),
            (None, Some(origin)) => {
                origin == self.url.origin()
                    || origin
                        .split_once("://")
                        .is_some_and(|(_, host)| Some(host) == text_header(headers, header::HOST))
            }
            (None, None) => true,
        };
        if is_ours {
            Ok(())
        } else {
            Err(Problem::forbidden("the request came from another site"))
        }
    }

    /// An identity costs nothing until its first write, so that is where new guests are counted.
    pub(super) async fn admit_write(&self, user: &UserId, address: IpAddr) -> Result<()> {
        if user.is_guest() && !self.app.users.view(user).await?.is_stored() {
            self.limits.new_guests.take(&address)?;
        }
        Ok(())
    }

    pub(super) fn allow_self_check_in(&self) -> Result<()> {
        let refusal =
            || Problem::forbidden("self_check_in is off: only the API key checks in or makes up");
        self.app
            .users
            .rules
            .self_check_in
            .then_some(())
            .ok_or_else(refusal)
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

/// The user that a route is about: the one in the path for the API key, or the caller under `/v1/me`.
pub(super) struct Subject {
    pub(super) user: UserId,
    /// Where they are calling from, if they are the caller.
    own_address: Option<IpAddr>,
}

impl FromRequestParts<WebRef> for Subject {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let caller = web.known_caller(parts)?;
        match (path_parameter(parts, "user").await?, caller) {
            (Some(user), Caller::Operator) => Ok(Self {
                user,
                own_address: None,
            }),
            (None, Caller::User(user)) => Ok(Self {
                user,
                own_address: Some(web.client_address(parts)),
            }),
            (Some(_), Caller::User(_)) => Err(Problem::forbidden(
                "a token reaches its own user only, as /v1/me",
            )),
            (None, Caller::Operator) => Err(Problem::forbidden(
                "the API key is no user: call /v1/users/{user}",
            )),
        }
    }
}

impl Subject {
    pub(super) fn is_caller(&self) -> bool {
        self.own_address.is_some()
    }

    /// Only daybit's own calendar calls as the user.
    pub(super) fn audience(&self) -> Audience {
        if self.is_caller() {
            Audience::Calendar
        } else {
            Audience::Program
        }
    }

    pub(super) fn require_operator(&self) -> Result<()> {
        if self.is_caller() {
            Err(Problem::forbidden("this route needs the API key"))
        } else {
            Ok(())
        }
    }

    pub(super) async fn may_write(&self, web: &Web) -> Result<()> {
        match self.own_address {
            Some(address) => web.admit_write(&self.user, address).await,
            None => Ok(()),
        }
    }

    pub(super) async fn may_check_in(&self, web: &Web) -> Result<()> {
        if self.is_caller() {
            web.allow_self_check_in()?;
        }
        self.may_write(web).await
    }
}
