//! Authenticates the caller, and decides what they may do.
//!
//! A [`Caller`] is either an operator with an API key, or a user. A user is identified by a token,
//! a cookie or a trusted proxy's header. Handlers state whom they accept by taking an [`Operator`]
//! or a [`Subject`].

mod cross_site;
mod proxy_user;
mod scopes;
mod subject;
pub(super) mod user_tag;
mod visibility;
mod writes;

use axum::extract::FromRequestParts;
use axum::http::{HeaderMap, header, request::Parts};
use daybit_app::pages::Cause;
use daybit_shared::wire::UserId;

pub(super) use scopes::scopes_of;
pub(super) use subject::Subject;
pub(super) use visibility::ZoneGuess;
pub(super) use writes::{
    require_no_goal, require_self_check_in, require_self_make_up, require_self_undo,
};

use super::headers::{cookie, text_header};
use super::tokens::ApiKey;
use super::{Problem, Result, Web, WebRef};
use crate::support::actor::{Actor, Credential};

pub(super) const USER_COOKIE: &str = "daybit";

pub(super) enum Caller {
    Operator(&'static ApiKey),
    User(UserId, Credential),
}

impl Web {
    /// Returns `None` if the request has no credentials. Invalid ones are an error, and never lead
    /// to a new guest. This reads no store, so it does not know whether a token has been ended.
    pub(super) async fn claimed_caller(&'static self, parts: &Parts) -> Result<Option<Caller>> {
        if let Some(key) = self.key_in_header(&parts.headers) {
            return Ok(Some(Caller::Operator(key)));
        }
        let Some((user, credential)) = self.claimed_user(parts).await? else {
            return Ok(None);
        };
        self.refuse_guest_if_off(&user)?;
        self.limits.users.take(&user)?;
        user_tag::require_in_header(&parts.headers, &user)?;
        Ok(Some(Caller::User(user, credential)))
    }

    /// A token goes before a proxy's header, and that goes before a cookie.
    async fn claimed_user(&self, parts: &Parts) -> Result<Option<(UserId, Credential)>> {
        let named_by_proxy = self.user_named_by_proxy(parts);
        if let Some(token) = bearer_credential(&parts.headers) {
            let verified = self.tokens.verify(token).await;
            // A proxy that names the user may also pass on a token that is not meant for daybit.
            if verified.is_ok() || !matches!(named_by_proxy, Ok(Some(_))) {
                if !self.is_from_embedding_site(&parts.headers) {
                    self.refuse_other_sites(parts)?;
                }
                return verified.map(|sign_in| Some((sign_in.user, sign_in.credential)));
            }
        }
        if let Some(user) = named_by_proxy? {
            // The proxy relies on its own cookie, which any site can make a browser send.
            self.refuse_other_sites(parts)?;
            return Ok(Some((user, Credential::ProxyHeader)));
        }
        let Some(token) = cookie(&parts.headers, USER_COOKIE) else {
            return Ok(None);
        };
        self.refuse_other_sites(parts)?;
        let sign_in = self.tokens.users.verify(&token)?;
        Ok(Some((sign_in.user, sign_in.credential)))
    }

    pub(super) fn refuse_guest_if_off(&self, user: &UserId) -> Result<()> {
        if user.is_guest() && !self.site.has_guests {
            let refusal = Problem::unauthorized("this is a guest's token, and guests are off");
            return Err(refusal.because(Cause::SignInEnded));
        }
        Ok(())
    }

    pub(super) fn key_in_header(&self, headers: &HeaderMap) -> Option<&ApiKey> {
        self.tokens.api_key(bearer_credential(headers)?)
    }

    async fn known_caller(&'static self, parts: &Parts) -> Result<Caller> {
        let caller = self.claimed_caller(parts).await?.ok_or_else(|| {
            Problem::unauthorized("send the API key or a token as `Authorization: Bearer ...`")
        })?;
        if let Caller::User(user, credential) = &caller {
            self.app.users.admit(user, *credential).await?;
        }
        Ok(caller)
    }
}

fn bearer_credential(headers: &HeaderMap) -> Option<&str> {
    let authorization = text_header(headers, header::AUTHORIZATION)?;
    let (scheme, credential) = authorization.split_once(' ')?;
    // Another scheme, such as Basic, is meant for a proxy in front.
    if !scheme.eq_ignore_ascii_case("bearer") {
        return None;
    }
    Some(credential.trim())
}

fn needs_api_key() -> Problem {
    Problem::forbidden("this route needs the API key")
}

/// A request with an API key that may use its route.
pub(super) struct Operator {
    pub(super) actor: Actor,
}

impl FromRequestParts<WebRef> for Operator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        match web.known_caller(parts).await? {
            Caller::Operator(key) => {
                key.require_route(parts)?;
                Ok(Self { actor: key.actor() })
            }
            Caller::User(..) => Err(needs_api_key()),
        }
    }
}
