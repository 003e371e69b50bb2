//! The HTML pages and their forms. These handlers load the data, and `daybit_app` renders it.

mod activities;
mod browser;
mod calendar;
pub(super) mod console;
mod dialogs;
mod draws;
mod events;
mod fingerprint;
mod flash;
mod form;
mod groups;
mod history;
mod leaderboard;
mod login;
mod pauses;
mod pending_invite;
pub(super) mod preferences;
pub(super) mod refusal;
mod settings;
mod visitor;
mod wallet;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::{Html, IntoResponse, Response};
use daybit_app::pages::{self, Frame, Preferences, ZoneChoice};
use daybit_shared::TrackId;
use daybit_shared::wire::UserId;

use super::Result;
use super::streamed::StreamedJson;
use super::{Problem, WebRef};
use crate::groups::SeenBy;
use crate::rules::Rulebook;
use crate::zones::{Moment, Zones};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .merge(calendar::routes())
        .merge(pauses::routes())
        .merge(activities::routes())
        .merge(dialogs::routes())
        .merge(history::routes())
        .merge(leaderboard::routes())
        .merge(groups::routes())
        .merge(wallet::routes())
        .merge(draws::routes())
        .merge(settings::routes())
        .merge(login::routes())
        .merge(refusal::routes())
        .merge(console::routes())
}

/// The content security policy, which lets only `framers` and the site itself frame a page.
pub(super) fn policy(framers: &[String]) -> String {
    let mut policy = String::from(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
         img-src 'self' data:; connect-src 'self'; manifest-src 'self'; form-action 'self'; \
         base-uri 'none'; frame-ancestors 'self'",
    );
    for origin in framers {
        policy.push(' ');
        policy.push_str(origin);
    }
    policy
}

fn page(web: WebRef, html: String) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, web.page_policy.clone()),
        // A login link has a token in it.
        (
            header::REFERRER_POLICY,
            HeaderValue::from_static("same-origin"),
        ),
    ];
    (headers, Html(html)).into_response()
}

pub(super) fn problem_page(web: WebRef, preferences: Preferences, problem: &Problem) -> Response {
    let book = web.app.context.book();
    let frame = bare_frame(web, &book, preferences);
    page(web, pages::problem(frame, &problem.page_error()))
}

/// Builds the frame of a page that has no access to its request.
fn bare_frame(web: WebRef, book: &Rulebook, preferences: Preferences) -> Frame<'_> {
    Frame {
        site: &web.site,
        catalog: &book.catalog,
        tracks: &[],
        track: TrackId::DEFAULT,
        has_groups: false,
        preferences,
        here: "?",
        viewer: None,
        flash: None,
        permissions: None,
    }
}

fn zone_choices(moment: Moment) -> Vec<ZoneChoice> {
    let choice = |id| ZoneChoice {
        id,
        offset: moment.zones.offset(id, moment.now.into()),
    };
    Zones::choices().map(choice).collect()
}

/// Sends all that is stored about the user, as a file to save.
async fn download_user(
    web: WebRef,
    user: &UserId,
    seen_by: SeenBy,
    file_name: &str,
) -> Result<Response> {
    let exporter = &web.app.exporter;
    let json = StreamedJson(exporter.user_json(exporter.user(user, seen_by).await?));
    let disposition = format!("attachment; filename=\"{file_name}\"");
    Ok(([(header::CONTENT_DISPOSITION, disposition)], json).into_response())
}
