//! The forms that change one user. Each leads back to the user's page, which shows the result.

use axum::Router;
use axum::response::Response;
use axum::routing::{MethodRouter, post};
use daybit_app::pages::{Cause, Field, Flash, FormData, FormName, Tool};
use daybit_shared::wire::{Reason, SettingsPatch, UserId};

use super::adjustment::adjust;
use super::correction::correct;
use super::groups;
use super::session::Console;
use super::user::{Lookup, Viewing, user_path};
use crate::http::extract::{Form, Query};
use crate::http::pages::form::{self, bad_field};
use crate::http::{Problem, Result, WebRef};
use crate::support::actor::Actor;
use crate::support::visible_text::is_visible;
use crate::users::Users;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/user/correct", handler_of(Tool::Correct))
        .route("/admin/user/adjust", handler_of(Tool::Adjust))
        .route("/admin/user/move", handler_of(Tool::Zone))
        .route("/admin/user/boards", handler_of(Tool::Boards))
        .route("/admin/user/join", handler_of(Tool::Join))
        .route("/admin/user/leave", handler_of(Tool::Leave))
        .route("/admin/user/erase", handler_of(Tool::Erase))
}

fn handler_of(tool: Tool) -> MethodRouter<WebRef> {
    post(move |console, lookup, viewing, form| submit(tool, console, lookup, viewing, form))
}

async fn submit(
    tool: Tool,
    Console { mut browser, key }: Console,
    Query(Lookup { id }): Query<Lookup>,
    Query(viewing): Query<Viewing>,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let web = browser.web;
    let users = &web.app.users;
    let typed = typed?;
    // A write would bring back a user who has been erased since the page was opened.
    if !viewing.is_of_new_user()
        && !matches!(tool, Tool::Erase)
        && !users.view(&id).await?.is_stored()
    {
        let problem = Problem::not_found().because(Cause::UserGone);
        browser.announce(Flash::Failed(problem.page_error()));
        return Ok(browser.redirect(&user_path(&id)));
    }

    let actor = key.actor();
    let result = match tool {
        Tool::Correct => correct(users, &id, &browser.rules, &typed, actor).await,
        Tool::Adjust => adjust(&browser, &id, &typed, actor).await,
        Tool::Zone => move_zone(users, &id, &typed, actor).await,
        Tool::Boards => set_hidden(users, &id, &typed, actor).await,
        Tool::Join => groups::join(web, &id, &typed).await,
        Tool::Leave => groups::leave(web, &id, &typed).await,
        Tool::Erase => erase(web, &id, &typed, actor).await,
    };

    let mut path = user_path(&id);
    path.extend(viewing.month.map(|month| format!("&month={month}")));
    match result {
        Ok(flash) => browser.announce(flash),
        Err(problem) => {
            browser.refuse(FormName::Tool(tool), typed, &problem);
            if viewing.is_of_new_user() {
                path.push_str("&new");
            }
        }
    }
    Ok(browser.redirect_in_track(&path))
}

async fn move_zone(users: &Users, user: &UserId, typed: &FormData, actor: Actor) -> Result<Flash> {
    let patch = SettingsPatch {
        zone: Some(required(typed, Field::Zone)?.into()),
        force: Some(true),
        ..SettingsPatch::default()
    };
    users.change_settings(user, &patch, actor).await?;
    Ok(Flash::ZoneMoved)
}

async fn set_hidden(users: &Users, user: &UserId, typed: &FormData, actor: Actor) -> Result<Flash> {
    let Some(Ok(is_hidden)) = typed.named("hidden").map(str::parse) else {
        return Err(Problem::invalid("`hidden` must be true or false").because(Cause::NotAChoice));
    };
    let patch = SettingsPatch {
        hidden_from_boards: Some(is_hidden),
        ..SettingsPatch::default()
    };
    users.change_settings(user, &patch, actor).await?;
    Ok(if is_hidden {
        Flash::HiddenFromBoards
    } else {
        Flash::BackOnBoards
    })
}

async fn erase(web: WebRef, user: &UserId, typed: &FormData, actor: Actor) -> Result<Flash> {
    form::require_tick(typed)?;
    web.app.eraser.erase(user, actor).await?;
    Ok(Flash::UserErased)
}

pub(super) fn required(typed: &FormData, field: Field) -> Result<&str> {
    let value = typed.get(field).filter(|value| is_visible(value));
    value
        .map(str::trim)
        .ok_or_else(|| bad_field(field, Cause::Missing))
}

pub(super) fn reason(typed: &FormData) -> Result<Reason> {
    form::text(Field::Reason, required(typed, Field::Reason)?)
}
