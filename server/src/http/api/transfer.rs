//! What `daybit import`, `export`, `archive` and `verify` call. Long jobs go page by page, driven
//! by the caller.

use axum::{extract::State, http::StatusCode, response::IntoResponse};
use daybit_shared::wire::{
    ArchiveReport, ExportPage, Import, ImportReport, InstallationPage, InstallationPart,
    InstallationRows, RepairReport, Restore, RestoreEvents, RestoreReport, UndoImport,
    UndoImportReport, VerifyReport,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::{Cursor, open_cursor, seal_cursor};
use crate::backup::AsOf;
use crate::db::Position;
use crate::http::extract::{Body, Query};
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Operator, streamed::StreamedJson};
use crate::rules::RulesExport;
use crate::support::error::Error;
use crate::users::{Mode, import_days};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(import))
        .routes(routes!(undo_import))
        .routes(routes!(export_all))
        .routes(routes!(export_rules))
        .routes(routes!(restore_rules))
        .routes(routes!(export_installation))
        .routes(routes!(restore_installation))
        .routes(routes!(restore))
        .routes(routes!(restore_events))
        .routes(routes!(archive))
        .routes(routes!(verify))
        .routes(routes!(repair))
}

/// Imports days from another system.
///
/// An import pays no rewards, and it is safe to repeat. It takes any number of users that fit in a
/// body of 8 MB. A day that cannot be imported is rejected by itself, and the others go in.
#[utoipa::path(
    post,
    path = "/v1/import",
    request_body = Import,
    responses(
        (status = 200, body = ImportReport, description = "The answer says what was imported."),
    ),
)]
async fn import(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    Body(import): Body<Import>,
) -> Result<Json<ImportReport>> {
    Ok(Json(import_days(&web.app.users, &import, actor).await?))
}

/// Takes back one page of an import.
///
/// It removes the days that the import added, except those that something else has changed since.
/// What users have been paid stays. `daybit import --undo` calls this route until `next` is null,
/// and it is safe to repeat.
#[utoipa::path(
    post,
    path = "/v1/import/undo",
    request_body = UndoImport,
    responses(
        (status = 200, body = UndoImportReport, description = "The answer says what was removed."),
    ),
)]
async fn undo_import(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    Body(undo): Body<UndoImport>,
) -> Result<Json<UndoImportReport>> {
    let after = undo
        .after
        .as_deref()
        .map_or(Some(Position::START), Position::parse);
    let after = after.ok_or_else(Error::bad_cursor)?;
    let mode = Mode::of_request(undo.dry_run);
    Ok(Json(
        web.app
            .import_undoer
            .undo_page(&undo.id, after, mode, actor)
            .await?,
    ))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    /// The `next` of the previous page. Leave it out for the first page.
    after: Option<String>,
    /// With `last_write`, the default, users come as they are stored. With `now`, they also have
    /// the days that were frozen or excused since their last write. Such an export is not for
    /// restoring.
    #[param(inline)]
    as_of: Option<AsOf>,
}

/// Exports one page of users, with all that is stored about each.
///
/// `daybit export` calls this route until `next` is null.
#[utoipa::path(
    get,
    path = "/v1/export",
    params(ExportQuery),
    responses((status = 200, body = ExportPage, description = "The answer is one page of users.")),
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

