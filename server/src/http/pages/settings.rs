use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, http::StatusCode};
use daybit_app::pages::{self, SettingsPage};
use daybit_shared::DayStart;
use daybit_shared::wire::{Name, SettingsPatch};
use serde::Deserialize;

use super::{Sure, preferences::choose, visitor::Visitor};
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
    let (user_view, is_guest, browser_zone) =
        (visitor.view().await?, visitor.user.is_guest(), visitor.zone);
    let mut page = SettingsPage {
        zones: Zones::choices().collect(),
        browser_zone,
        is_guest,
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
            (status, page.problem) = (problem.status, Some(problem.document()))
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
    show(
        visitor,
        if query.saved.is_some() {
            Notice::Saved
        } else {
            Notice::Nothing
        },
    )
    .await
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

async fn apply(
    Visitor {
        browser,
        user,
        address,
        ..
    }: &mut Visitor,
    fields: Result<Fields>,
) -> Result<()> {
    let Fields {
        name,
        zone,
        day_start,
        lang,
        theme,
        week_start,
    } = fields?;
    for (name, value) in [("lang", lang), ("theme", theme), ("week_start", week_start)] {
        choose(&mut browser.preferences, name, &value.unwrap_or_default());
    }
    browser.remember_preferences();
    browser.web.admit_write(user, *address).await?;
    browser
        .web
        .app
        .users
        .change_settings(
            user,
            &SettingsPatch {
                zone,
                day_start,
                name: name.map(Some),
            },
        )
        .await?;
    Ok(())
}

fn require_guest(visitor: &Visitor) -> Result<()> {
    visitor
        .user
        .is_guest()
        .then_some(())
        .ok_or_else(|| Problem::forbidden("this is for guests; other users belong to the host app"))
}

async fn link(visitor: Visitor) -> Result<Response> {
    require_guest(&visitor)?;
    let web = visitor.browser.web;
    let (token, _) = web.tokens.users.mint(&visitor.user, PRIVATE_LINK_SECONDS);
    show(visitor, Notice::Link(web.url.login(&token))).await
}

async fn erase(mut visitor: Visitor, Form(sure): Form<Sure>) -> Result<Response> {
    require_guest(&visitor).and(sure)?;
    visitor.browser.web.app.eraser.erase(&visitor.user).await?;
    visitor.browser.set_cookie(USER_COOKIE, "", 0);
    Ok(visitor.browser.redirect("/"))
}
