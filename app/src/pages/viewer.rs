use std::fmt;

use daybit_shared::wire::UserId;

use crate::Language;

/// A short digest of a user's id. It is safe in a header, and in a URL that is logged.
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
    /// Sent in place of the id in the page's requests.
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
