//! What `daybit import`, `export`, `archive` and `verify` call. Long jobs go page by page, driven
//! by the caller.

use axum::{extract::State, http::StatusCode, response::IntoResponse};
use daybit_shared::wire::{
    ArchiveReport, ExportPage, Import, ImportReport, RepairReport, Restore, RestoreEvents,
    RestoreReport, VerifyReport,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::{Cursor, open_cursor, seal_cursor};
use crate::http::extract::{Body, Query};
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Operator, streamed::StreamedJson};
use crate::{rules::RulesExport, upkeep::AsOf};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(import))
        .routes(routes!(export_all))
        .routes(routes!(export_rules))
        .routes(routes!(restore_rules))
        .routes(routes!(restore))
        .routes(routes!(restore_events))
        .routes(routes!(archive))
        .routes(routes!(verify))
        .routes(routes!(repair))
}

/// Sets days to checked. It pays nothing, and can be repeated.
#[utoipa::path(
    post,
    path = "/v1/import",
    request_body = Import,
    responses((status = 200, body = ImportReport, description = "What was done")),
)]
async fn import(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    Body(import): Body<Import>,
) -> Result<Json<ImportReport>> {
    Ok(Json(web.app.users.import(&import, actor).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    /// The `next` of the page before. The first page if left out.
    after: Option<String>,
    /// `last_write` if left out.
    #[param(inline)]
    as_of: Option<AsOf>,
}

/// A page of all users, each with all that is stored about them.
#[utoipa::path(
    get,
    path = "/v1/export",
    params(ExportQuery),
    responses((status = 200, body = ExportPage, description = "A page of users")),
)]
async fn export_all(
    State(web): State<WebRef>,
    _: Operator,
    Query(query): Query<ExportQuery>,
) -> Result<impl IntoResponse> {
    let exporter = &web.app.exporter;
    let after = open_cursor(query.after.as_deref())?;
    let as_of = query.as_of.unwrap_or_default();
    let mut page = exporter.page(after.as_deref(), as_of).await?;
    page.next = seal_cursor(page.next.as_deref());
    Ok(StreamedJson(exporter.page_json(page)))
}

/// Every version of the tracks and the catalog.
#[utoipa::path(
    get,
    path = "/v1/export/rules",
    responses((status = 200, body = RulesExport, description = "The versions")),
)]
async fn export_rules(State(web): State<WebRef>, _: Operator) -> Result<Json<RulesExport>> {
    Ok(Json(web.app.rules.export().await?))
}

/// Puts back the tracks, and the catalog, that have no version here.
#[utoipa::path(
    post,
    path = "/v1/restore/rules",
    request_body = RulesExport,
    responses((status = 204, description = "They are here")),
)]
async fn restore_rules(
    State(web): State<WebRef>,
    _: Operator,
    Body(export): Body<RulesExport>,
) -> Result<StatusCode> {
    web.app.rules.restore(&export).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Puts exported users back. It fires no webhooks, and overwrites nobody.
#[utoipa::path(
    post,
    path = "/v1/restore",
    request_body = Restore,
    responses((status = 200, body = RestoreReport, description = "What was done")),
)]
async fn restore(
    State(web): State<WebRef>,
    _: Operator,
    Body(restore): Body<Restore>,
) -> Result<Json<RestoreReport>> {
    Ok(Json(web.app.restorer.restore(&restore).await?))
}

/// Takes one part of a long ledger, ahead of the restore of its user. A repeat is harmless.
#[utoipa::path(
    post,
    path = "/v1/restore/events",
    request_body = RestoreEvents,
    responses((status = 204, description = "Kept for 24 hours")),
)]
async fn restore_events(
    State(web): State<WebRef>,
    _: Operator,
    Body(part): Body<RestoreEvents>,
) -> Result<StatusCode> {
    web.app.restorer.receive_part(&part).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Runs one page of an archive pass.
#[utoipa::path(
    post,
    path = "/v1/archive",
    params(Cursor),
    responses((status = 200, body = ArchiveReport, description = "What was done")),
)]
async fn archive(
    State(web): State<WebRef>,
    _: Operator,
    Query(cursor): Query<Cursor>,
) -> Result<Json<ArchiveReport>> {
    let after = cursor.open()?;
    let mut report = web.app.archiver.page(after.as_deref()).await?;
    report.next = seal_cursor(report.next.as_deref());
    Ok(Json(report))
}

/// Compares the record, the ledger and the bitmaps for one page of users.
#[utoipa::path(
    get,
    path = "/v1/verify",
    params(Cursor),
    responses((status = 200, body = VerifyReport, description = "The differences")),
)]
async fn verify(
    State(web): State<WebRef>,
    _: Operator,
    Query(cursor): Query<Cursor>,
) -> Result<Json<VerifyReport>> {
    let mut report = web.app.verifier.verify(cursor.open()?.as_deref()).await?;
    report.next = seal_cursor(report.next.as_deref());
    Ok(Json(report))
}

/// Compares one page of users, and mends each who differs.
#[utoipa::path(
    post,
    path = "/v1/repair",
    params(Cursor),
    responses((status = 200, body = RepairReport, description = "What was done")),
)]
async fn repair(
    State(web): State<WebRef>,
    _: Operator,
    Query(cursor): Query<Cursor>,
) -> Result<Json<RepairReport>> {
    let mut report = web.app.verifier.repair(cursor.open()?.as_deref()).await?;
    report.next = seal_cursor(report.next.as_deref());
    Ok(Json(report))
}
