//! Handles login links, which turn a token into a cookie, and signing out.
//!
//! The cookie is a guest's only credential, so a guest who has days or groups is asked before it
//! is replaced or removed.

use axum::http::request::Parts;
use axum::{Router, response::Response, routing::get};
use daybit_app::pages::{self, Cause, Flash, FormData, GroupNews, GuestAtStake, PendingLogin};
use daybit_shared::wire::UserId;
use serde::Deserialize;

use super::browser::{Browser, LONGEST_COOKIE};
use super::{form, pending_invite};
use crate::http::access::{USER_COOKIE, user_tag};
use crate::http::extract::{Form, Query};
use crate::http::{Result, WebRef, headers::cookie, tokens::SignIn};
use crate::support::actor::Actor;
use crate::support::error::Error;
use crate::users::UserView;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/login", get(login).post(login_as_answered))
        .route("/logout", get(back_to_settings).post(logout))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Link {
    token: String,
    next: String,
}

#[derive(Deserialize)]
struct Answer {
    #[serde(flatten)]
    link: Link,
    days: GuestDays,
}

#[derive(PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum GuestDays {
    Bring,
    Leave,
}

async fn login(browser: Browser, Query(link): Query<Link>, parts: Parts) -> Result<Response> {
    let web = browser.web;
    let account = account_of_link(web, &link, &parts).await?;
    let current_user = user_of_cookie(web, &parts)
        .await?
        .filter(|user| *user != account.user);
    match guest_with_a_stake(web, current_user).await? {
        Some(guest) => ask(browser, &guest, &account.user, &link).await,
        None => Ok(sign_in(browser, &account, &link.next, &parts)),
    }
}

async fn login_as_answered(
    mut browser: Browser,
    parts: Parts,
    Form(answer): Form<Answer>,
) -> Result<Response> {
    let web = browser.web;
    web.refuse_other_sites(&parts)?;
    let Answer { link, days } = answer?;
    let account = account_of_link(web, &link, &parts).await?;
    let current_user = user_of_cookie(web, &parts)
        .await?
        .filter(|user| *user != account.user);
    if let Some(user) = &current_user {
        user_tag::require_in_query(&parts.uri, user)?;
    }
    if days == GuestDays::Bring
        && let Some(guest) = guest_with_a_stake(web, current_user).await?
    {
        web.admit_write(&account.user, web.client_address(&parts))
            .await?;
        let merging = web
            .app
            .eraser
            .merge(&account.user, guest.view.id(), Actor::Server);
        let days = merging.await?.days;
        browser.announce(if guest.at_stake.has_days {
            Flash::DaysBrought(days)
        } else {
            Flash::Group(GroupNews::Brought)
        });
    }
    Ok(sign_in(browser, &account, &link.next, &parts))
}

async fn account_of_link(web: WebRef, link: &Link, parts: &Parts) -> Result<SignIn> {
    match verify_link(web, link).await {
        Ok(account) => Ok(account),
        Err(problem) if problem.status.is_server_error() => Err(problem),
        Err(problem) => {
            web.limits.bad_links.take(&web.client_address(parts))?;
            Err(problem.because(Cause::BadLink))
        }
    }
}

async fn verify_link(web: WebRef, link: &Link) -> Result<SignIn> {
    let account = web.tokens.verify(&link.token).await?;
    web.refuse_guest_if_off(&account.user)?;
    web.app
        .users
        .admit(&account.user, account.credential)
        .await?;
    Ok(account)
}

/// Returns `None` if there is no cookie that still works.
async fn user_of_cookie(web: WebRef, parts: &Parts) -> Result<Option<UserId>> {
    let token = cookie(&parts.headers, USER_COOKIE);
    let Some(Ok(sign_in)) = token.map(|token| web.tokens.users.verify(&token)) else {
        return Ok(None);
    };
    // Only a guest's cookie gives anything here, so signing out of an account needs no store.
    if !sign_in.user.is_guest() {
        return Ok(Some(sign_in.user));
    }
    if !web.site.has_guests {
        return Ok(None);
    }
    match web.app.users.admit(&sign_in.user, sign_in.credential).await {
        Err(error @ Error::Store(_)) => Err(error.into()),
        admitted => Ok(admitted.is_ok().then_some(sign_in.user)),
    }
}

struct Guest {
    view: UserView,
    at_stake: GuestAtStake,
}

async fn guest_with_a_stake(web: WebRef, user: Option<UserId>) -> Result<Option<Guest>> {
    let Some(guest) = user.filter(UserId::is_guest) else {
        return Ok(None);
    };
    web.limits.users.take(&guest)?;
    // A read from Redis has the days of only one track.
    let record = web
        .app
        .users
        .whole_record(&guest)
        .await?
        .unwrap_or_default();
    let groups = web.app.groups.count_by_users(&guest).await?;
    if !record.has_days() && groups == 0 {
        return Ok(None);
    }
    let view = web.app.users.view(&guest).await?;
    let freezes = record.tracks.values().map(|track| track.freezes).sum();
    let at_stake = GuestAtStake {
        has_days: record.has_days(),
        groups,
        streak: view.engine().streak(),
        held: record.wallet.with_freezes(freezes),
    };
    Ok(Some(Guest { view, at_stake }))
}

async fn ask(browser: Browser, guest: &Guest, account: &UserId, link: &Link) -> Result<Response> {
    let users = &browser.web.app.users;
    let record = users.whole_record(account).await?;
    let account = users.view(account).await?;
    let login = PendingLogin {
        token: &link.token,
        next: &link.next,
        account: account.name().unwrap_or(account.id()),
        account_has_days: record.is_some_and(|record| record.has_days()),
    };
    let html = pages::ask_before_login(browser.frame_for(&guest.view), &guest.at_stake, &login);
    Ok(browser.show(html))
}

/// Sets the user's cookie. It outlives its token, so that an expired sign-in can be distinguished
/// from a first visit.
fn sign_in(mut browser: Browser, account: &SignIn, next: &str, parts: &Parts) -> Response {
    // Mint a token of daybit's own, because a provider's can be too long for a cookie.
    let signer = &browser.web.tokens.users;
    let (token, _expiry) = signer.mint(&account.user, account.session_seconds);
    browser.set_cookie(USER_COOKIE, &token, LONGEST_COOKIE);
    match pending_invite::of_request(&parts.headers) {
        // The host app knows nothing of the invitation, so its `next` cannot lead back there.
        Some(invite) => {
            browser.remove_cookie(pending_invite::COOKIE);
            browser.redirect(&pending_invite::path(&invite))
        }
        None => browser.redirect(next),
    }
}

/// The language switch on the sign-out confirmation page leads here.
async fn back_to_settings(browser: Browser) -> Response {
    browser.redirect("/settings")
}

async fn logout(
    mut browser: Browser,
    parts: Parts,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let web = browser.web;
    web.refuse_other_sites(&parts)?;
    let current_user = user_of_cookie(web, &parts).await?;
    if let Some(user) = &current_user {
        user_tag::require_in_query(&parts.uri, user)?;
    }
    if form::require_tick(&typed?).is_err()
        && let Some(guest) = guest_with_a_stake(web, current_user).await?
    {
        let html = pages::ask_before_logout(browser.frame_for(&guest.view), &guest.at_stake);
        return Ok(browser.show(html));
    }
    browser.remove_cookie(USER_COOKIE);
    browser.announce(Flash::SignedOut);
    Ok(browser.redirect("/"))
}
