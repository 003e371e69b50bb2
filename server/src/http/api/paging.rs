//! The `after` and `limit` of routes that answer page by page.

use std::str::FromStr;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::db::Position;
use crate::http::{Problem, Result, extract::at_most_1000};
use crate::ledger::Page;

const DEFAULT_LIMIT: u32 = 100;

/// For routes that go in the feed's order.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The `next` of the previous page. Leave it out for the first page.
    after: Option<String>,
    /// The most items to return. It is 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// For routes whose pages have a fixed size.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Cursor {
    /// The `next` of the previous page. Leave it out for the first page.
    after: Option<String>,
}

impl Paging {
    pub(super) fn page(&self) -> Result<Page> {
        checked_page(self.after.as_deref(), self.limit)
    }
}

impl Cursor {
    pub(super) fn open(&self) -> Result<Option<String>> {
        open_cursor(self.after.as_deref())
    }

    pub(super) fn position(&self) -> Result<Option<Position>> {
        position_in(self.after.as_deref())
    }
}

pub(super) fn checked_page(after: Option<&str>, limit: Option<u32>) -> Result<Page> {
    Ok(Page {
        after: position_in(after)?.unwrap_or(Position::START),
        limit: checked_limit(limit)?,
    })
}

/// `None` asks for the first page.
fn position_in(after: Option<&str>) -> Result<Option<Position>> {
    match after {
        None | Some("") => Ok(None),
        Some(cursor) => Position::parse(cursor).map(Some).ok_or_else(bad_cursor),
    }
}

pub(super) fn checked_limit(limit: Option<u32>) -> Result<u32> {
    let limit = limit.unwrap_or(DEFAULT_LIMIT);
    if limit == 0 {
        return Err(Problem::invalid("`limit` must be at least 1"));
    }
    at_most_1000("limit", limit as usize)?;
    Ok(limit)
}

/// Inside, such a cursor holds a user id, which is not safe in a URL.
pub(super) fn seal_cursor(next: Option<&str>) -> Option<String> {
    next.map(|next| URL_SAFE_NO_PAD.encode(next))
}

/// `None` asks for the first page.
pub(super) fn open_cursor(after: Option<&str>) -> Result<Option<String>> {
    let Some(sealed) = after.filter(|sealed| !sealed.is_empty()) else {
        return Ok(None);
    };
    let bytes = URL_SAFE_NO_PAD.decode(sealed).map_err(|_| bad_cursor())?;
    let text = String::from_utf8(bytes).map_err(|_| bad_cursor())?;
    if text.contains(char::is_control) {
        return Err(bad_cursor());
    }
    Ok(Some(text))
}

/// For routes whose cursor is the last id of the page. `None` asks for the first page.
pub(super) fn id_cursor<Id: FromStr>(after: Option<&str>) -> Result<Option<Id>> {
    let after = after.filter(|after| !after.is_empty());
    after.map(str::parse).transpose().map_err(|_| bad_cursor())
}

fn bad_cursor() -> Problem {
    Problem::invalid("`after` is not a cursor that this route gave as `next`")
}
