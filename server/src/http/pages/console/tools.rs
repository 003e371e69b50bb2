//! The forms that change one user. Each leads back to the user's page, which shows the result.

use std::sync::Arc;

use axum::Router;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use daybit_app::console::{self, Tool};
use daybit_app::pages::{Cause, Field, Flash, FormData, RefusedForm};
use daybit_shared::wire::{DayCorrection, Reason, SettingsPatch, UserId};
use daybit_shared::{Correction, Rules};

use super::adjustment::{adjust, repeat_key};
use super::user::{Lookup, Viewing, id_query, user_page};
use super::{session::Console, show};
use crate::http::extract::{Form, Query};
use crate::http::pages::events::Paging;
use crate::http::pages::form::{self, bad_field};
use crate::http::{Problem, Result, WebRef};
use crate::support::actor::Actor;
use crate::support::error::Error;
use crate::support::visible_text::is_visible;
use crate::users::Users;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/user/correct", handler_of(Tool::Correct))
        .route("/admin/user/adjust", handler_of(Tool::Adjust))
        .route("/admin/user/move", handler_of(Tool::Zone))
        .route("/admin/user/boards", handler_of(Tool::Boards))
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
    let actor = key.actor();
    let result = match tool {
        Tool::Correct => correct(users, &id, &browser.rules, &typed, actor).await,
        Tool::Adjust => adjust(users, &id, &browser.rules, &typed, actor).await,
        Tool::Zone => move_zone(users, &id, &typed, actor).await,
        Tool::Boards => set_hidden(users, &id, &typed, actor).await,
        Tool::Erase => erase(web, &id, &typed, actor).await,
    };
    match result {
        Ok(flash) => {
            browser.announce(flash);
            let month = viewing.month.map(|month| format!("&month={month}"));
            let path = format!("/admin/user{}{}", id_query(&id), month.unwrap_or_default());
            Ok(browser.redirect_in_track(&path))
        }
        Err(problem) => {
            let view = users.view_in(&id, &browser.rules, None).await?;
            let mut page = user_page(web, key, &view, &viewing, &Paging::default()).await?;
            page.repeat_key = repeat_key(&typed, browser.rules.track);
            let page_error = problem.page_error();
            page.refused = Some((tool, RefusedForm { typed, page_error }));
            let html = console::user(browser.frame(), page);
            Ok((problem.status, show(browser, html)).into_response())
        }
    }
}

async fn correct(
    users: &Users,
    user: &UserId,
    rules: &Arc<Rules>,
    typed: &FormData,
    actor: Actor,
) -> Result<Flash> {
    let day = form::parse(Field::Day, required(typed, Field::Day)?, Cause::NotADay)?;
    let status = match required(typed, Field::Status)? {
        "checked" => Correction::Checked,
        "frozen" => Correction::Frozen,
        "missed" => Correction::Missed,
        _ => return Err(bad_field(Field::Status, Cause::NotAChoice)),
    };
    let reason = reason(typed)?;
    match users
        .correct(
            user,
            rules,
            day,
            &DayCorrection {
                status,
                reason,
                pay: None,
            },
            actor,
        )
        .await
    {
        Ok(_) => Ok(Flash::Corrected { day, to: status }),
        Err(error @ Error::Refused(_)) => Err(Problem::from(error).in_field(Field::Day)),
        Err(error) => Err(error.into()),
    }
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

fn required(typed: &FormData, field: Field) -> Result<&str> {
    let value = typed.get(field).filter(|value| is_visible(value));
    value
        .map(str::trim)
        .ok_or_else(|| bad_field(field, Cause::Missing))
}

pub(super) fn reason(typed: &FormData) -> Result<Reason> {
    form::text(Field::Reason, required(typed, Field::Reason)?)
}
