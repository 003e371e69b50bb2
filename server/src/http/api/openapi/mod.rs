//! The OpenAPI document: what the handlers say of themselves, and all that they leave out.

mod operations;
mod plain;
mod webhooks;

use daybit_shared::wire::{Board, Problem};
use serde_json::{Value, json};
use utoipa::OpenApi;

/// What the document holds before any route is added.
#[derive(OpenApi)]
#[openapi(
    info(
        title = "daybit",
        description = "Daily check-ins, streaks and rewards."
    ),
    components(schemas(Problem, Board))
)]
struct Outline;

/// `base` is the path that the server is reached under, which is empty at the root of a host.
pub(super) fn document(
    parts: impl IntoIterator<Item = utoipa::openapi::OpenApi>,
    base: &str,
) -> Value {
    let mut outline = Outline::openapi();
    for part in parts {
        outline.merge(part);
    }
    let mut document = json!(outline);
    let server_url = if base.is_empty() { "/" } else { base };
    document["servers"] = json!([{ "url": server_url }]);
    document["components"]["securitySchemes"] = security_schemes();
    operations::complete(&mut document["paths"]);
    webhooks::add_to(&mut document);
    plain::simplify(&mut document);
    document
}

fn security_schemes() -> Value {
    json!({
        "api_key": {
            "type": "http",
            "scheme": "bearer",
            "description": "DAYBIT_API_KEY",
        },
        "token": {
            "type": "http",
            "scheme": "bearer",
            "bearerFormat": "JWT",
            "description": "HS256, with sub and exp",
        },
    })
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}
