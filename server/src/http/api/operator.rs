//! What only the API key may do to one user.
//!
//! Each handler takes its body as a `Result`, so that a user is refused whatever they sent.

use axum::extract::State;
use axum::http::StatusCode;
use daybit_shared::wire::{self, Adjustment, Boost, DayCorrection, Merge, Token, TokenRequest};
use daybit_shared::{Day, Timestamp};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::config::Scope;
use crate::http::extract::{Body, PathDate};
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef, tokens::LONGEST_SECONDS};
use crate::http::{access::Subject, headers::KeyHeader};
use crate::users::Audience;

const DEFAULT_TOKEN_SECONDS: u32 = 86_400;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(correct))
        .routes(routes!(adjust))
        .routes(routes!(boost))
        .routes(routes!(merge))
        .routes(routes!(token, end_tokens))
}

/// Corrects the status of one day, up to today.
///
/// A correction pays no reward, and takes none back. If it takes a checked day away, the user earns
/// nothing for checking that day again.
#[utoipa::path(
    put,
    path = "/days/{day}",
    params(("day" = Day, Path, description = "The day to correct.")),
    request_body = DayCorrection,
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the month of that day.",
        ),
    ),
)]
async fn correct(
    State(web): State<WebRef>,
    subject: Subject,
    PathDate(day): PathDate<Day>,
    body: Result<Body<DayCorrection>>,
) -> Result<Json<wire::State>> {
    subject.require_operator()?;
    let Body(correction) = body?;
    let users = &web.app.users;
    let view = users
        .correct(
            &subject.user,
            &subject.rules,
            day,
            &correction,
            subject.actor(),
        )
        .await?;
    let state = users
        .state(&view, Some(day.month()), Audience::Program)
        .await?;
    Ok(Json(state))
}

/// Adds to the user's balances, or takes from them.
///
/// This is also how your app redeems an item, such as a coupon. If any balance would fall below 0,
/// the whole request is refused with `not_enough_balance`. A request that repeats an
/// `Idempotency-Key` changes nothing.
#[utoipa::path(
    post,
    path = "/adjustments",
    request_body = Adjustment,
    params(KeyHeader),
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the new balances.",
        ),
    ),
)]
async fn adjust(
    State(web): State<WebRef>,
    subject: Subject,
    header: Result<KeyHeader>,
    body: Result<Body<Adjustment>>,
) -> Result<Json<wire::State>> {
    subject.require_operator()?;
    let KeyHeader { key } = header?;
    let Body(adjustment) = body?;
    let users = &web.app.users;
    let view = users
        .adjust(
            &subject.user,
            &subject.rules,
            &adjustment,
            &key,
            subject.actor(),
        )
        .await?
        .view;
    let view = users.switch_track(view, &subject.rules).await?;
    Ok(Json(users.state(&view, None, Audience::Program).await?))
}

/// Moves another user into this one, and erases them.
///
/// Their days, balances, codes and ledger move in one transaction, and nothing is paid. A guest
/// brings only days and pauses. A repeat changes nothing. A named key needs `erase` as well as `adjust`.
#[utoipa::path(
    post,
    path = "/merge",
    request_body = Merge,
    responses(
        (status = 200, body = wire::State, description = "The answer is the state of the merged user."),
    ),
)]
async fn merge(
    State(web): State<WebRef>,
    subject: Subject,
    body: Result<Body<Merge>>,
) -> Result<Json<wire::State>> {
    subject.require_scope(Scope::Erase)?;
    let Body(Merge { from }) = body?;
    web.app
        .eraser
        .merge(&subject.user, &from, subject.actor())
        .await?;
    let users = &web.app.users;
    let view = users.view_in(&subject.user, &subject.rules, None).await?;
    Ok(Json(users.state(&view, None, Audience::Program).await?))
}

/// Multiplies the points that the user earns from now on.
///
/// The boost replaces any that the user had. It does not multiply freezes, cards or items.
#[utoipa::path(
    put,
    path = "/boost",
    request_body = Boost,
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the boost.",
        ),
    ),
)]
async fn boost(
    State(web): State<WebRef>,
    subject: Subject,
    body: Result<Body<Boost>>,
) -> Result<Json<wire::State>> {
    subject.require_operator()?;
    let Body(boost) = body?;
    let users = &web.app.users;
    let view = users
        .set_boost(&subject.user, boost, subject.actor())
        .await?;
    let view = users.switch_track(view, &subject.rules).await?;
    Ok(Json(users.state(&view, None, Audience::Program).await?))
}

/// Makes a token for the user, and a link that signs them in.
///
/// The token opens the routes under `/v1/me`, in every track. A guest's token can erase that guest,
/// so a named key also needs the scope `erase` to make one.
#[utoipa::path(
    post,
    path = "/tokens",
    request_body = Option<TokenRequest>,
    responses((status = 200, body = Token, description = "The answer has the token and the link.")),
)]
async fn token(
    State(web): State<WebRef>,
    subject: Subject,
    body: Result<Body<TokenRequest>>,
) -> Result<Json<Token>> {
    subject.require_operator()?;
    // A guest's token can erase them.
    if subject.user.is_guest() {
        subject.require_scope(Scope::Erase)?;
    }
    let Body(request) = body?;
    let seconds = request.expires_in.unwrap_or(DEFAULT_TOKEN_SECONDS);
    if !(1..=LONGEST_SECONDS).contains(&seconds) {
        return Err(Problem::invalid(format!(
            "`expires_in` must be from 1 to {LONGEST_SECONDS} seconds"
        )));
    }
    let (token, expires) = web.tokens.users.mint(&subject.user, seconds);
    Ok(Json(Token {
        url: web.url.login(&token),
        token,
        expires_at: Timestamp::from_seconds(expires).to_date_time(),
    }))
}

/// Ends every token, link and cookie that the user has been given so far.
///
/// Nothing else about the user changes, and a token that is made afterwards works. From now on, a
/// token that you sign yourself for this user needs `iat`. A guest has no other way back to their
/// streak, so a named key also needs the scope `erase` to end a guest's tokens.
#[utoipa::path(
    delete,
    path = "/tokens",
    responses((status = 204, description = "The tokens no longer work.")),
)]
async fn end_tokens(State(web): State<WebRef>, subject: Subject) -> Result<StatusCode> {
    subject.require_operator()?;
    if subject.user.is_guest() {
        subject.require_scope(Scope::Erase)?;
    }
    web.app.eraser.end_tokens(&subject.user).await?;
    Ok(StatusCode::NO_CONTENT)
}
