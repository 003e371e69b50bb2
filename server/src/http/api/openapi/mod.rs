//! The OpenAPI document: what the handlers say of themselves, and all that they leave out.

mod examples;
mod operations;
mod outline;
mod plain;
mod webhooks;

use daybit_shared::wire::{Board, Period, Problem};
use serde_json::{Value, json};
use utoipa::OpenApi;

/// What the document holds before any route is added.
#[derive(OpenApi)]
#[openapi(info(title = "daybit"), components(schemas(Problem, Board, Period)))]
struct Skeleton;

/// `base` is the path that the server is reached under, which is empty at the root of a host.
pub(super) fn document(
    parts: impl IntoIterator<Item = utoipa::openapi::OpenApi>,
    base: &str,
) -> Value {
    let mut derived = Skeleton::openapi();
    for part in parts {
        derived.merge(part);
    }
    let mut document = json!(derived);
    let server_url = if base.is_empty() { "/" } else { base };
    document["servers"] = json!([{ "url": server_url }]);
    document["components"]["securitySchemes"] = security_schemes();
    operations::complete(&mut document["paths"]);
    webhooks::add_to(&mut document);
    plain::simplify(&mut document);
    examples::add_to(&mut document);
    outline::add_to(&mut document);
    document
}

fn security_schemes() -> Value {
    json!({
        "api_key": {
            "type": "http",
            "scheme": "bearer",
            "description": "The main API key, which is `DAYBIT_API_KEY`, or a named key.",
        },
        "token": {
            "type": "http",
            "scheme": "bearer",
            "bearerFormat": "JWT",
            "description": "A user's token. It is an HS256 JWT with `sub` and `exp`.",
        },
    })
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}
