//! Makes a user for a person who has no account in any app, and leads on to their sign-in link.

use std::{fmt::Write, slice};

use axum::Router;
use axum::response::Response;
use axum::routing::{get, post};
use daybit_app::console::{self, InvitationPage};
use daybit_app::pages::{Field, FormData, FormName};
use daybit_shared::wire::{Name, SettingsPatch, UserId};
use ring::digest::{SHA256, digest};

use super::groups;
use super::sign_in_link::{Destination, link_path};
use super::tools::required;
use super::{session::Console, show};
use crate::config::Scope;
use crate::http::extract::{Form, Query};
use crate::http::pages::form;
use crate::http::{Result, WebRef, tokens::ApiKey};
use crate::support::visible_text::is_visible;

const ID_PREFIX: &str = "invited-";
const ID_BYTES: usize = 10;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/invite", get(open))
        .route("/admin/invite/send", post(submit))
}

async fn open(
    Console { browser, .. }: Console,
    Query(Destination { group }): Query<Destination>,
) -> Result<Response> {
    let page = InvitationPage {
        key: form::fresh_key("invitation"),
        group,
        suggestions: groups::suggestions(&browser).await?,
    };
    let html = console::invitation(browser.frame(), page);
    Ok(show(browser, html))
}

async fn submit(
    Console { mut browser, key }: Console,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let typed = typed?;
    match invite(browser.web, key, &typed).await {
        Ok(path) => Ok(browser.redirect(&path)),
        // The user may have been made, and sending the same form again finds out.
        Err(problem) if problem.status.is_server_error() => Err(problem),
        Err(problem) => {
            browser.refuse(FormName::Invitation, typed, &problem);
            Ok(browser.redirect("/admin/invite"))
        }
    }
}

/// Returns the path of the page with the person's link.
async fn invite(web: WebRef, key: &'static ApiKey, typed: &FormData) -> Result<String> {
    let name: Name = form::text(Field::Name, required(typed, Field::Name)?)?;
    let form_key: String = form::hidden(typed, "key")?;
    let user = id_for(&form_key, &name);
    let mut group = None;
    if typed.get(Field::GroupId).is_some_and(is_visible) {
        key.require_any(&[Scope::Adjust])?;
        group = Some(groups::group_to_join(web, typed).await?);
    }

    let users = &web.app.users;
    if !users.view(&user).await?.is_stored() {
        let patch = SettingsPatch {
            name: Some(Some(name)),
            ..SettingsPatch::default()
        };
        users.change_settings(&user, &patch, key.actor()).await?;
    }
    if let Some(group) = &group {
        web.app.groups.add(group, slice::from_ref(&user)).await?;
    }
    Ok(link_path(&user, group.as_ref()))
}

/// The id is as random as the form's key. A form that is sent twice makes one user. One that the
/// browser's Back button has brought back for another name makes another.
fn id_for(form_key: &str, name: &Name) -> UserId {
    let digest = digest(&SHA256, [form_key, name].join("\n").as_bytes());
    let mut id = String::from(ID_PREFIX);
    for byte in &digest.as_ref()[..ID_BYTES] {
        write!(id, "{byte:02x}").expect("a string takes any text");
    }
    id.parse().expect("it is short and plain")
}
