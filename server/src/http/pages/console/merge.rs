//! Merges one user into another, once the operator has seen both.

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::console::{self, MergePage, MergeSide};
use daybit_app::pages::{Cause, Field, Flash, FormData, FormName};
use daybit_shared::wire::UserId;
use serde::Deserialize;

use super::user::{id_query, id_query_with, user_path};
use super::{session::Console, show};
use crate::http::extract::{Form, Query};
use crate::http::pages::browser::Browser;
use crate::http::pages::form::{self, bad_field};
use crate::http::{Problem, Result, WebRef};
use crate::support::actor::Actor;
use crate::users::{Audience, Users};

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/admin/user/merge", get(open).post(submit))
}

#[derive(Deserialize)]
struct Pair {
    /// The user who is kept.
    id: UserId,
    /// The id of the user who is erased, as it was typed.
    #[serde(default)]
    from: String,
}

async fn open(Console { browser, .. }: Console, Query(pair): Query<Pair>) -> Result<Response> {
    let users = &browser.web.app.users;
    let from = match user_to_erase(users, &pair).await {
        Ok(from) => from,
        Err(problem) => return Ok(back_to_the_form(browser, &pair, &problem)),
    };
    let page = MergePage {
        kept: side(users, &pair.id).await?,
        erased: side(users, &from).await?,
        query: id_query_with(&pair.id, "from", &from),
        swapped_query: (!from.is_guest()).then(|| id_query_with(&from, "from", &pair.id)),
    };
    let html = console::merge(browser.frame(), &page);
    Ok(show(browser, html))
}

async fn submit(
    Console { mut browser, key }: Console,
    Query(pair): Query<Pair>,
    Form(typed): Form<FormData>,
) -> Response {
    match merge(browser.web, &pair, typed, key.actor()).await {
        Ok(flash) => {
            browser.announce(flash);
            browser.redirect(&user_path(&pair.id))
        }
        Err(problem) => back_to_the_form(browser, &pair, &problem),
    }
}

async fn merge(web: WebRef, pair: &Pair, typed: Result<FormData>, actor: Actor) -> Result<Flash> {
    form::require_tick(&typed?)?;
    let from = user_to_erase(&web.app.users, pair).await?;
    let merged = web.app.eraser.merge(&pair.id, &from, actor).await?;
    Ok(Flash::Merged {
        from,
        days: merged.days,
    })
}

/// Both users have to be stored. Otherwise a mistyped id would merge nobody and seem to have worked,
/// or would bring back a user who has been erased.
async fn user_to_erase(users: &Users, pair: &Pair) -> Result<UserId> {
    if !users.view(&pair.id).await?.is_stored() {
        return Err(Problem::not_found().because(Cause::UserGone));
    }
    if pair.id.is_guest() {
        return Err(Problem::invalid("the user is a guest").because(Cause::MergeIntoGuest));
    }
    let from: UserId = pair
        .from
        .parse()
        .map_err(|_| bad_field(Field::OtherUser, Cause::UnknownUser))?;
    if from == pair.id {
        return Err(bad_field(Field::OtherUser, Cause::SameUser));
    }
    if !users.view(&from).await?.is_stored() {
        return Err(bad_field(Field::OtherUser, Cause::UnknownUser));
    }
    Ok(from)
}

async fn side(users: &Users, user: &UserId) -> Result<MergeSide> {
    let mut tracks = Vec::new();
    for view in users.joined_views(user, None).await? {
        tracks.push(users.state(&view, None, Audience::Program).await?);
    }
    let view = users.view(user).await?;
    Ok(MergeSide {
        state: users.state(&view, None, Audience::Program).await?,
        tracks,
        query: id_query(user),
    })
}

fn back_to_the_form(mut browser: Browser, pair: &Pair, problem: &Problem) -> Response {
    let page_error = problem.page_error();
    if page_error.field.is_some() {
        let mut typed = FormData::default();
        typed.set(Field::OtherUser.name(), &pair.from);
        browser.refuse(FormName::Merge, typed, problem);
    } else {
        browser.announce(Flash::Failed(page_error));
    }
    browser.redirect(&user_path(&pair.id))
}
