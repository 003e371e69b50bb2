use std::net::IpAddr;

use axum::{extract::FromRequestParts, http::request::Parts};
use daybit_shared::wire::UserId;

use super::browser::Browser;
use crate::http::access::{Caller, USER_COOKIE};
use crate::http::headers::cookie;
use crate::http::{Problem, Result, WebRef, tokens::LONGEST_SECONDS};
use crate::{users::UserView, zones::Zones};

/// The user at a page. Someone with no token becomes a guest, which stores nothing: the cookie is their identity.
pub(super) struct Visitor {
    pub(super) browser: Browser,
    pub(super) user: UserId,
    /// The browser's zone, from the cookie that `public/boot.js` sets.
    pub(super) zone: Option<&'static str>,
    pub(super) address: IpAddr,
}

impl FromRequestParts<WebRef> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let user = match web.caller(parts)? {
            Some(Caller::User(user)) => user,
            Some(Caller::Operator) => {
                return Err(Problem::forbidden(
                    "the API key is no user: mint a token for one",
                ));
            }
            // A write under a brand-new identity would be lost with the cookie that this browser did not send.
            None if web.app.config.guests && parts.method.is_safe() => {
                format!("{}{:032x}", UserId::GUEST_PREFIX, rand::random::<u128>())
                    .parse()
                    .expect("it is short and plain")
            }
            None => {
                return Err(Problem::unauthorized(
                    "open this page through a login link, with cookies allowed",
                ));
            }
        };
        let mut browser = Browser::from_request_parts(parts, web).await?;
        if user.is_guest() && web.app.config.guests {
            browser.set_cookie(
                USER_COOKIE,
                &web.tokens.users.mint(&user, LONGEST_SECONDS).0,
                LONGEST_SECONDS,
            );
        }
        let zone = cookie(&parts.headers, "daybit_zone").and_then(|zone| Zones::name(&zone).ok());
        Ok(Self {
            browser,
            user,
            zone,
            address: web.client_address(parts),
        })
    }
}

impl Visitor {
    pub(super) async fn view(&self) -> Result<UserView<'static>> {
        Ok(self
            .browser
            .web
            .app
            .users
            .view_with_hint(&self.user, self.zone)
            .await?)
    }
}
