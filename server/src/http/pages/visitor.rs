//! Identifies the user who is viewing a page.

use std::net::IpAddr;

use axum::{extract::FromRequestParts, http::request::Parts};
use daybit_app::pages::Cause;
use daybit_shared::Stock;
use daybit_shared::wire::UserId;

use super::browser::{Browser, LONGEST_COOKIE};
use crate::http::access::{Caller, USER_COOKIE, ZoneGuess, user_tag};
use crate::http::extract::Track;
use crate::http::headers::cookie;
use crate::http::{Problem, Result, WebRef, tokens::LONGEST_SECONDS};
use crate::rules::TrackVisibility;
use crate::support::actor::{Actor, Credential};
use crate::support::error::Error;
use crate::support::real_time::RealTime;
use crate::{users::UserView, zones::Zones};

const ZONE_COOKIE: &str = "daybit_zone";

/// The user at a page. Someone with no token becomes a guest. Nothing is stored for that, since the
/// cookie is the guest's identity.
pub(super) struct Visitor {
    pub(super) browser: Browser,
    pub(super) user: UserId,
    /// The browser's zone, from the cookie that `public/boot.js` sets.
    pub(super) zone: Option<&'static str>,
    pub(super) visibility: TrackVisibility,
    credential: Credential,
    address: IpAddr,
}

impl FromRequestParts<WebRef> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let (user, credential) = identify(web, parts).await?;
        if !parts.method.is_safe() {
            user_tag::require_in_query(&parts.uri, &user)?;
        }
        let zone = cookie(&parts.headers, ZONE_COOKIE).and_then(|zone| Zones::name(&zone).ok());
        let Track(rules) = Track::from_request_parts(parts, web).await?;
        let finding = web.visibility_for(&user, ZoneGuess::Hint(zone), &rules);
        let visibility = finding.await?;
        let mut browser = Browser::in_track(web, parts, rules, &visibility)?;
        if user.is_guest() {
            let (token, _expiry) = web.tokens.users.mint(&user, LONGEST_SECONDS);
            browser.set_cookie(USER_COOKIE, &token, LONGEST_COOKIE);
        }
        Ok(Self {
            credential,
            browser,
            user,
            zone,
            visibility,
            address: web.client_address(parts),
        })
    }
}

async fn identify(web: WebRef, parts: &Parts) -> Result<(UserId, Credential)> {
    // A write does not create a guest. This browser sent no cookie, so it would lose the new
    // identity, and the write with it.
    let may_be_new_guest = web.site.has_guests && parts.method.is_safe();
    match web.claimed_caller(parts).await? {
        Some(Caller::User(user, credential)) => {
            match web.app.users.admit(&user, credential).await {
                Ok(()) => Ok((user, credential)),
                Err(Error::RetiredId) if may_be_new_guest => Ok(new_guest()),
                Err(error) => Err(error.into()),
            }
        }
        Some(Caller::Operator(_)) => Err(Problem::forbidden(
            "the API key is no user: mint a token for one",
        )
        .because(Cause::KeyIsNoUser)),
        None if may_be_new_guest => Ok(new_guest()),
        None => Err(Problem::unauthorized(
            "open this page through a login link, with cookies allowed",
        )),
    }
}

fn new_guest() -> (UserId, Credential) {
    let id = format!("{}{:032x}", UserId::GUEST_PREFIX, rand::random::<u128>());
    let issued_at = Some(RealTime::now());
    (
        id.parse().expect("it is short and plain"),
        Credential::Token { issued_at },
    )
}

impl Visitor {
    pub(super) fn web(&self) -> WebRef {
        self.browser.web
    }

    pub(super) fn actor(&self) -> Actor {
        Actor::User(self.credential)
    }

    pub(super) fn is_named_by_proxy(&self) -> bool {
        matches!(self.credential, Credential::ProxyHeader)
    }

    pub(super) async fn view(&self) -> Result<UserView> {
        let users = &self.web().app.users;
        Ok(users
            .view_in(&self.user, &self.browser.rules, self.zone)
            .await?)
    }

    /// A view of each track that is running, and that the visitor may know of.
    pub(super) async fn running_views(&self) -> Result<Vec<UserView>> {
        let users = &self.web().app.users;
        let mut running = users.running_views(&self.user, self.zone).await?;
        running.retain(|view| self.visibility.is_in_audience(view.engine().rules()));
        Ok(running)
    }

    /// Asks SQL only if something can run out.
    pub(super) async fn stock(&self) -> Result<Stock> {
        if !self.browser.book.catalog.has_limited_items() {
            return Ok(Stock::default());
        }
        Ok(self.web().app.shop.stock().await?)
    }

    pub(super) async fn may_write(&self) -> Result<()> {
        self.web().admit_write(&self.user, self.address).await
    }
}
