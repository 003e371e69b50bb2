//! The wallet page, and its purchase form.

use std::collections::BTreeSet;

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::Reveal;
use daybit_app::pages::{self, Cause, CodeList, Flash, WalletPage};
use daybit_shared::wire::{IdempotencyKey, Purchase, Text};
use daybit_shared::{Amounts, Offer, RewardRule, StockDispenser};
use serde::Deserialize;

use super::{form, visitor::Visitor};
use crate::db::Position;
use crate::http::extract::{Form, Query};
use crate::http::{Problem, Result, WebRef};
use crate::support::error::Error;
use crate::users::UserView;

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/wallet", get(view).post(submit))
}

#[derive(Deserialize)]
struct Order {
    offer: Text<64>,
    price: u32,
    key: IdempotencyKey,
}

#[derive(Deserialize)]
struct CodePaging {
    before: Option<Position>,
}

async fn view(visitor: Visitor, Query(paging): Query<CodePaging>) -> Result<Response> {
    let view = visitor.view().await?;
    let buyers = buyers(&visitor).await?;
    let joined = visitor
        .web()
        .app
        .users
        .joined_views(&visitor.user, visitor.zone)
        .await?;
    let codes = codes(&visitor, paging).await?;
    let stock = visitor.stock().await?;
    let catalog = &visitor.browser.book.catalog;
    let page = WalletPage {
        dispenser: StockDispenser::preview(catalog, &stock, visitor.user.is_guest()),
        codes,
        expiring: view.expiring,
        buyers: buyers.iter().map(|view| view.engine()).collect(),
        key: form::fresh_key("wallet"),
        joined: joined.iter().map(|view| view.engine()).collect(),
    };
    let html = pages::wallet(visitor.browser.frame_for(&view), view.engine(), page);
    Ok(visitor.browser.show(html))
}

async fn codes(visitor: &Visitor, CodePaging { before }: CodePaging) -> Result<CodeList> {
    let page = visitor
        .web()
        .app
        .shop
        .codes_of(&visitor.user, before)
        .await?;
    Ok(CodeList {
        codes: page.codes,
        is_newest: before.is_none(),
        older: page.next,
    })
}

/// Returns a view of the visitor in each track that a purchase could write to.
async fn buyers(visitor: &Visitor) -> Result<Vec<UserView>> {
    let users = &visitor.web().app.users;
    let book = visitor.web().app.context.book();
    let tracks: BTreeSet<_> = book
        .catalog
        .shop
        .values()
        .map(Offer::track_to_write)
        .collect();
    let mut views = Vec::new();
    for rules in tracks.into_iter().filter_map(|track| book.track(track)) {
        views.push(users.view_in(&visitor.user, rules, None).await?);
    }
    Ok(views)
}

async fn submit(mut visitor: Visitor, Form(order): Form<Order>) -> Result<Response> {
    let flash = match buy(&visitor, order?).await {
        Ok(flash) => flash,
        // It is not known what came of it, and sending the same order again finds out.
        Err(problem) if problem.status.is_server_error() => return Err(problem),
        Err(problem) => Flash::Failed(problem.page_error()),
    };
    visitor.browser.announce(flash);
    Ok(visitor.browser.redirect_in_track("/wallet"))
}

async fn buy(visitor: &Visitor, order: Order) -> Result<Flash> {
    visitor.may_write().await?;
    let purchase = Purchase {
        offer: order.offer,
        price: Some(order.price),
    };
    let users = &visitor.web().app.users;
    let bought = users
        .buy(&visitor.user, &purchase, &order.key, visitor.actor())
        .await;
    let bought = bought.map_err(explain)?;
    let payment = Amounts::points(-i64::from(order.price));
    Ok(Flash::Bought {
        change: bought.reward.paid_by(RewardRule::Shop).plus(&payment),
        reveal: Reveal::of(&bought.reward),
        is_repeat: bought.is_repeat,
    })
}

fn explain(error: Error) -> Problem {
    let cause = match error {
        Error::Refused(refusal) => Cause::NotBought(refusal),
        Error::UnknownOffer(_) => Cause::OfferGone,
        // A store that stopped answering may have committed the write first.
        Error::Store(_) => Cause::MayBeBought,
        _ => return error.into(),
    };
    Problem::from(error).because(cause)
}
