//! The list of groups, and one group with its members.

mod fields;
mod list;
mod members;
mod page;

use daybit_shared::GroupId;

pub(super) use self::fields::group_field;
pub(super) use self::list::group_summary;
pub use self::list::groups;
pub use self::page::{AdminGroupPage, group};
use super::links::in_query;

/// `after` is the last member on the previous page.
pub fn group_path(id: &GroupId, after: Option<&str>) -> String {
    format!("/admin/group{}", group_query(id, after))
}

fn group_query(id: &GroupId, after: Option<&str>) -> String {
    let mut query = format!("?id={id}");
    query.extend(after.map(|user| format!("&after={}", in_query(user))));
    query
}
