//! What the OpenAPI document says of every route, added once here instead of on each handler.

use daybit_shared::wire::{Board, Problem};
use serde_json::{Value, json};
use utoipa::OpenApi;

/// Daily check-ins, streaks and rewards. Errors are RFC 9457 problem documents with a stable `code`.
#[derive(OpenApi)]
#[openapi(
    info(
        title = "daybit",
        description = "Daily check-ins, streaks and rewards."
    ),
    components(schemas(Problem, Board))
)]
struct Outline;

pub(super) fn outline() -> utoipa::openapi::OpenApi {
    Outline::openapi()
}

pub(super) fn complete(document: utoipa::openapi::OpenApi, base: &str) -> String {
    let mut document = json!(document);
    document["servers"] = json!([{ "url": if base.is_empty() { "/" } else { base } }]);
    document["components"]["securitySchemes"] = json!({
        "api_key": { "type": "http", "scheme": "bearer", "description": "DAYBIT_API_KEY" },
        "token": { "type": "http", "scheme": "bearer", "bearerFormat": "JWT", "description": "HS256, with sub and exp" },
    });
    for (path, item) in document["paths"].as_object_mut().into_iter().flatten() {
        item.as_object_mut()
            .into_iter()
            .flatten()
            .for_each(|(_, operation)| describe(path, operation));
    }
    document.to_string()
}

fn describe(path: &str, operation: &mut Value) {
    let problem = json!({ "schema": { "$ref": "#/components/schemas/Problem" } });
    operation["responses"]["default"] =
        json!({ "description": "A problem", "content": { "application/problem+json": problem } });
    let (tag, scheme) = match path {
        _ if path.starts_with("/v1/me") => ("me", Some("token")),
        _ if path.starts_with("/v1/users/") => ("users", Some("api_key")),
        "/v1/rules" | "/healthz" | "/readyz" => ("installation", None),
        _ => ("across users", Some("api_key")),
    };
    operation["tags"] = json!([tag]);
    operation["security"] = scheme.map_or(json!([]), |scheme| json!([{ scheme: [] }]));
    if tag == "me" {
        operation["operationId"] = format!(
            "my_{}",
            operation["operationId"].as_str().unwrap_or_default()
        )
        .into();
    } else if tag == "users" {
        let user = json!({ "name": "user", "in": "path", "required": true, "schema": { "$ref": "#/components/schemas/UserId" } });
        let others = operation["parameters"]
            .as_array()
            .cloned()
            .unwrap_or_default();
        operation["parameters"] = [user].into_iter().chain(others).collect();
    }
}
