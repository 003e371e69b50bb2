//! The settings page, with a guest's private link and erasure.

use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, http::StatusCode};
use daybit_app::pages::{self, SettingsPage};
use daybit_shared::DayStart;
use daybit_shared::wire::{Name, SettingsPatch};
use serde::Deserialize;

use super::{Sure, preferences::Choice, visitor::Visitor};
use crate::http::extract::{Form, Query};
use crate::http::{Problem, Result, WebRef, access::USER_COOKIE};
use crate::zones::Zones;

const PRIVATE_LINK_SECONDS: u32 = 86_400;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/settings", get(view).post(save))
        .route("/settings/link", post(link))
        .route("/settings/erase", post(erase))
}

enum Notice {
    Nothing,
    Saved,
    Link(String),
    Problem(Problem),
}

async fn show(visitor: Visitor, notice: Notice) -> Result<Response> {
    let user_view = visitor.view().await?;
    let mut page = SettingsPage {
        zones: Zones::choices().collect(),
        browser_zone: visitor.zone,
        is_guest: visitor.user.is_guest(),
        link: None,
        problem: None,
        was_saved: false,
    };
    let mut status = StatusCode::OK;
    match notice {
        Notice::Nothing => {}
        Notice::Saved => page.was_saved = true,
        Notice::Link(link) => page.link = Some(link),
        Notice::Problem(problem) => {
            status = problem.status;
            page.problem = Some(problem.document());
        }
    }
    let html = pages::settings(visitor.browser.frame(), &user_view.turn, page);
    Ok((status, visitor.browser.show(html)).into_response())
}

#[derive(Deserialize)]
struct ViewQuery {
    saved: Option<String>,
}

async fn view(visitor: Visitor, Query(query): Query<ViewQuery>) -> Result<Response> {
    let notice = match query.saved {
        Some(_) => Notice::Saved,
        None => Notice::Nothing,
    };
    show(visitor, notice).await
}

#[derive(Deserialize)]
struct Fields {
    name: Option<Name>,
    zone: Option<String>,
    day_start: Option<DayStart>,
    lang: Option<String>,
    theme: Option<String>,
    week_start: Option<String>,
}

async fn save(mut visitor: Visitor, Form(fields): Form<Fields>) -> Result<Response> {
    match apply(&mut visitor, fields).await {
        Ok(()) => Ok(visitor.browser.redirect("/settings?saved")),
        Err(problem) => show(visitor, Notice::Problem(problem)).await,
    }
}

async fn apply(visitor: &mut Visitor, fields: Result<Fields>) -> Result<()> {
    let fields = fields?;
    for (name, value) in [
        ("lang", fields.lang),
        ("theme", fields.theme),
        ("week_start", fields.week_start),
    ] {
        if let Some(value) = value
            && let Some(choice) = Choice::parse(name, &value)
        {
            choice.apply(&mut visitor.browser.preferences);
        }
    }
    visitor.browser.remember_preferences();

    visitor.may_write().await?;
    let patch = SettingsPatch {
        zone: fields.zone,
        day_start: fields.day_start,
        name: fields.name.map(Some),
        ..SettingsPatch::default()
    };
    let users = &visitor.web().app.users;
    users.change_settings(&visitor.user, &patch).await?;
    Ok(())
}

fn require_guest(visitor: &Visitor) -> Result<()> {
    if !visitor.user.is_guest() {
        return Err(Problem::forbidden(
            "this is for guests; other users belong to the host app",
        ));
    }
    Ok(())
}

async fn link(visitor: Visitor) -> Result<Response> {
    require_guest(&visitor)?;
    let web = visitor.web();
    let (token, _expiry) = web.tokens.users.mint(&visitor.user, PRIVATE_LINK_SECONDS);
    show(visitor, Notice::Link(web.url.login(&token))).await
}

async fn erase(mut visitor: Visitor, Form(sure): Form<Sure>) -> Result<Response> {
    require_guest(&visitor)?;
    sure?;
    visitor.web().app.eraser.erase(&visitor.user).await?;
    visitor.browser.remove_cookie(USER_COOKIE);
    Ok(visitor.browser.redirect("/"))
}
