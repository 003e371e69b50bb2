//! What the OpenAPI document says of every route, added once here instead of on each handler.

use axum::http::Method;
use serde_json::{Value, json};

use super::members;
use crate::http::access::scopes_of;

pub(super) fn complete(paths: &mut Value) {
    for (path, operations) in members(paths) {
        for (method, operation) in members(operations) {
            let group = Group::of(method, path);
            describe(operation, group);
            if matches!(group, Group::Users | Group::AcrossUsers) {
                operation["x-scopes"] = scope_names(method, path);
            }
            if takes_track(method, path) {
                add_parameter(operation, track_parameter());
            }
        }
    }
}

/// Routes that share a tag, and take the same credentials.
#[derive(Clone, Copy)]
enum Group {
    Me,
    Users,
    AcrossUsers,
    Installation,
}

impl Group {
    fn of(method: &str, path: &str) -> Self {
        if path.starts_with("/v1/me") {
            Self::Me
        } else if path.starts_with("/v1/users/") {
            Self::Users
        } else if method == "get"
            && matches!(path, "/v1/rules" | "/v1/catalog" | "/healthz" | "/readyz")
        {
            Self::Installation
        } else {
            Self::AcrossUsers
        }
    }

    fn tag(self) -> &'static str {
        match self {
            Self::Me => "me",
            Self::Users => "users",
            Self::AcrossUsers => "across users",
            Self::Installation => "installation",
        }
    }

    fn security(self) -> Value {
        match self {
            Self::Me => json!([{ "token": [] }]),
            Self::Users | Self::AcrossUsers => json!([{ "api_key": [] }]),
            Self::Installation => json!([]),
        }
    }
}

fn describe(operation: &mut Value, group: Group) {
    operation["responses"]["default"] = json!({
        "description": "The request failed.",
        "content": {
            "application/problem+json": { "schema": { "$ref": "#/components/schemas/Problem" } },
        },
    });
    operation["tags"] = json!([group.tag()]);
    operation["security"] = group.security();
    match group {
        Group::Me => prefix_operation_id(operation),
        Group::Users => add_user_parameter(operation),
        Group::AcrossUsers | Group::Installation => {}
    }
}

/// A named API key needs any one of them.
fn scope_names(method: &str, path: &str) -> Value {
    let method: Method = method.to_uppercase().parse().expect("it is a method");
    let scopes = scopes_of(&method, path).iter();
    scopes.map(|scope| scope.name()).collect()
}

/// The same handlers serve `/v1/users/{user}`, and an id has to be unique.
fn prefix_operation_id(operation: &mut Value) {
    let id = operation["operationId"].as_str().unwrap_or_default();
    operation["operationId"] = format!("my_{id}").into();
}

fn takes_track(method: &str, path: &str) -> bool {
    const ACROSS_USERS: [&str; 5] = [
        "/v1/rules",
        "/v1/leaderboard",
        "/v1/stats/days",
        "/v1/stats/active",
        "/v1/stats/retention",
    ];
    let is_under_a_user = matches!(Group::of(method, path), Group::Me | Group::Users);
    let is_erasure = method == "delete" && matches!(path, "/v1/me" | "/v1/users/{user}");
    let reads_a_group = method == "get" && path == "/v1/groups/{id}";
    ACROSS_USERS.contains(&path) || reads_a_group || is_under_a_user && !is_erasure
}

fn track_parameter() -> Value {
    json!({
        "name": "track",
        "in": "query",
        "description": "The id of the track. It is `default` if left out.",
        "schema": { "$ref": "#/components/schemas/TrackId" },
    })
}

fn add_user_parameter(operation: &mut Value) {
    let mut parameters = vec![json!({
        "name": "user",
        "in": "path",
        "required": true,
        "description": "Your own id for the user.",
        "schema": { "$ref": "#/components/schemas/UserId" },
    })];
    if let Some(others) = operation["parameters"].as_array_mut() {
        parameters.append(others);
    }
    operation["parameters"] = parameters.into();
}

/// It comes last, because generated clients take parameters in order.
fn add_parameter(operation: &mut Value, parameter: Value) {
    match operation["parameters"].as_array_mut() {
        Some(others) => others.push(parameter),
        None => operation["parameters"] = json!([parameter]),
    }
}
