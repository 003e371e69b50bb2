//! Finds the user that a request is about, on routes that both an API key and a user can call.

use std::net::IpAddr;
use std::sync::Arc;

use axum::{extract::FromRequestParts, http::request::Parts};
use chrono::{DateTime, Utc};
use daybit_shared::{Rules, wire::UserId};

use super::visibility::ZoneGuess;
use super::{Caller, needs_api_key, require_no_goal, require_self_check_in, require_self_make_up};
use crate::config::Scope;
use crate::http::extract::{Track, path_parameter, query_field};
use crate::http::{Problem, Result, Web, WebRef, tokens::ApiKey};
use crate::rules::TrackVisibility;
use crate::support::actor::{Actor, Credential};
use crate::users::Audience;

/// The user that a request is about. For an API key that is the user in the path, and under
/// `/v1/me` it is the caller.
pub(in crate::http) struct Subject {
    pub(in crate::http) user: UserId,
    /// The rules of the track that the query names.
    pub(in crate::http) rules: Arc<Rules>,
    asked_by: AskedBy,
}

enum AskedBy {
    Operator(&'static ApiKey),
    Themselves {
        credential: Credential,
        address: IpAddr,
    },
}

impl FromRequestParts<WebRef> for Subject {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let caller = web.known_caller(parts).await?;
        let user_in_path = path_parameter(parts, "user").await?;
        if let (Caller::User(..), Some(_)) = (&caller, &user_in_path) {
            return Err(Problem::forbidden(
                "a token reaches its own user only, as /v1/me",
            ));
        }
        let Track(rules) = Track::from_request_parts(parts, web).await?;
        match (caller, user_in_path) {
            (Caller::Operator(key), Some(user)) => {
                key.require_route(parts)?;
                Ok(Self {
                    user,
                    rules,
                    asked_by: AskedBy::Operator(key),
                })
            }
            (Caller::Operator(_), None) => Err(Problem::forbidden(
                "the API key is no user: call /v1/users/{user}",
            )),
            (Caller::User(user, credential), _) => {
                let earliest_today = web.app.context.default_today().earliest_elsewhere();
                if !TrackVisibility::public(earliest_today).shows(&rules) {
                    let zone = query_field(&parts.uri, "zone");
                    let guess = if parts.method.is_safe() {
                        ZoneGuess::Hint(zone.as_deref())
                    } else {
                        ZoneGuess::Earliest
                    };
                    let visibility = web.visibility_for(&user, guess, &rules).await?;
                    visibility.require(&rules)?;
                }
                let address = web.client_address(parts);
                Ok(Self {
                    user,
                    rules,
                    asked_by: AskedBy::Themselves {
                        credential,
                        address,
                    },
                })
            }
        }
    }
}

impl Subject {
    pub(in crate::http) fn is_self(&self) -> bool {
        matches!(self.asked_by, AskedBy::Themselves { .. })
    }

    /// daybit's calendar calls as the user, so any call by a user may come from the calendar.
    pub(in crate::http) fn audience(&self) -> Audience {
        match self.asked_by {
            AskedBy::Operator(_) => Audience::Program,
            AskedBy::Themselves { .. } => Audience::Calendar,
        }
    }

    pub(in crate::http) fn actor(&self) -> Actor {
        match self.asked_by {
            AskedBy::Operator(key) => key.actor(),
            AskedBy::Themselves { credential, .. } => Actor::User(credential),
        }
    }

    /// What the user may know of, whoever is asking.
    pub(in crate::http) async fn visibility(
        &self,
        web: &Web,
        zone_hint: Option<&str>,
    ) -> Result<TrackVisibility> {
        let guess = ZoneGuess::Hint(zone_hint);
        web.visibility_for(&self.user, guess, &self.rules).await
    }

    /// Requires a scope in addition to those of the route.
    pub(in crate::http) fn require_scope(&self, scope: Scope) -> Result<()> {
        match self.asked_by {
            AskedBy::Operator(key) => key.require_any(&[scope]),
            AskedBy::Themselves { .. } => Err(needs_api_key()),
        }
    }

    pub(in crate::http) fn require_operator(&self) -> Result<()> {
        if self.is_self() {
            return Err(needs_api_key());
        }
        Ok(())
    }

    /// Only an API key may send `at`. A user could otherwise save a streak by claiming an earlier
    /// time.
    pub(in crate::http) fn require_key_for_at(&self, at: Option<DateTime<Utc>>) -> Result<()> {
        if self.is_self() && at.is_some() {
            return Err(Problem::forbidden("`at` needs the API key"));
        }
        Ok(())
    }

    pub(in crate::http) async fn may_write(&self, web: &Web) -> Result<()> {
        match self.asked_by {
            AskedBy::Operator(_) => Ok(()),
            AskedBy::Themselves { address, .. } => web.admit_write(&self.user, address).await,
        }
    }

    pub(in crate::http) async fn may_check_in(&self, web: &Web) -> Result<()> {
        if self.is_self() {
            require_no_goal(&self.rules)?;
        }
        self.may_earn(web).await
    }

    pub(in crate::http) async fn may_make_up(&self, web: &Web) -> Result<()> {
        if self.is_self() {
            require_self_make_up(&self.rules)?;
        }
        self.may_write(web).await
    }

    /// Authorises a write that can check today.
    pub(in crate::http) async fn may_earn(&self, web: &Web) -> Result<()> {
        if self.is_self() {
            require_self_check_in(&self.rules)?;
        }
        self.may_write(web).await
    }
}
