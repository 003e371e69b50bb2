//! Buying from the shop, a user's codes, and the odds of draws.

use axum::extract::State;
use daybit_shared::StockDispenser;
use daybit_shared::wire::{DrawOdds, Purchase, PurchaseOutcome, RowOdds, UserCodes};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::Cursor;
use crate::http::extract::{BesideTrack, Body, PathId};
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Subject, headers::KeyHeader};
use crate::support::error::Error;

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(purchase))
        .routes(routes!(codes))
        .routes(routes!(draw_odds))
}

/// Buys an offer from the shop, for points.
///
/// A request that repeats an `Idempotency-Key` buys nothing more, and answers the same `reward`.
/// Purchases and adjustments have separate idempotency keys, so a user cannot use up one of yours.
#[utoipa::path(
    post,
    path = "/purchases",
    request_body = Purchase,
    params(KeyHeader),
    responses(
        (
            status = 200,
            body = PurchaseOutcome,
            description = "The answer is the state with the new balances, and the `reward`.",
        ),
    ),
)]
async fn purchase(
    State(web): State<WebRef>,
    subject: Subject,
    KeyHeader { key }: KeyHeader,
    Body(request): Body<Purchase>,
) -> Result<Json<PurchaseOutcome>> {
    subject.may_write(web).await?;
    let users = &web.app.users;
    let bought = users
        .buy(&subject.user, &request, &key, subject.actor())
        .await?;
    let view = users.switch_track(bought.view, &subject.rules).await?;
    Ok(Json(PurchaseOutcome {
        state: users.state(&view, None, subject.audience()).await?,
        reward: bought.reward,
    }))
}

/// Lists the codes that the user has been given.
///
/// A code stays in the list when its item is taken away, since daybit does not know whether it has
/// been redeemed.
#[utoipa::path(
    get,
    path = "/codes",
    params(Cursor),
    responses((status = 200, body = UserCodes, description = "The answer has the newest first.")),
)]
async fn codes(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(cursor): BesideTrack<Cursor>,
) -> Result<Json<UserCodes>> {
    let codes = web.app.shop.codes_of(&subject.user, cursor.position()?);
    Ok(Json(codes.await?))
}

/// Shows a draw's prizes, with the chance that the user has of each now.
///
/// It draws nothing. The chances change when a row runs out.
#[utoipa::path(
    get,
    path = "/draws/{id}",
    params(("id" = String, Path, description = "The draw's id in the catalog.")),
    responses((status = 200, body = DrawOdds, description = "The answer has every row.")),
)]
async fn draw_odds(
    State(web): State<WebRef>,
    subject: Subject,
    PathId(id): PathId,
) -> Result<Json<DrawOdds>> {
    let book = web.app.context.book();
    let catalog = if subject.actor().is_key() {
        book.catalog.clone()
    } else {
        subject.visibility(web, None).await?.catalog(&book)
    };
    let unknown = || Error::UnknownDraw(id.chars().take(64).collect());
    let id = id.parse().map_err(|_| unknown())?;
    let draw = catalog.draws.get(&id).ok_or_else(unknown)?;

    let stock = web.app.shop.stock().await?;
    let dispenser = StockDispenser::preview(&book.catalog, &stock, subject.user.is_guest());
    let rows = draw.prizes.iter().zip(dispenser.chances(draw));
    let prizes = rows.map(|(row, chance)| RowOdds {
        gives: row.gives.clone(),
        chance,
    });
    Ok(Json(DrawOdds {
        id,
        title: draw.title.clone(),
        prizes: prizes.collect(),
    }))
}
