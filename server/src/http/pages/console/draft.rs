//! The forms that are previewed before they are saved. Each POST stores what was typed as a draft,
//! and redirects to the page that shows it.

use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use daybit_app::pages::{Cause, Flash, FormData};
use daybit_shared::wire::Text;
use serde::Deserialize;

use super::session::{self, Console};
use crate::http::extract::Form;
use crate::http::pages::browser::Browser;
use crate::http::{Problem, Result, WebRef};

/// The query parameters that name a draft.
#[derive(Deserialize)]
pub(super) struct DraftQuery {
    draft: Option<Text<32>>,
    preview: Option<String>,
}

pub(super) struct FormDraft {
    pub(super) form: FormData,
    pub(super) wants_preview: bool,
}

impl DraftQuery {
    /// If the draft has expired, the page is made to say so.
    pub(super) async fn load(&self, browser: &mut Browser) -> Result<Option<FormDraft>> {
        let Some(id) = &self.draft else {
            return Ok(None);
        };
        let stored = browser.web.app.drafts.load(id).await?;
        let Some(Ok(form)) = stored.map(|json| serde_json::from_str(&json)) else {
            let problem = Problem::not_found().because(Cause::DraftGone);
            browser.show_now(Flash::Failed(problem.page_error()));
            return Ok(None);
        };
        Ok(Some(FormDraft {
            form,
            wants_preview: self.preview.is_some(),
        }))
    }
}

impl FormDraft {
    /// A form that was sent only to switch the language stays at the stage that it was at.
    pub(super) fn of(mut form: FormData, browser: &mut Browser) -> Self {
        let was_previewed = form.remove("was_previewed").is_some();
        let wants_preview = !browser.switch_language(&mut form) || was_previewed;
        Self {
            form,
            wants_preview,
        }
    }

    /// Stores the draft, and returns the path that shows it. `page` may have a query.
    pub(super) async fn keep(&self, web: WebRef, page: &str) -> Result<String> {
        let json = serde_json::to_string(&self.form).expect("a form is plain data");
        let id = web.app.drafts.keep(&json).await?;
        let separator = if page.contains('?') { '&' } else { '?' };
        let preview = if self.wants_preview { "&preview" } else { "" };
        Ok(format!("{page}{separator}draft={id}{preview}"))
    }
}

/// A form from a browser that is signed in. If its session has ended, the sign-in page carries the
/// form along, since nothing is stored for someone who has no key.
pub(super) struct ConsoleForm(pub(super) Console, pub(super) FormData);

impl FromRequest<WebRef> for ConsoleForm {
    type Rejection = Response;

    async fn from_request(request: Request, web: &WebRef) -> std::result::Result<Self, Response> {
        let (mut parts, body) = request.into_parts();
        let console = Console::signed_in(web, &mut parts)
            .await
            .map_err(Problem::into_response)?;
        let form = Form::from_request(Request::from_parts(parts.clone(), body), web).await;
        let form = form
            .and_then(|Form(form)| form)
            .map_err(Problem::into_response)?;
        match console {
            Some(console) => Ok(Self(console, form)),
            None => Err(session::ask_for_key_to_go_on(web, &parts, form)),
        }
    }
}