/// Exports every version of the rules, and the secret behind random prizes.
#[utoipa::path(
    get,
    path = "/v1/export/rules",
    responses((status = 200, body = RulesExport, description = "The answer has the versions.")),
)]
async fn export_rules(State(web): State<WebRef>, _: Operator) -> Result<Json<RulesExport>> {
    Ok(Json(web.app.rules.export().await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct DryRunQuery {
    /// If true, the request checks the rules, but stores nothing.
    dry_run: Option<bool>,
}

/// Restores exported rules.
///
/// A database with no users takes over the whole history and the secret behind random prizes. Its
/// own file and edits then apply as changes that are made now. A database with users gets only the
/// tracks, days off and catalog that it lacks. It answers 400 if one of its tracks has other rest
/// days or weeks than the export's.
#[utoipa::path(
    post,
    path = "/v1/restore/rules",
    params(DryRunQuery),
    request_body = RulesExport,
    responses((status = 204, description = "The rules are restored, or were already here.")),
)]
async fn restore_rules(
    State(web): State<WebRef>,
    _: Operator,
    Query(query): Query<DryRunQuery>,
    Body(export): Body<RulesExport>,
) -> Result<StatusCode> {
    if query.dry_run == Some(true) {
        web.app.rules.check_restore(export).await?;
    } else {
        web.app.rules.restore(export).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct InstallationQuery {
    /// Which part to export.
    #[param(inline)]
    part: InstallationPart,
    /// The `next` of the previous page. Leave it out for the first page.
    after: Option<String>,
}

/// Exports one page of what belongs to no user's record.
///
/// `daybit export` calls this route for each part, until `next` is null.
#[utoipa::path(
    get,
    path = "/v1/export/installation",
    params(InstallationQuery),
    responses((status = 200, body = InstallationPage, description = "The answer is one page.")),
)]
async fn export_installation(
    State(web): State<WebRef>,
    _: Operator,
    Query(query): Query<InstallationQuery>,
) -> Result<Json<InstallationPage>> {
    let after = open_cursor(query.after.as_deref())?;
    let mut page = web
        .app
        .exporter
        .installation_page(query.part, after.as_deref())
        .await?;
    page.next = seal_cursor(page.next.as_deref());
    Ok(Json(page))
}

/// Restores what belongs to no user's record.
///
/// It takes up to 1,000 rows. Each total rises to the exported one. A notice or a delivery is left out
/// unless its user or its event has been restored. A repeat adds nothing, except that it queues a
/// delivery again if that has been sent meanwhile.
#[utoipa::path(
    post,
    path = "/v1/restore/installation",
    request_body = InstallationRows,
    responses((status = 204, description = "The rows are restored, or were already here.")),
)]
async fn restore_installation(
    State(web): State<WebRef>,
    _: Operator,
    Body(rows): Body<InstallationRows>,
) -> Result<StatusCode> {
    web.app.restorer.restore_installation(&rows).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Restores exported users.
///
/// A restore never overwrites a user, and it sends no webhooks. It leaves out users who have been
/// erased here since the export. Its body holds up to 64 MB. Send a longer ledger ahead
/// with `POST /v1/restore/events`.
#[utoipa::path(
    post,
    path = "/v1/restore",
    request_body = Restore,
    responses(
        (status = 200, body = RestoreReport, description = "The answer says who was restored."),
    ),
)]
async fn restore(
    State(web): State<WebRef>,
    _: Operator,
    Body(restore): Body<Restore>,
) -> Result<Json<RestoreReport>> {
    Ok(Json(web.app.restorer.restore(&restore).await?))
}

/// Uploads one part of a ledger that is too long for one restore.
///
/// `daybit import` does this by itself. To do it yourself:
///
/// 1. Make up a name of up to 64 characters for the `upload`.
/// 2. Send the events here, in parts of up to 8 MB. Parts may come in any order, and twice.
/// 3. Send `POST /v1/restore` that one user, with empty `events` and with
///    `"upload": {"id": NAME, "events": COUNT}`. If the parts overlap or leave a gap, it answers
///    400 and restores nothing.
///
/// No route shows the events before the last step. During that step, the user's writes get 503.
/// Parts that are not used are dropped after 24 hours.
#[utoipa::path(
    post,
    path = "/v1/restore/events",
    request_body = RestoreEvents,
    responses((status = 204, description = "The part is stored.")),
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
///
/// The pass removes old months and absent users from Redis, and applies the retention limit if
/// there is one. `daybit archive` calls this route until `next` is null.
#[utoipa::path(
    post,
    path = "/v1/archive",
    params(Cursor),
    responses(
        (
            status = 200,
            body = ArchiveReport,
            description = "The answer says what this page removed.",
        ),
    ),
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

/// Compares one page of users with their ledgers and their bitmaps.
///
/// `daybit verify` calls this route until `next` is null.
#[utoipa::path(
    get,
    path = "/v1/verify",
    params(Cursor),
    responses(
        (status = 200, body = VerifyReport, description = "The answer lists the differences."),
    ),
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

/// Compares one page of users, and repairs those who differ.
///
/// `daybit verify --repair` calls this route until `next` is null.
#[utoipa::path(
    post,
    path = "/v1/repair",
    params(Cursor),
    responses(
        (status = 200, body = RepairReport, description = "The answer says what was repaired."),
    ),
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
