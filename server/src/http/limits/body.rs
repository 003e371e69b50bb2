//! How large each route's body may be.

use axum::extract::{MatchedPath, Request};
use daybit_app::pages::Cause;

use crate::http::{Problem, Result};

/// The body limit of most routes, and the size that counts as one request in flight.
pub(super) const SMALL_BODY: usize = 64 << 10;
const UPLOAD_ROUTE: &str = "/admin/import/upload";
const CODES_ROUTE: &str = "/admin/codes/add";

pub(in crate::http) struct BodyLimit {
    pub(in crate::http) most_bytes: usize,
    /// What a page says in place of the general message.
    cause: Option<Cause>,
}

impl BodyLimit {
    pub(in crate::http) fn of(request: &Request) -> Self {
        let route = request.extensions().get().map(MatchedPath::as_str);
        Self {
            most_bytes: route.map_or(SMALL_BODY, most_bytes),
            cause: match route {
                Some(UPLOAD_ROUTE) => Some(Cause::FileTooLarge),
                Some(CODES_ROUTE) => Some(Cause::CodesTooLarge),
                _ => None,
            },
        }
    }

    pub(in crate::http) fn allow(&self, bytes: usize) -> Result<()> {
        if bytes <= self.most_bytes {
            return Ok(());
        }
        Err(Problem {
            cause: self.cause.clone(),
            ..Problem::too_large(self.most_bytes)
        })
    }
}

fn most_bytes(route: &str) -> usize {
    match route {
        "/v1/check-ins"
        | "/v1/states"
        | "/v1/groups/{id}/members"
        | "/v1/stats/group"
        | "/v1/catalog"
        | "/v1/tracks/{id}" => 2 << 20,
        "/v1/import"
        | UPLOAD_ROUTE
        | CODES_ROUTE
        | "/v1/items/{id}/codes"
        | "/v1/rules/apply"
        | "/v1/restore/events"
        | "/v1/restore/rules"
        | "/v1/restore/installation" => 8 << 20,
        "/admin/rules/track" | "/admin/rules/catalog" | "/admin/rules/draw" => 2 << 20,
        // It carries one of those forms, in Base64, when a session has ended.
        "/admin/sign-in" => 4 << 20,
        "/v1/restore" => 64 << 20,
        _ => SMALL_BODY,
    }
}
