//! The ranking page, and the weekly board of a group's page.

use axum::{Router, response::Response, routing::get};
use daybit_app::pages::{self, Cause, RankedGroup, ShownBoard, ShownPeriod};
use daybit_shared::wire::{Board, Period, UserBoard};
use daybit_shared::{Day, GroupId};
use serde::Deserialize;

use super::visitor::Visitor;
use crate::boards::{BoardRequest, MOST_RANKED_MEMBERS};
use crate::groups::GroupRow;
use crate::http::{Problem, Result, WebRef, extract::Query};
use crate::support::error::Error;
use crate::users::UserView;

const ROWS_ON_PAGE: u32 = 100;
const ROWS_ON_GROUP_PAGE: u32 = 10;

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/leaderboard", get(show))
}

#[derive(Deserialize)]
struct BoardQuery {
    by: Option<Board>,
    period: Option<Period>,
    date: Option<Day>,
    group: Option<GroupId>,
}

/// A board that the visitor may see.
struct Wanted {
    by: Board,
    period: Option<ShownPeriod>,
    group: Option<GroupRow>,
    rows: u32,
}

async fn show(visitor: Visitor, Query(query): Query<BoardQuery>) -> Result<Response> {
    let app = &visitor.web().app;
    if !app.config.leaderboard {
        return Err(Problem::not_found());
    }
    let group = match &query.group {
        Some(id) => Some(app.groups.seen_by(id, &visitor.user).await?),
        None => None,
    };
    let view = visitor.view().await?;
    let has_ended = view.engine().rules().has_ended_by(view.engine().today());
    let by = match query.period {
        None if has_ended => Board::Longest,
        None => query.by.unwrap_or_default(),
        Some(Period::Day) => query.by.unwrap_or(Board::Order),
        Some(Period::Week | Period::Month) => query.by.unwrap_or(Board::Days),
    };
    let period_of = |length| period_near(visitor.web(), &view, length, query.date);
    let wanted = Wanted {
        by,
        period: query.period.map(period_of),
        group,
        rows: ROWS_ON_PAGE,
    };
    let board = wanted.load(&visitor, &view).await?;
    let html = pages::leaderboard(visitor.browser.frame_for(&view), view.engine(), &board);
    Ok(visitor.browser.show(html))
}

/// Returns `None` if the boards are off. The visitor must be in the group.
pub(super) async fn week_of_group(
    visitor: &Visitor,
    view: &UserView,
    group: GroupRow,
) -> Result<Option<ShownBoard>> {
    if !visitor.web().app.config.leaderboard {
        return Ok(None);
    }
    let wanted = Wanted {
        by: match view.engine().rules().goal {
            Some(_) => Board::Amount,
            None => Board::Days,
        },
        period: Some(period_near(visitor.web(), view, Period::Week, None)),
        group: Some(group),
        rows: ROWS_ON_GROUP_PAGE,
    };
    wanted.load(visitor, view).await.map(Some)
}

/// Returns the period that holds `date`, or the viewer's today. If that lies in the future or
/// outside the track's dates, it returns the nearest one that does not.
fn period_near(web: WebRef, view: &UserView, length: Period, date: Option<Day>) -> ShownPeriod {
    let rules = view.engine().rules();
    let last = view.engine().today().min(rules.dates().to);
    let first = rules.dates().from.min(last);
    let holding = |date| length.holding(date, rules.week_start);
    let days = holding(date.unwrap_or(last).clamp(first, last));
    let has_board = |date: &Day| *date >= first && web.app.boards.keeps(holding(*date));
    ShownPeriod {
        length,
        days,
        previous: days.from.previous().filter(has_board),
        next: (days.to < last).then(|| days.to.plus(1)),
    }
}

impl Wanted {
    async fn load(self, visitor: &Visitor, view: &UserView) -> Result<ShownBoard> {
        let ranks = match self.obstacle(visitor.web()) {
            Some(cause) => Err(cause),
            None => match self.read(visitor, view).await {
                Ok(ranks) => Ok(ranks),
                Err(Error::BoardsBeingBuilt) => Err(Cause::BoardBeingBuilt),
                // All that is left to be wrong is a `by` that does not suit the period.
                Err(error @ Error::Invalid(_)) => {
                    return Err(Problem::from(error).because(Cause::BadAddress(Some("by".into()))));
                }
                Err(error) => return Err(error.into()),
            },
        };
        Ok(ShownBoard {
            by: self.by,
            period: self.period,
            group: self
                .group
                .map(|GroupRow { id, name, .. }| RankedGroup { id, name }),
            ranks,
        })
    }

    fn obstacle(&self, web: WebRef) -> Option<Cause> {
        if self
            .group
            .as_ref()
            .is_some_and(|group| group.size > MOST_RANKED_MEMBERS)
        {
            return Some(Cause::TooLargeToRank);
        }
        let is_kept = web.app.boards.keeps(self.period?.days);
        (!is_kept).then_some(Cause::BoardNotKept)
    }

    async fn read(
        &self,
        visitor: &Visitor,
        view: &UserView,
    ) -> std::result::Result<UserBoard, Error> {
        let request = BoardRequest {
            by: Some(self.by),
            period: self.period.map(|period| period.length),
            date: self.period.map(|period| period.days.from),
            group: self.group.as_ref().map(|group| group.id.clone()),
        };
        let boards = &visitor.web().app.boards;
        let rules = &visitor.browser.rules;
        let standing = view.standing();
        boards
            .seen_by(rules, &request, self.rows, view.id(), &standing)
            .await
    }
}
