//! What only the API key may do to one user.

use axum::{Json, extract::State, http::HeaderMap};
use chrono::DateTime;
use daybit_shared::Day;
use daybit_shared::wire::{self, Adjustment, DayCorrection, IdempotencyKey, Token, TokenRequest};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::extract::{Body, PathDate};
use crate::http::{Problem, Result, WebRef, tokens::LONGEST_SECONDS};
use crate::http::{access::Subject, headers::text_header};
use crate::users::Audience;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(correct))
        .routes(routes!(adjust))
        .routes(routes!(token))
}

/// Sets a day up to today to checked, frozen or missed. It pays nothing and takes nothing back.
#[utoipa::path(put, path = "/days/{day}", params(("day" = Day, Path)), request_body = DayCorrection,
    responses((status = 200, body = wire::State, description = "The state, with the day's month")))]
async fn correct(
    State(web): State<WebRef>,
    subject: Subject,
    PathDate(day): PathDate<Day>,
    body: Result<Body<DayCorrection>>,
) -> Result<Json<wire::State>> {
    subject.require_operator()?;
    let view = web.app.users.correct(&subject.user, day, &body?.0).await?;
    Ok(Json(
        web.app
            .users
            .state(&view, Some(day.month()), Audience::Program)
            .await?,
    ))
}

/// Adds to or takes from the balances, once for each idempotency key.
#[utoipa::path(post, path = "/adjustments", request_body = Adjustment,
    params(("Idempotency-Key" = String, Header, min_length = 1, max_length = 255, description = "Kept per user for 24 hours")),
    responses((status = 200, body = wire::State, description = "The state")))]
async fn adjust(
    State(web): State<WebRef>,
    subject: Subject,
    headers: HeaderMap,
    body: Result<Body<Adjustment>>,
) -> Result<Json<wire::State>> {
    subject.require_operator()?;
    let key = text_header(&headers, "idempotency-key").filter(|key| !key.is_empty());
    let key =
        key.ok_or_else(|| Problem::invalid("an adjustment needs an Idempotency-Key header"))?;
    let key = IdempotencyKey::try_from(key.to_string())
        .map_err(|error| Problem::invalid(format!("Idempotency-Key: {error}")))?;
    let view = web.app.users.adjust(&subject.user, &body?.0, &key).await?;
    Ok(Json(
        web.app.users.state(&view, None, Audience::Program).await?,
    ))
}

/// Mints a token for the user, and a link that opens their calendar.
#[utoipa::path(post, path = "/tokens", request_body = Option<TokenRequest>, responses((status = 200, body = Token, description = "The token")))]
async fn token(
    State(web): State<WebRef>,
    subject: Subject,
    body: Result<Body<TokenRequest>>,
) -> Result<Json<Token>> {
    subject.require_operator()?;
    let seconds = body?.0.expires_in.unwrap_or(86_400);
    if !(1..=LONGEST_SECONDS).contains(&seconds) {
        return Err(Problem::invalid(format!(
            "`expires_in` must be from 1 to {LONGEST_SECONDS} seconds"
        )));
    }
    let (token, expires) = web.tokens.users.mint(&subject.user, seconds);
    let (expires_at, url) = (
        DateTime::from_timestamp_secs(expires).unwrap_or_default(),
        web.url.login(&token),
    );
    Ok(Json(Token {
        token,
        expires_at,
        url,
    }))
}
