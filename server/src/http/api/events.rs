//! The feed of all events.

use axum::extract::State;
use chrono::{DateTime, Utc};
use daybit_shared::wire::EventPage;
use daybit_shared::{EventType, Timestamp};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::checked_page;
use crate::http::extract::Query;
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef, access::Operator};
use crate::ledger::FeedFilter;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(events))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct FeedQuery {
    /// The `next` of the previous page. Leave it out for the first page.
    after: Option<String>,
    /// The most items to return. It is 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// Keeps the events of these types. Put commas between them.
    #[serde(rename = "type")]
    #[param(example = "day.checked,day.made_up")]
    types: Option<String>,
    /// Keeps the events whose `at` is in this second or later. Write a `+` in its offset as `%2B`.
    from: Option<DateTime<Utc>>,
}

impl FeedQuery {
    fn filter(&self) -> Result<FeedFilter> {
        Ok(FeedFilter {
            kinds: self.types.as_deref().map(parse_types).transpose()?,
            from: self.from.map(Timestamp::from),
        })
    }
}

fn parse_types(list: &str) -> Result<Vec<EventType>> {
    let mut kinds = Vec::new();
    for name in list.split(',').map(str::trim) {
        let Some(&kind) = EventType::ALL.iter().find(|kind| kind.name() == name) else {
            let known = Vec::from_iter(EventType::ALL.iter().map(|kind| kind.name())).join(", ");
            return Err(Problem::invalid(format!(
                "type: `{name}` is none of {known}"
            )));
        };
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    Ok(kinds)
}

/// Reads the feed, which has the events of all users.
///
/// A write's events are in the feed by the time that the write is answered. If you follow `next`,
/// you see every event once. An empty page means that you have caught up. Send the same filters
/// with every page, because `next` moves past the events that they leave out.
///
/// Events come in the order in which they were committed, so a restore puts old events after new
/// ones. A cursor still works after the database is replaced by an earlier copy, as long as the
/// servers' clocks are right. A cursor that lies ahead of the feed gets 400, because it would skip
/// events.
#[utoipa::path(
    get,
    path = "/v1/events",
    params(FeedQuery),
    responses((status = 200, body = EventPage, description = "The answer is one page of events.")),
)]
async fn events(
    State(web): State<WebRef>,
    _: Operator,
    Query(query): Query<FeedQuery>,
) -> Result<Json<EventPage>> {
    let page = checked_page(query.after.as_deref(), query.limit)?;
    Ok(Json(web.app.ledger.feed(&query.filter()?, page).await?))
}
