use std::fmt;

use daybit_shared::wire::UserId;

use crate::Language;

/// Tells one user from another, in few characters that are safe in a header and in a logged URL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UserTag(pub u64);

impl fmt::Display for UserTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The user whom a page shows.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub id: &'a UserId,
    pub name: Option<&'a str>,
    /// Stands for the id in the page's requests.
    pub tag: UserTag,
}

impl<'a> Viewer<'a> {
    /// What the header calls them.
    pub(super) fn label(self, language: Language) -> &'a str {
        match self.name {
            Some(name) => name,
            None if self.id.is_guest() => language.pick("Guest", "访客"),
            None => self.id,
        }
    }
}
