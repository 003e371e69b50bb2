//! Whom a route is about, for the routes that both the API key and a user can call.

use std::net::IpAddr;

use axum::{extract::FromRequestParts, http::request::Parts};
use daybit_shared::wire::UserId;

use super::Caller;
use crate::http::{Problem, Result, Web, WebRef, extract::path_parameter};
use crate::users::Audience;

/// The user that a route is about: the one in the path for the API key, or the caller under `/v1/me`.
pub(in crate::http) struct Subject {
    pub(in crate::http) user: UserId,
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
    pub(in crate::http) fn is_caller(&self) -> bool {
        self.own_address.is_some()
    }

    /// Only daybit's own calendar calls as the user.
    pub(in crate::http) fn audience(&self) -> Audience {
        if self.is_caller() {
            Audience::Calendar
        } else {
            Audience::Program
        }
    }

    pub(in crate::http) fn require_operator(&self) -> Result<()> {
        if self.is_caller() {
            Err(Problem::forbidden("this route needs the API key"))
        } else {
            Ok(())
        }
    }

    pub(in crate::http) async fn may_write(&self, web: &Web) -> Result<()> {
        match self.own_address {
            Some(address) => web.admit_write(&self.user, address).await,
            None => Ok(()),
        }
    }

    pub(in crate::http) async fn may_check_in(&self, web: &Web) -> Result<()> {
        if self.is_caller() {
            web.allow_self_check_in()?;
        }
        self.may_write(web).await
    }
}
