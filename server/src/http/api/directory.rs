//! The list of users.

use axum::extract::State;
use daybit_shared::wire::{Name, UserPage};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::{checked_limit, open_cursor, seal_cursor};
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Operator, extract::Query};
use crate::users::UserFilter;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(list_users))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct UserQuery {
    /// Keeps the users whose name holds this text, in any letter case.
    #[param(value_type = Option<String>, max_length = 64)]
    name: Option<Name>,
    /// Keeps the users who have checked their own today, or with `false` those who have not.
    checked_today: Option<bool>,
    /// Keeps the users whose current streak is at least this long.
    min_streak: Option<u32>,
    /// The `next` of the previous page. Leave it out for the first page.
    after: Option<String>,
    /// The most items to return. It is 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

impl UserQuery {
    /// An empty name, and a streak of 0, match everyone.
    fn filter(&self) -> UserFilter {
        let name = self
            .name
            .as_deref()
            .map(str::trim)
            .filter(|name| !name.is_empty());
        UserFilter {
            lower_name: name.map(str::to_lowercase),
            checked_today: self.checked_today,
            least_streak: self.min_streak.filter(|least| *least > 0),
        }
    }
}

/// Lists the stored users, with their states in the default track.
///
/// Users come in the byte order of their ids. A page can be short, or even empty, before the end,
/// so go on until `next` is null.
///
/// A user must pass every filter that you give. The filters have no index. If few users pass one,
/// as with a rare name, the server reads users until the page is full.
#[utoipa::path(
    get,
    path = "/v1/users",
    params(UserQuery),
    responses((status = 200, body = UserPage, description = "The answer is one page of users.")),
)]
async fn list_users(
    State(web): State<WebRef>,
    _: Operator,
    Query(query): Query<UserQuery>,
) -> Result<Json<UserPage>> {
    let after = open_cursor(query.after.as_deref())?;
    let limit = checked_limit(query.limit)?;
    let directory = &web.app.directory;
    let mut page = directory
        .page(&query.filter(), after.as_deref(), limit)
        .await?;
    page.next = seal_cursor(page.next.as_deref());
    Ok(Json(page))
}
