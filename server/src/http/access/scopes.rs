//! The scopes that each route of the API and the console requires.

use axum::extract::MatchedPath;
use axum::http::{Method, request::Parts};
use daybit_app::pages::Permissions;

use crate::config::Scope::{self, Adjust, CheckIn, Erase, Metrics, Operate, Read, Rules, Tokens};
use crate::http::{Result, tokens::ApiKey};

/// A key that may change a user gets their state in the response, so it may also read that state.
const SEE_ONE_USER: &[Scope] = &[Read, CheckIn, Adjust, Erase];
const SEARCH: &[Scope] = &[Read, Adjust, Erase];
const SEE_RULES: &[Scope] = &[Read, Rules];

impl ApiKey {
    pub(in crate::http) fn require_route(&self, parts: &Parts) -> Result<()> {
        let route = parts.extensions.get::<MatchedPath>();
        let route = route.map(MatchedPath::as_str).unwrap_or_default();
        self.require_scopes(&parts.method, route)
    }

    fn require_scopes(&self, method: &Method, route: &str) -> Result<()> {
        self.require_any(scopes_of(method, route))?;
        // A merge also erases a user.
        if route == "/admin/user/merge" {
            self.require_any(&[Erase])?;
        }
        Ok(())
    }
}

impl Permissions for ApiKey {
    fn may_open(&self, path: &str) -> bool {
        self.require_scopes(&Method::GET, path).is_ok()
    }

    fn may_post_to(&self, path: &str) -> bool {
        self.require_scopes(&Method::POST, path).is_ok()
    }
}

/// Returns the scopes that allow a route. Any one of them is enough. An unlisted route has none, so
/// only the main key may use it.
pub(in crate::http) fn scopes_of(method: &Method, route: &str) -> &'static [Scope] {
    if let Some(rest) = route.strip_prefix("/v1/users/{user}") {
        under_a_user(method, rest)
    } else if let Some(rest) = route.strip_prefix("/admin") {
        in_console(method, rest)
    } else {
        across_users(method, route)
    }
}

fn under_a_user(method: &Method, rest: &str) -> &'static [Scope] {
    match rest {
        _ if method.is_safe() => SEE_ONE_USER,
        "/check-ins" | "/activities" | "/make-ups" | "/purchases" | "/streak-repairs" => &[CheckIn],
        "/nudges" => &[CheckIn],
        "/settings" | "/preferences" | "/pauses" | "/pauses/{from}" => &[CheckIn, Adjust],
        "/days/{day}" | "/adjustments" | "/boost" | "/undo" | "/merge" => &[Adjust],
        "/tokens" => &[Tokens],
        "" => &[Erase],
        _ => &[],
    }
}

fn across_users(method: &Method, route: &str) -> &'static [Scope] {
    match route {
        "/v1/check-ins" => &[CheckIn],
        "/v1/states" | "/v1/streaks/shared" => SEE_ONE_USER,
        "/v1/users" | "/v1/events" | "/v1/leaderboard" => &[Read],
        "/v1/groups" | "/v1/groups/{id}" if method.is_safe() => SEARCH,
        "/v1/groups/{id}" | "/v1/groups/{id}/members" | "/v1/groups/{id}/members/{user}" => {
            &[Adjust]
        }
        "/v1/stats/active"
        | "/v1/stats/days"
        | "/v1/stats/group"
        | "/v1/stats/points"
        | "/v1/stats/retention" => &[Read],
        "/v1/tracks"
        | "/v1/tracks/{id}"
        | "/v1/tracks/{id}/versions"
        | "/v1/rules/apply"
        | "/v1/catalog"
        | "/v1/catalog/versions"
        | "/v1/items/{id}"
        | "/v1/items/{id}/codes"
        | "/v1/days-off"
        | "/v1/days-off/{id}" => for_rules(method),
        "/v1/import" | "/v1/import/undo" | "/v1/archive" | "/v1/verify" => &[Operate],
        "/v1/export" | "/v1/export/rules" | "/v1/export/installation" => &[Operate],
        "/v1/webhooks/failed"
        | "/v1/webhooks/failing"
        | "/v1/webhooks/move"
        | "/v1/webhooks/discard"
        | "/v1/webhooks/resend"
        | "/v1/webhooks/send-now"
        | "/v1/webhooks/test" => &[Operate],
        "/v1/operations" => &[Metrics, Read, Operate],
        "/metrics" => &[Metrics],
        // Restores and repairs need the main key. A restore brings rules and events of its own, and
        // a repair can finish an erasure.
        _ => &[],
    }
}

fn in_console(method: &Method, rest: &str) -> &'static [Scope] {
    match rest {
        // The first page shows only what the key may see.
        "" => &[
            Read, CheckIn, Adjust, Erase, Rules, Operate, Tokens, Metrics,
        ],
        "/points" | "/points.csv" | "/board" | "/board.csv" => &[Read],
        "/search" | "/groups" | "/group" => SEARCH,
        "/groups/create" | "/group/save" | "/group/delete" => &[Adjust],
        "/group/add" | "/group/remove" | "/user/join" | "/user/leave" => &[Adjust],
        "/user" | "/user/export" => SEE_ONE_USER,
        "/user/correct" | "/user/adjust" | "/user/move" | "/user/boards" => &[Adjust],
        "/user/undo" | "/user/merge" => &[Adjust],
        "/user/erase" => &[Erase],
        "/invite" | "/invite/send" | "/link" | "/link/withdraw" => &[Tokens],
        "/rules" | "/stock" | "/codes" => SEE_RULES,
        "/codes/add" | "/codes/remove" => &[Rules],
        "/rules/track" | "/rules/catalog" | "/rules/draw" | "/days-off" | "/days-off/delete" => {
            for_rules(method)
        }
        "/import" | "/import/upload" | "/import/answer" | "/import/back" | "/import/discard"
        | "/import/confirm" | "/import/undo" => &[Operate],
        "/webhooks" | "/resend" | "/send-now" | "/move-events" | "/discard-events" => &[Operate],
        _ => &[],
    }
}

fn for_rules(method: &Method) -> &'static [Scope] {
    if method.is_safe() {
        SEE_RULES
    } else {
        &[Rules]
    }
}
