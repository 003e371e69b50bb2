//! Up to 1,000 users in one call.

use axum::{extract::State, http::HeaderMap};
use daybit_app::Language;
use daybit_shared::Rules;
use daybit_shared::wire::{
    BatchAnswer, BatchCheckIn, BatchResult, BatchResults, CheckIn, SharedStreakRequest,
    SharedStreakState, StateAnswer, States, StatesRequest, UserId,
};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::user::status_of;
use crate::http::extract::{Body, at_most_1000, parse_object};
use crate::http::json::Json;
use crate::http::pages::preferences::accepted_language;
use crate::http::{Problem, Result, WebRef, access::Operator};
use crate::support::actor::Actor;
use crate::users::{Audience, count_shared_streak, per_user};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(check_ins))
        .routes(routes!(states))
        .routes(routes!(shared_streak))
}

/// Check-ins for several users.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BatchCheckIns {
    /// Up to 1,000 check-ins.
    // Parsed one by one, so that a bad item spoils no other.
    #[schema(value_type = Vec<BatchCheckIn>, max_items = 1000)]
    check_ins: Vec<Box<RawValue>>,
    /// The id of the track. It is `default` if left out.
    track: Option<String>,
}

struct Item {
    user: UserId,
    request: CheckIn,
}

struct BadItem {
    /// Whom it seems to be about.
    user: Option<String>,
    problem: Problem,
}

fn parse_item(raw: &RawValue) -> std::result::Result<Item, BadItem> {
    match parse_object::<BatchCheckIn>(raw.get().as_bytes()) {
        Ok(item) => Ok(Item {
            user: item.user,
            request: CheckIn {
                day: item.day,
                at: item.at,
                zone: item.zone,
                source: item.source,
            },
        }),
        Err(problem) => Err(BadItem {
            user: user_named_in(raw),
            problem,
        }),
    }
}

fn user_named_in(raw: &RawValue) -> Option<String> {
    let mut item: Value = serde_json::from_str(raw.get()).ok()?;
    match item.get_mut("user")?.take() {
        Value::String(text) => Some(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

async fn check_in(
    web: WebRef,
    rules: &Rules,
    Item { user, request }: &Item,
    actor: Actor,
    language: Language,
) -> BatchResult {
    let users = &web.app.users;
    match users
        .check_in(user, rules, request, actor, Audience::Program)
        .await
    {
        Ok(outcome) => BatchResult {
            user: Some(user.to_string()),
            status: status_of(&outcome).as_u16(),
            answer: BatchAnswer::Outcome(outcome.into()),
        },
        Err(error) => failure(Some(user.to_string()), &error.into(), language),
    }
}

fn failure(user: Option<String>, problem: &Problem, language: Language) -> BatchResult {
    let document = problem.document(language);
    BatchResult {
        user,
        status: document.status,
        answer: BatchAnswer::Problem {
            title: document.title,
            code: document.code,
            detail: document.detail,
        },
    }
}

/// Checks in up to 1,000 users.
///
/// The answer has one result for each item, in the same order. An item that is refused does not
/// affect the others.
#[utoipa::path(
    post,
    path = "/v1/check-ins",
    request_body = BatchCheckIns,
    responses(
        (
            status = 200,
            body = BatchResults,
            description = "The request was handled. Each result has its own status.",
        ),
    ),
)]
async fn check_ins(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    headers: HeaderMap,
    Body(batch): Body<BatchCheckIns>,
) -> Result<Json<BatchResults>> {
    at_most_1000("check_ins", batch.check_ins.len())?;
    let rules = &web.app.rules.book().named(batch.track.as_deref())?;
    let language = accepted_language(&headers);
    let items: Vec<_> = batch.check_ins.iter().map(|raw| parse_item(raw)).collect();
    let good_items: Vec<&Item> = items.iter().flatten().collect();
    let answers = per_user(
        &good_items,
        |item| &item.user,
        |item| check_in(web, rules, item, actor, language),
    )
    .await;

    let mut answers = answers.into_iter();
    let mut results = Vec::with_capacity(items.len());
    for item in items {
        results.push(match item {
            Ok(_) => answers.next().expect("each good item has an answer"),
            Err(BadItem { user, problem }) => failure(user, &problem, language),
        });
    }
    Ok(Json(BatchResults { results }))
}

/// Reads the states of up to 1,000 users.
///
/// The states come in the order of the request. If a user's record is damaged, their item has only
/// `user`, `code` and `detail`.
#[utoipa::path(
    post,
    path = "/v1/states",
    request_body = StatesRequest,
    responses((status = 200, body = States, description = "The answer has an item for each user.")),
)]
async fn states(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<StatesRequest>,
) -> Result<Json<States>> {
    at_most_1000("users", request.users.len())?;
    let users = &web.app.users;
    let rules = &web.app.context.book().named(request.track.as_deref())?;
    let month = request.month;
    let read_state = |user| async move {
        let view = users.view_in(user, rules, None).await?;
        users.state(&view, month, Audience::Program).await
    };
    let answers = per_user(&request.users, |user| user, read_state).await;
    let mut states = Vec::with_capacity(answers.len());
    for (user, answer) in request.users.iter().zip(answers) {
        states.push(match answer {
            Ok(state) => StateAnswer::State(state.into()),
            Err(error) if error.is_unreadable_data() => {
                let problem = Problem::from(error).document(Language::English);
                StateAnswer::Problem {
                    user: user.clone(),
                    code: problem.code,
                    detail: problem.detail,
                }
            }
            Err(error) => return Err(error.into()),
        });
    }
    Ok(Json(States { states }))
}

/// Works out the streak that 2 to 50 users keep together.
///
/// A date adds to the streak if all of them checked it, each on their own calendar. A date that is
/// checked, frozen or excused for each of them keeps the streak going. The request stores nothing.
#[utoipa::path(
    post,
    path = "/v1/streaks/shared",
    request_body = SharedStreakRequest,
    responses(
        (status = 200, body = SharedStreakState, description = "The answer is the shared streak."),
    ),
)]
async fn shared_streak(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<SharedStreakRequest>,
) -> Result<Json<SharedStreakState>> {
    Ok(Json(count_shared_streak(&web.app.users, &request).await?))
}
