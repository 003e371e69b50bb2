//! The HTTP server. Only this module knows Axum.
//!
//! `listener` accepts connections, and the middleware in `observe` wraps every request. The
//! handlers are in `api` for JSON and in `pages` for HTML. They all share one [`Web`], and fail
//! with a [`Problem`].

mod access;
mod api;
mod assets;
mod extract;
mod headers;
mod idle;
mod json;
mod limits;
mod listener;
mod manifest;
mod observe;
mod pages;
mod presentation;
mod problem;
mod public_url;
mod streamed;
mod tokens;
mod unread_body;

use std::sync::Arc;

use axum::http::{HeaderValue, StatusCode};
use axum::{Router, middleware};
use daybit_app::pages::Site;

pub(crate) use api::{openapi_document, reference_markdown};
pub(crate) use assets::has_bundle;
pub(crate) use listener::serve;
pub(crate) use public_url::PublicUrl;
pub(crate) use tokens::Tokens;

use self::{limits::Limits, problem::Problem};
use crate::app::App;

/// The state that all handlers share. It lives as long as the process, so they hold it by
/// reference.
pub(crate) struct Web {
    app: Arc<App>,
    url: PublicUrl,
    tokens: Tokens,
    limits: Limits,
    site: Site,
    page_policy: HeaderValue,
}

type WebRef = &'static Web;
type Result<T> = std::result::Result<T, Problem>;

impl Web {
    pub(crate) async fn new(
        app: Arc<App>,
        url: PublicUrl,
        tokens: Tokens,
    ) -> anyhow::Result<WebRef> {
        let config = &app.config;
        let site = Site {
            name: config.site_name.to_string(),
            base: url.base().into(),
            assets: assets::urls(url.base()),
            has_test_clock: app.clock.is_test(),
            has_generated_data: config.generated_data,
            has_leaderboard: config.leaderboard,
            has_user_groups: config.user_groups,
            has_guests: app.has_guests().await?,
            sign_in_url: config.sign_in_url.as_ref().map(ToString::to_string),
        };
        let limits = Limits::new(&config.limits);
        let page_policy = pages::policy(&config.embed_origins).try_into()?;
        Ok(Box::leak(Box::new(Self {
            app,
            url,
            tokens,
            limits,
            site,
            page_policy,
        })))
    }
}

async fn wrong_method() -> Problem {
    Problem::new(
        StatusCode::METHOD_NOT_ALLOWED,
        "invalid_request",
        "this route has no such method",
    )
}

fn router(web: WebRef) -> Router {
    api::routes(web)
        .merge(pages::routes())
        .merge(assets::routes())
        .merge(manifest::routes(&web.site.name))
        .fallback(async || Problem::not_found())
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::from_fn_with_state(web, observe::observe))
        .with_state(web)
}
