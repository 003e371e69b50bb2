//! The stock of an item, and its pool of codes.

use axum::extract::State;
use daybit_shared::wire::{CodesAdded, CodesRemoved, ItemStock, NewCodes};
use daybit_shared::{Catalog, Item, ItemId};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::extract::{Body, PathId};
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef, access::Operator};
use crate::rules::limits::MOST_CODES_IN_A_REQUEST;
use crate::support::error::Error;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(item_stock))
        .routes(routes!(add_codes, remove_codes))
}

fn find<'c>(catalog: &'c Catalog, id: &str) -> Result<(ItemId, &'c Item)> {
    let unknown = || Error::UnknownItem(id.chars().take(64).collect());
    let id = id.parse().map_err(|_| unknown())?;
    let item = catalog.items.get(&id).ok_or_else(unknown)?;
    Ok((id, item))
}

/// Reads how many of an item have been given, and how many are left.
#[utoipa::path(
    get,
    path = "/v1/items/{id}",
    params(("id" = String, Path, description = "The item's id in the catalog.")),
    responses((status = 200, body = ItemStock, description = "The answer has the item's counts.")),
)]
async fn item_stock(
    State(web): State<WebRef>,
    _: Operator,
    PathId(id): PathId,
) -> Result<Json<ItemStock>> {
    let book = web.app.rules.refresh().await?;
    let (id, item) = find(&book.catalog, &id)?;
    let counts = web.app.shop.stock().await?.counts(&id);
    Ok(Json(ItemStock {
        given: counts.given,
        left: item.left(counts),
        low: item.is_low(counts),
    }))
}

/// Adds codes to the pool of an item that has `codes = true`.
///
/// A code that daybit already knows is left out, so it is safe to repeat the request. An item holds
/// up to a million unused codes.
#[utoipa::path(
    post,
    path = "/v1/items/{id}/codes",
    params(("id" = String, Path, description = "The item's id in the catalog.")),
    request_body = NewCodes,
    responses((status = 200, body = CodesAdded, description = "The answer counts the codes.")),
)]
async fn add_codes(
    State(web): State<WebRef>,
    _: Operator,
    PathId(id): PathId,
    Body(request): Body<NewCodes>,
) -> Result<Json<CodesAdded>> {
    if request.codes.len() > MOST_CODES_IN_A_REQUEST {
        let detail = format!("a request holds at most {MOST_CODES_IN_A_REQUEST} codes");
        return Err(Problem::invalid(detail));
    }
    let book = web.app.rules.refresh().await?;
    let (id, _) = find(&book.catalog, &id)?;
    let added = web.app.shop.add_codes(&book.catalog, &id, &request.codes);
    Ok(Json(added.await?))
}

/// Removes an item's unused codes.
///
/// Use it if the wrong codes were added, or if they have run past their date. Users keep the codes
/// that they have been given.
#[utoipa::path(
    delete,
    path = "/v1/items/{id}/codes",
    params(("id" = String, Path, description = "The item's id in the catalog.")),
    responses((status = 200, body = CodesRemoved, description = "The pool is now empty.")),
)]
async fn remove_codes(
    State(web): State<WebRef>,
    _: Operator,
    PathId(id): PathId,
) -> Result<Json<CodesRemoved>> {
    let book = web.app.rules.refresh().await?;
    let (id, _) = find(&book.catalog, &id)?;
    let removed = web.app.shop.remove_unused_codes(&id).await?;
    Ok(Json(CodesRemoved { removed }))
}
