//! The settings page, with a guest's private link and erasure.

use axum::Router;
use axum::http::Uri;
use axum::response::Response;
use axum::routing::{get, post};
use daybit_app::pages::{self, Cause, Field, Flash, FormData, FormName, Preferences, SettingsPage};
use daybit_shared::Refusal;
use daybit_shared::wire::{Name, SettingsPatch};
use serde::Deserialize;

use super::form::{self, bad_field};
use super::{preferences::Choice, visitor::Visitor};
use crate::groups::SeenBy;
use crate::http::access::user_tag;
use crate::http::extract::{Form, Query};
use crate::http::{Problem, Result, WebRef, access::USER_COOKIE};
use crate::support::error::Error;
use crate::users::UserView;

const PRIVATE_LINK_SECONDS: u32 = 86_400;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/settings", get(view).post(save))
        .route("/settings/export", get(export))
        .route("/settings/link", post(link))
        .route("/settings/erase", post(erase))
}

enum FormResult {
    Nothing,
    Saved,
    Link(String),
}

async fn show(visitor: Visitor, form_result: FormResult) -> Result<Response> {
    let user_view = visitor.view().await?;
    let tracks = tracks_with_preferences(&visitor).await?;
    let mut page = SettingsPage {
        zones: super::zone_choices(user_view.moment),
        has_own_zone: user_view.has_stored_zone(),
        browser_zone: visitor.zone,
        is_guest: visitor.user.is_guest(),
        can_sign_out: !visitor.is_named_by_proxy(),
        link: None,
        was_saved: false,
        tracks: tracks.iter().map(|view| view.engine()).collect(),
    };
    match form_result {
        FormResult::Nothing => {}
        FormResult::Saved => page.was_saved = true,
        FormResult::Link(link) => page.link = Some(link),
    }
    let html = pages::settings(
        visitor.browser.frame_for(&user_view),
        user_view.engine(),
        page,
    );
    Ok(visitor.browser.show(html))
}

async fn tracks_with_preferences(visitor: &Visitor) -> Result<Vec<UserView>> {
    if !visitor
        .browser
        .tracks()
        .iter()
        .any(|rules| rules.has_preferences())
    {
        return Ok(Vec::new());
    }
    let mut running = visitor.running_views().await?;
    running.retain(|view| view.engine().rules().has_preferences());
    Ok(running)
}

#[derive(Deserialize)]
struct ViewQuery {
    saved: Option<String>,
}

async fn view(visitor: Visitor, Query(query): Query<ViewQuery>) -> Result<Response> {
    let form_result = match query.saved {
        Some(_) => FormResult::Saved,
        None => FormResult::Nothing,
    };
    show(visitor, form_result).await
}

async fn save(mut visitor: Visitor, Form(typed): Form<FormData>) -> Result<Response> {
    let mut typed = typed?;
    let Err(problem) = apply(&mut visitor, &typed).await else {
        return Ok(visitor.browser.redirect_in_track("/settings?saved"));
    };
    // The offer of the device's zone is a form of its own. If its zone were put into the main form,
    // it would be refused again with every later save.
    if typed.original(Field::Zone).is_none() {
        typed.remove(Field::Zone.name());
    }
    visitor.browser.refuse(FormName::Settings, typed, &problem);
    Ok(visitor.browser.redirect_in_track("/settings"))
}

/// Applies every edit, or none.
async fn apply(visitor: &mut Visitor, typed: &FormData) -> Result<()> {
    let preferences = edited_preferences(visitor.browser.preferences, typed)?;
    let patch = edited_settings(typed)?;
    let moves_clock = patch.zone.is_some() || patch.day_start.is_some();
    if moves_clock || patch.name.is_some() || patch.remind_at.is_some() {
        visitor.may_write().await?;
        let users = &visitor.web().app.users;
        let changed = users
            .change_settings(&visitor.user, &patch, visitor.actor())
            .await;
        changed.map_err(|error| blame_field(error, &patch))?;
    }
    visitor.browser.preferences = preferences;
    visitor.browser.remember_preferences();
    Ok(())
}

fn edited_preferences(mut preferences: Preferences, typed: &FormData) -> Result<Preferences> {
    for field in [Field::Language, Field::Theme, Field::WeekStart] {
        if let Some(value) = typed.edited(field) {
            let choice = Choice::parse(field.name(), value);
            let choice = choice.ok_or_else(|| bad_field(field, Cause::NotAChoice))?;
            choice.apply(&mut preferences);
        }
    }
    Ok(preferences)
}

fn edited_settings(typed: &FormData) -> Result<SettingsPatch> {
    let mut patch = SettingsPatch::default();
    if let Some(name) = typed.edited(Field::Name) {
        patch.name = Some(checked_name(name)?);
    }
    if let Some(zone) = typed.edited(Field::Zone) {
        patch.zone = Some(zone.into());
    }
    if let Some(start) = typed.edited(Field::DayStart) {
        patch.day_start = Some(form::parse(Field::DayStart, start, Cause::NotADayStart)?);
    }
    patch.remind_at = form::edited_reminder(typed)?;
    Ok(patch)
}

/// Validates a typed name. A blank one gives `None`, which removes the name.
fn checked_name(typed: &str) -> Result<Option<Name>> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    form::name(Field::Name, typed).map(Some)
}

/// Attaches an error to its form field. The zone and the day start share one limit on changes, so
/// the patch shows which of them hit it.
fn blame_field(error: Error, patch: &SettingsPatch) -> Problem {
    match error {
        Error::Refused(Refusal::TooManyChanges { .. }) if patch.zone.is_none() => {
            Problem::from(error)
                .because(Cause::TooManyDayStarts)
                .in_field(Field::DayStart)
        }
        Error::Refused(Refusal::TooManyChanges { .. }) | Error::UnknownZone(_) => {
            Problem::from(error).in_field(Field::Zone)
        }
        _ => error.into(),
    }
}

/// Unlike the API's route, it answers a failure with a page, so that the user learns of it.
async fn export(visitor: Visitor, uri: Uri) -> Result<Response> {
    user_tag::require_in_query(&uri, &visitor.user)?;
    super::download_user(visitor.web(), &visitor.user, SeenBy::Member, "daybit.json").await
}

fn require_guest(visitor: &Visitor) -> Result<()> {
    if !visitor.user.is_guest() {
        let detail = "this is for guests; other users belong to the host app";
        return Err(Problem::forbidden(detail).because(Cause::GuestsOnly));
    }
    Ok(())
}

async fn link(visitor: Visitor) -> Result<Response> {
    require_guest(&visitor)?;
    let web = visitor.web();
    let (token, _expiry) = web.tokens.users.mint(&visitor.user, PRIVATE_LINK_SECONDS);
    show(visitor, FormResult::Link(web.url.login(&token))).await
}

async fn erase(mut visitor: Visitor, Form(typed): Form<FormData>) -> Result<Response> {
    require_guest(&visitor)?;
    form::require_tick(&typed?)?;
    let eraser = &visitor.web().app.eraser;
    eraser.erase(&visitor.user, visitor.actor()).await?;
    visitor.browser.remove_cookie(USER_COOKIE);
    visitor.browser.announce(Flash::OwnDataErased);
    Ok(visitor.browser.redirect("/"))
}
