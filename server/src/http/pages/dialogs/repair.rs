use axum::response::Response;
use daybit_app::pages::{self, Cause, Flash, FormData, RepairPage};
use daybit_shared::StockDispenser;
use daybit_shared::wire::{IdempotencyKey, StreakRepair};

use super::{DialogRequest, prizes_of_write};
use crate::http::extract::Form;
use crate::http::pages::{fingerprint, form, visitor::Visitor};
use crate::http::{Problem, Result};
use crate::support::error::Error;

pub(super) async fn show(DialogRequest { visitor, .. }: DialogRequest) -> Result<Response> {
    let view = visitor.view().await?;
    let stock = visitor.stock().await?;
    let catalog = &visitor.browser.book.catalog;
    let offer = view.engine().repair_offer();
    let page = RepairPage {
        dispenser: StockDispenser::preview(catalog, &stock, visitor.user.is_guest()),
        key: form::fresh_key("repair"),
        fingerprint: offer
            .as_ref()
            .map(fingerprint::of_repair)
            .unwrap_or_default(),
    };
    let html = pages::repair(visitor.browser.frame_for(&view), view.engine(), page);
    Ok(visitor.browser.show(html))
}

pub(super) async fn submit(
    request: DialogRequest,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let result = buy(&request.visitor, &typed?).await;
    request.answer(result, FormData::default(), show).await
}

async fn buy(visitor: &Visitor, typed: &FormData) -> Result<Flash> {
    let price: u32 = form::hidden(typed, "price")?;
    let key = IdempotencyKey::try_from(form::hidden::<String>(typed, "key")?)
        .map_err(Problem::invalid)?;
    visitor.may_write().await?;
    // A form that is sent twice finds no offer, and is answered by its key.
    if let Some(offer) = visitor.view().await?.engine().repair_offer() {
        fingerprint::require(typed, &fingerprint::of_repair(&offer), Cause::RepairChanged)?;
    }

    let users = &visitor.web().app.users;
    let request = StreakRepair { price: Some(price) };
    let rules = &visitor.browser.rules;
    let repaired = users
        .repair_streak(&visitor.user, rules, &request, &key, visitor.actor())
        .await
        .map_err(explain)?;
    let Some(prizes) = prizes_of_write(&repaired, &visitor.browser.book.catalog) else {
        return Ok(Flash::RepairedAlready);
    };
    Ok(Flash::Repaired {
        streak: repaired.engine().streak().current,
        price,
        earned: prizes.earned,
        reveal: prizes.reveal,
    })
}

fn explain(error: Error) -> Problem {
    match error {
        Error::Refused(refusal) => Problem::from(error).because(Cause::NotRepaired(refusal)),
        _ => error.into(),
    }
}
