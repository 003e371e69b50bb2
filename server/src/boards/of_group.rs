//! A group's board, which is ranked as it is read. Nothing is stored for it, so it follows the
//! group's members at once.

use std::collections::HashMap;

use daybit_shared::wire::UserId;
use daybit_shared::{GroupId, Timestamp};

use super::periods::values_of;
use super::ranking::BoardRow;
use super::rows::load_standings;
use super::selection::Selected;
use super::standing::Visibility;
use crate::db::Db;
use crate::groups::{keep_audience, load_group, load_members};
use crate::records::{NamedUser, load_names};
use crate::support::error::{Result, require};
use crate::support::store_error::StoreResult;
use crate::support::visible_text::is_visible;

/// The largest group that has boards. Each read goes through all its members.
pub(crate) const MOST_RANKED_MEMBERS: u64 = 10_000;

/// The rows of all members who have a value and are not hidden, in no order. With an `audience`, they
/// must be in that group too.
pub(super) async fn rows_of_group(
    db: &mut Db<'_>,
    id: &GroupId,
    audience: Option<&GroupId>,
    board: Selected,
    now: Timestamp,
) -> Result<Vec<BoardRow>> {
    let size = load_group(db, id).await?.size;
    require!(
        size <= MOST_RANKED_MEMBERS,
        "a group has boards for up to {MOST_RANKED_MEMBERS} members, and this one has {size}"
    );
    let mut members = load_members(db, id, None, size).await?;
    keep_audience(db, &mut members, audience).await?;
    let ids = Vec::from_iter(members.iter().map(|member| &member.user));
    let users = load_names(db, &ids).await?;
    let values = values_on(db, board, &users, now).await?;
    let row = |user: &NamedUser| {
        Some(BoardRow {
            user: user.id.to_string(),
            name: user.name.clone().filter(|name| is_visible(name)),
            value: *values.get(&user.id)?,
        })
    };
    Ok(users.iter().filter_map(row).collect())
}

async fn values_on(
    db: &mut Db<'_>,
    board: Selected,
    users: &[NamedUser],
    now: Timestamp,
) -> StoreResult<HashMap<UserId, i64>> {
    let mut values = HashMap::new();
    match board {
        Selected::Standing(track, board) => {
            let ids = Vec::from_iter(users.iter().map(|user| &user.id));
            for ((user, _), standing) in load_standings(db, &ids).await? {
                let value = standing.value_at(board, now);
                if standing.track == track && standing.visibility != Visibility::Hidden && value > 0
                {
                    values.insert(user, value);
                }
            }
        }
        Selected::InPeriod { board, .. } => {
            let numbers = Vec::from_iter(users.iter().map(|user| user.number));
            for (user, value) in users.iter().zip(values_of(db, board, &numbers).await?) {
                values.extend(value.map(|value| (user.id.clone(), value)));
            }
        }
    }
    Ok(values)
}
