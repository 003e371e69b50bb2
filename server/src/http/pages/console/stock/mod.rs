//! The stock of the limited items, and each item's pool of codes.
//!
//! Codes are secrets, so a list that is refused is shown again in the answer to its own request,
//! and never by way of a draft or a cookie.

mod code_list;

use axum::Router;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use daybit_app::console::{self, CodesFault, CodesInput, CodesPage, RefusedCodes};
use daybit_app::pages::{Cause, Flash, FormData};
use daybit_shared::ItemId;
use serde::Deserialize;

use self::code_list::CodeList;
use super::{session::Console, show, uninterrupted};
use crate::http::extract::{FileForm, Form, Query};
use crate::http::pages::browser::Browser;
use crate::http::pages::form::require_tick;
use crate::http::{Problem, Result, WebRef};
use crate::rules::limits::{MOST_CODES_IN_A_REQUEST, MOST_UNUSED_CODES};
use crate::support::error::Error;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/stock", get(list))
        .route("/admin/codes", get(open))
        .route("/admin/codes/add", post(add))
        .route("/admin/codes/remove", post(remove))
}

#[derive(Deserialize)]
struct Chosen {
    id: ItemId,
}

async fn list(Console { mut browser, .. }: Console) -> Result<Response> {
    let app = &browser.web.app;
    browser.book = app.rules.refresh().await?;
    let html = console::stock(browser.frame(), &app.shop.stock().await?);
    Ok(show(browser, html))
}

async fn open(
    Console { mut browser, .. }: Console,
    Query(Chosen { id }): Query<Chosen>,
) -> Result<Response> {
    require_item(&mut browser, &id).await?;
    show_codes(browser, id, "", None).await
}

/// The item may have been saved on another server a moment ago.
async fn require_item(browser: &mut Browser, id: &ItemId) -> Result<()> {
    browser.book = browser.web.app.rules.refresh().await?;
    if browser.book.catalog.items.get(id).is_none() {
        return Err(Problem::from(Error::UnknownItem(id.to_string())).because(Cause::UnknownItem));
    }
    Ok(())
}

async fn show_codes(
    browser: Browser,
    id: ItemId,
    pasted: &str,
    refused: Option<RefusedCodes>,
) -> Result<Response> {
    let status = match refused {
        Some(_) => StatusCode::BAD_REQUEST,
        None => StatusCode::OK,
    };
    let page = CodesPage {
        counts: browser.web.app.shop.stock().await?.counts(&id),
        id,
        pasted,
        refused,
    };
    let html = console::codes(browser.frame(), &page);
    Ok((status, show(browser, html)).into_response())
}

fn redirect_to_codes(mut browser: Browser, id: &ItemId, flash: Flash) -> Response {
    browser.announce(flash);
    browser.redirect(&format!("/admin/codes?id={id}"))
}

async fn add(
    Console { mut browser, .. }: Console,
    Query(Chosen { id }): Query<Chosen>,
    mut form: FileForm,
) -> Result<Response> {
    require_item(&mut browser, &id).await?;
    let pasted = form.fields.remove("codes").unwrap_or_default();
    if browser.switch_language(&mut form.fields) {
        return show_codes(browser, id, &pasted, None).await;
    }
    let adding = match read(&pasted, &form) {
        Ok(list) => add_to_pool(&browser, &id, list).await?.map_err(of_whole),
        Err(refused) => Err(refused),
    };
    match adding {
        Ok(flash) => Ok(redirect_to_codes(browser, &id, flash)),
        Err(refused) => show_codes(browser, id, &pasted, Some(refused)).await,
    }
}

fn of_whole(fault: CodesFault) -> RefusedCodes {
    RefusedCodes { input: None, fault }
}

/// The pasted codes, and then those of the file.
fn read(pasted: &str, form: &FileForm) -> std::result::Result<CodeList, RefusedCodes> {
    let read = |input, bytes| {
        let input = Some(input);
        CodeList::read(bytes).map_err(|fault| RefusedCodes { input, fault })
    };
    let mut list = read(CodesInput::Pasted, pasted.as_bytes())?;
    let of_file = read(CodesInput::File, &form.content)?;
    list.codes.extend(of_file.codes);
    list.heading = list.heading.or(of_file.heading);
    let most = MOST_CODES_IN_A_REQUEST;
    match list.codes.len() {
        0 => Err(of_whole(CodesFault::NoCodes)),
        count if count > most => Err(of_whole(CodesFault::TooMany { most })),
        _ => Ok(list),
    }
}

async fn add_to_pool(
    browser: &Browser,
    id: &ItemId,
    list: CodeList,
) -> Result<std::result::Result<Flash, CodesFault>> {
    let (shop, book, id) = (&browser.web.app.shop, browser.book.clone(), id.clone());
    if !book.catalog.has_codes(&id) {
        return Ok(Err(CodesFault::TakesNoCodes));
    }
    let had_heading = list.heading.is_some();
    let adding = async move { shop.add_codes(&book.catalog, &id, &list.codes).await };
    match uninterrupted(adding).await {
        Ok(counts) => Ok(Ok(Flash::CodesAdded {
            added: counts.added,
            existing: counts.existing,
            had_heading,
        })),
        Err(Error::Invalid(_)) => Ok(Err(CodesFault::PoolIsFull {
            most: MOST_UNUSED_CODES,
        })),
        Err(other) => Err(other.into()),
    }
}

async fn remove(
    Console { mut browser, .. }: Console,
    Query(Chosen { id }): Query<Chosen>,
    Form(form): Form<FormData>,
) -> Result<Response> {
    require_item(&mut browser, &id).await?;
    require_tick(&form?)?;
    let (shop, item) = (&browser.web.app.shop, id.clone());
    let removed = uninterrupted(async move { shop.remove_unused_codes(&item).await }).await?;
    Ok(redirect_to_codes(
        browser,
        &id,
        Flash::CodesRemoved(removed),
    ))
}
