//! The pages that the calendar opens in a dialog: a repair, an undo, and the preferences for a track.

mod preferences;
mod repair;
mod undo;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::{Router, response::Response, routing::get};
use daybit_app::Reveal;
use daybit_app::pages::{self, Flash, FormData, FormName, RefusedForm};
use daybit_shared::{Amounts, Catalog, EventDetails};

use super::visitor::Visitor;
use crate::http::access::user_tag;
use crate::http::{Problem, Result, WebRef};
use crate::users::UserView;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route(
            "/preferences",
            get(preferences::show).post(preferences::submit),
        )
        .route("/repair", get(repair::show).post(repair::submit))
        .route("/undo", get(undo::show).post(undo::submit))
}

struct DialogRequest {
    visitor: Visitor,
    /// The page's own path, within the site.
    path: String,
    /// `public/dialogs.js` sent it. The answer is then no redirect, because an embedded calendar has
    /// no cookie to carry a flash message across one.
    is_from_script: bool,
}

impl FromRequestParts<WebRef> for DialogRequest {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let visitor = Visitor::from_request_parts(parts, web).await?;
        // One user's calendar must not open a form that acts for another.
        user_tag::require_in_query(&parts.uri, &visitor.user)?;
        Ok(Self {
            visitor,
            path: parts.uri.path().into(),
            is_from_script: parts.headers.contains_key("daybit-dialog"),
        })
    }
}

impl DialogRequest {
    /// Leads to the calendar with what the form did, or back to the form with why it was refused.
    async fn answer(
        mut self,
        result: Result<Flash>,
        typed: FormData,
        show: impl AsyncFnOnce(Self) -> Result<Response>,
    ) -> Result<Response> {
        let flash = match result {
            Ok(flash) => flash,
            // It is not known what came of it, and sending the same form again finds out.
            Err(problem) if problem.status.is_server_error() => return Err(problem),
            Err(problem) => Flash::Refused(RefusedForm {
                form: FormName::Dialog,
                typed,
                page_error: problem.page_error(),
            }),
        };
        let is_refused = matches!(flash, Flash::Refused(_));
        if !self.is_from_script {
            self.visitor.browser.announce(flash);
            let path = if is_refused { &self.path } else { "/" };
            return Ok(self.visitor.browser.redirect_in_track(path));
        }
        self.visitor.browser.show_now(flash);
        if is_refused {
            return show(self).await;
        }
        let view = self.visitor.view().await?;
        let html = pages::news(self.visitor.browser.frame_for(&view));
        Ok(self.visitor.browser.show(html))
    }
}

struct Prizes {
    earned: Amounts,
    reveal: Reveal,
}

/// Returns the prizes of the write that `view` has just come from. Returns `None` if that checked
/// and repaired no day, as a repeat does not.
fn prizes_of_write(view: &UserView, catalog: &Catalog) -> Option<Prizes> {
    let all = view.engine().changes().iter().map(|change| &change.details);
    let mut own = all.filter(|details| !details.is_from_settling());
    let earnings = own.find_map(EventDetails::earnings)?;
    let mut earned = Amounts::default();
    for part in &earnings.parts {
        earned.add(&part.amounts());
    }
    let has_codes = earned.items.iter().any(|(item, _)| catalog.has_codes(item));
    Some(Prizes {
        earned,
        reveal: Reveal::of_earnings(earnings, has_codes),
    })
}
