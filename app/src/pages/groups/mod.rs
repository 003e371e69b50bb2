//! A user's groups: the list of them, a page for each, and the questions before joining and leaving.

mod fields;
mod group;
mod invitation;
mod list;
mod members;
mod news;
mod owner;
mod questions;
mod wording;

use daybit_shared::wire::OwnGroup;

pub use self::group::{GroupPage, Role, group};
pub use self::invitation::{Invitation, invitation};
pub use self::list::group_list;
pub use self::news::GroupNews;
pub use self::questions::{ask_before_leaving, ask_before_removing};

/// The path of the group's page, or of one of the forms under it.
fn path(group: &OwnGroup, tail: &str) -> String {
    format!("/groups/{}{tail}", group.id)
}
