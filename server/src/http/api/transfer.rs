//! What `daybit import`, `export`, `archive` and `verify` call. Long jobs go page by page, driven by the caller.

use axum::{Json, extract::State};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::wire::{
    ArchiveReport, ExportPage, Import, ImportReport, Restore, RestoreReport, VerifyReport,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::events::bad_cursor;
use crate::http::extract::{Body, Query};
use crate::http::{App, Result, access::Operator};
use crate::service::Pace;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(import))
        .routes(routes!(export_all))
        .routes(routes!(restore))
        .routes(routes!(archive))
        .routes(routes!(verify))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Cursor {
    /// The `next` of the page before. The first page if left out.
    after: Option<String>,
}

// Inside, a cursor holds a user id, which is not URL-safe.
impl Cursor {
    fn open(self) -> Result<String> {
        let bytes = URL_SAFE_NO_PAD.decode(self.after.unwrap_or_default()).ok();
        bytes
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .filter(|text| !text.contains(char::is_control))
            .ok_or_else(bad_cursor)
    }

    fn seal(next: Option<String>) -> Option<String> {
        next.map(|next| URL_SAFE_NO_PAD.encode(next))
    }
}

/// Sets days to checked. It pays nothing, and can be repeated.
#[utoipa::path(post, path = "/v1/import", request_body = Import, responses((status = 200, body = ImportReport, description = "What was done")))]
async fn import(
    State(web): State<App>,
    _: Operator,
    Body(import): Body<Import>,
) -> Result<Json<ImportReport>> {
    Ok(Json(web.service.import(&import).await?))
}

/// A page of all users, each with all that is stored about them.
#[utoipa::path(get, path = "/v1/export", params(Cursor), responses((status = 200, body = ExportPage, description = "A page of users")))]
async fn export_all(
    State(web): State<App>,
    _: Operator,
    Query(cursor): Query<Cursor>,
) -> Result<Json<ExportPage>> {
    let page = web.service.export(&cursor.open()?).await?;
    Ok(Json(ExportPage {
        next: Cursor::seal(page.next),
        ..page
    }))
}

/// Puts exported users back. It fires no webhooks, and overwrites nobody.
#[utoipa::path(post, path = "/v1/restore", request_body = Restore, responses((status = 200, body = RestoreReport, description = "What was done")))]
async fn restore(
    State(web): State<App>,
    _: Operator,
    Body(restore): Body<Restore>,
) -> Result<Json<RestoreReport>> {
    Ok(Json(web.service.restore(&restore).await?))
}

/// Runs one page of an archive pass.
#[utoipa::path(post, path = "/v1/archive", params(Cursor), responses((status = 200, body = ArchiveReport, description = "What was done")))]
async fn archive(
    State(web): State<App>,
    _: Operator,
    Query(cursor): Query<Cursor>,
) -> Result<Json<ArchiveReport>> {
    let report = web.service.archive(&cursor.open()?, Pace::Asked).await?;
    Ok(Json(ArchiveReport {
        next: Cursor::seal(report.next),
        ..report
    }))
}

/// Compares bitmaps, summaries, archive and ledger for one page of users.
#[utoipa::path(get, path = "/v1/verify", params(Cursor), responses((status = 200, body = VerifyReport, description = "The differences")))]
async fn verify(
    State(web): State<App>,
    _: Operator,
    Query(cursor): Query<Cursor>,
) -> Result<Json<VerifyReport>> {
    let report = web.service.verify(&cursor.open()?).await?;
    Ok(Json(VerifyReport {
        next: Cursor::seal(report.next),
        ..report
    }))
}
