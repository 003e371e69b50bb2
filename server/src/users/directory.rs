//! Lists and searches users. SQL selects the candidates for a list, and each candidate's current
//! state decides whether they match.

use std::sync::Arc;

use daybit_shared::wire::{State, UserId, UserPage};

use super::Users;
use super::bulk::per_user;
use super::directory_queries::{UserFilter, candidate_users, search_users};
use super::state::Audience;
use crate::db::Sql;
use crate::support::error::Result;
use crate::support::visible_text::without_strays;

/// The limit is in bytes. No id or name is longer.
const LONGEST_SEARCH: usize = 256;
/// A search is never shortened below this many characters, or it would match half of all users.
const SHORTEST_STEM: usize = 3;

pub(crate) struct Directory {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
}

/// One page of a search.
#[derive(Default)]
pub(crate) struct Matches {
    pub(crate) states: Vec<State>,
    pub(crate) has_more: bool,
}

impl Directory {
    /// Returns a page of the matching users, in the byte order of their ids.
    pub(crate) async fn page(
        &self,
        filter: &UserFilter,
        after: Option<&str>,
        limit: u32,
    ) -> Result<UserPage> {
        let now = self.users.context.clock.now();
        let mut candidates = candidate_users(&self.sql, filter, now, after, limit + 1).await?;
        let has_more = candidates.len() > limit as usize;
        candidates.truncate(limit as usize);

        let mut users = Vec::new();
        for state in per_user(&candidates, |user| user, |user| self.stored_state(user)).await {
            users.extend(state?.filter(|state| matches(filter, state)));
        }
        let next = candidates
            .last()
            .filter(|_| has_more)
            .map(UserId::to_string);
        Ok(UserPage { users, next })
    }

    /// Finds the users whose id or name has each word of the text. If there are none, it assumes that
    /// the last character is a typo, and searches again without it.
    pub(crate) async fn search(&self, text: &str, skip: u32, limit: u32) -> Result<Matches> {
        let text = without_strays(text);
        // No id or name has a control character, and PostgreSQL refuses a text with NUL.
        if text.is_empty() || text.len() > LONGEST_SEARCH || text.contains(char::is_control) {
            return Ok(Matches::default());
        }
        let mut found = search_users(&self.sql, text, skip, limit + 1).await?;
        if found.is_empty()
            && let Some((last, _)) = text.char_indices().skip(SHORTEST_STEM).last()
        {
            found = search_users(&self.sql, &text[..last], skip, limit + 1).await?;
        }
        let has_more = found.len() > limit as usize;
        found.truncate(limit as usize);

        let mut states = Vec::new();
        for state in per_user(&found, |user| user, |user| self.stored_state(user)).await {
            states.extend(state?);
        }
        Ok(Matches { states, has_more })
    }

    /// Returns `None` if the user has been erased since the query, or if their record is damaged.
    async fn stored_state(&self, user: &UserId) -> Result<Option<State>> {
        let view = match self.users.view(user).await {
            Err(error) if error.is_unreadable_data() => {
                tracing::warn!(%user, %error, "not listed; see `daybit verify`");
                return Ok(None);
            }
            view => view?,
        };
        if !view.is_stored() {
            return Ok(None);
        }
        Ok(Some(
            self.users.state(&view, None, Audience::Program).await?,
        ))
    }
}

fn matches(filter: &UserFilter, state: &State) -> bool {
    let has_name = |part: &String| {
        state
            .name
            .as_ref()
            .is_some_and(|name| name.to_lowercase().contains(part))
    };
    filter.lower_name.as_ref().is_none_or(has_name)
        && filter
            .checked_today
            .is_none_or(|checked| checked == state.checked_today)
        && filter
            .least_streak
            .is_none_or(|least| least <= state.streak.current)
}
