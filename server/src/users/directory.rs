//! The list of all users. SQL finds those who should match, and their states have the last word.

use std::sync::Arc;

use daybit_shared::wire::{State, UserId, UserPage};

use super::Users;
use super::bulk::per_user;
use super::directory_queries::{UserFilter, likely_users, search_users};
use super::view::Audience;
use crate::db::Sql;
use crate::support::error::Result;
use crate::support::visible_text::without_strays;

/// In bytes. No id or name is longer.
const LONGEST_SEARCH: usize = 256;
/// Less than this would match half of all users.
const SHORTEST_STEM: usize = 3;

pub(crate) struct Directory {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
}

impl Directory {
    /// In the byte order of their ids.
    pub(crate) async fn page(
        &self,
        filter: &UserFilter,
        after: Option<&str>,
        limit: u32,
    ) -> Result<UserPage> {
        let now = self.users.context.clock.now();
        let mut likely = likely_users(&self.sql, filter, now, after, limit + 1).await?;
        let has_more = likely.len() > limit as usize;
        likely.truncate(limit as usize);

        let mut users = Vec::new();
        for state in per_user(&likely, |user| user, |user| self.stored_state(user)).await {
            users.extend(state?.filter(|state| matches(filter, state)));
        }
        let next = likely.last().filter(|_| has_more).map(UserId::to_string);
        Ok(UserPage { users, next })
    }

    /// Those whose id or name holds the text, in any letter case. If there are none, it takes the
    /// text's last character for a slip.
    pub(crate) async fn search(&self, text: &str, limit: u32) -> Result<Vec<State>> {
        let text = without_strays(text);
        // No id or name has a control character, and PostgreSQL refuses a text with NUL.
        if text.is_empty() || text.len() > LONGEST_SEARCH || text.contains(char::is_control) {
            return Ok(Vec::new());
        }
        let mut found = search_users(&self.sql, text, limit).await?;
        if found.is_empty()
            && let Some((last, _)) = text.char_indices().skip(SHORTEST_STEM).last()
        {
            found = search_users(&self.sql, &text[..last], limit).await?;
        }
        let mut states = Vec::new();
        for state in per_user(&found, |user| user, |user| self.stored_state(user)).await {
            states.extend(state?);
        }
        Ok(states)
    }

    /// `None` for someone who has been erased since they were listed, or whose record is damaged.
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
