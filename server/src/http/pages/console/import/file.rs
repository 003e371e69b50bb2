//! The steps from an uploaded file to its import.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use daybit_app::console::{self, ImportFilePage, ImportStage};
use daybit_app::pages::{Cause, Flash, FormData};
use daybit_import::{Flag, Question};
use daybit_shared::wire::ImportId;
use serde::Deserialize;

use super::stage::{self, Reply, problem_of};
use super::{PATH, not_found, query, redirect_to_start};
use crate::http::extract::{Form, Query};
use crate::http::pages::browser::Browser;
use crate::http::pages::console::{session::Console, show, uninterrupted};
use crate::http::{Problem, Result, WebRef};
use crate::imports::Upload;
use crate::users::Mode;

/// A form that was sent from an upload's page.
pub(super) struct Step {
    console: Console,
    /// With only the answers that the form's page had.
    upload: Upload,
    form: FormData,
}

#[derive(Deserialize)]
struct UploadQuery {
    id: ImportId,
}

impl FromRequest<WebRef> for Step {
    type Rejection = Response;

    async fn from_request(request: Request, web: &WebRef) -> std::result::Result<Self, Response> {
        let (mut parts, body) = request.into_parts();
        let console = Console::from_request_parts(&mut parts, web).await?;
        let loading = async {
            let Query(UploadQuery { id }) = Query::from_request_parts(&mut parts, web).await?;
            let Form(form) = Form::from_request(Request::from_parts(parts, body), web).await?;
            let upload = web.app.uploads.load(&id).await?;
            Ok::<_, Problem>((id, form?, upload))
        };
        let (id, form, upload): (_, FormData, _) = loading.await.map_err(Problem::into_response)?;
        let Some(mut upload) = upload else {
            return Err(gone(console.browser, &id));
        };
        let step = form.named("step").and_then(|step| step.parse().ok());
        upload.choices.answers.truncate(step.unwrap_or(usize::MAX));
        // Another tab may have changed them, and what was not previewed must not be imported.
        if form.named("answers") != Some(&Flag::join(&upload.choices.answers.concat())) {
            return Err(show_again(console.browser, &id));
        }
        Ok(Self {
            console,
            upload,
            form,
        })
    }
}

fn gone(browser: Browser, id: &ImportId) -> Response {
    redirect_to_start(browser, id, not_found(Cause::UploadGone))
}

pub(super) fn show_again(browser: Browser, id: &ImportId) -> Response {
    browser.redirect(&format!("{PATH}{}", query("id", id)))
}

fn show_stage(browser: Browser, upload: Upload, stage: ImportStage) -> Response {
    let choices = upload.choices;
    let page = ImportFilePage {
        query: query("id", &upload.id),
        file_name: choices.file_name,
        track: choices.track,
        answers: choices
            .answers
            .iter()
            .map(|flags| Flag::join(flags))
            .collect(),
        stage,
    };
    let html = console::import_file(browser.frame(), &page);
    show(browser, html)
}

pub(super) async fn open(Console { browser, key }: Console, id: &ImportId) -> Result<Response> {
    let Some(upload) = browser.web.app.uploads.load(id).await? else {
        return Ok(gone(browser, id));
    };
    let stage = stage::current(&browser, &upload, key.actor()).await?;
    Ok(show_stage(browser, upload, stage))
}

pub(super) async fn answer(step: Step) -> Result<Response> {
    let Step {
        console: Console { browser, .. },
        mut upload,
        form,
    } = step;
    let app = &browser.web.app;
    // If there is no question any more, the next page shows what there is instead.
    let error = app.importer.read(&upload).await.err();
    if let Some(question) = error
        .as_ref()
        .and_then(anyhow::Error::downcast_ref::<Question>)
    {
        let reply = Reply::in_form(&form, question);
        match reply.flags(question) {
            Ok(flags) => upload.choices.answers.push(flags),
            Err(fault) => {
                let stage = stage::asking(&browser, question, &reply, Some(&fault));
                let page = show_stage(browser, upload, stage);
                return Ok((StatusCode::BAD_REQUEST, page).into_response());
            }
        }
        app.uploads
            .store_choices(&upload.id, &upload.choices)
            .await?;
    }
    Ok(show_again(browser, &upload.id))
}

pub(super) async fn go_back(
    Step {
        console,
        mut upload,
        ..
    }: Step,
) -> Result<Response> {
    upload.choices.answers.pop();
    let uploads = &console.browser.web.app.uploads;
    uploads.store_choices(&upload.id, &upload.choices).await?;
    Ok(show_again(console.browser, &upload.id))
}

pub(super) async fn discard(
    Step {
        console, upload, ..
    }: Step,
) -> Result<Response> {
    let browser = console.browser;
    browser.web.app.uploads.delete(&upload.id).await?;
    Ok(browser.redirect(PATH))
}

pub(super) async fn confirm(
    Step {
        console, upload, ..
    }: Step,
) -> Result<Response> {
    let Console { browser, key } = console;
    let app = &browser.web.app;
    let importer = &app.importer;
    let id = upload.id.clone();
    // A new goal for the track can raise a new question, which the next page shows.
    let Ok(read) = importer.read(&upload).await else {
        return Ok(show_again(browser, &id));
    };
    let importing = async move {
        let sent = importer.send(&upload, read, Mode::Store, key.actor()).await;
        let totals = sent.map_err(problem_of)?;
        app.uploads.delete(&upload.id).await?;
        Ok::<_, Problem>(totals)
    };
    let totals = uninterrupted(importing).await?;
    let flash = Flash::Imported {
        added: totals.added,
        existing: totals.existing,
        rejected: totals.rejected,
    };
    Ok(redirect_to_start(browser, &id, flash))
}
