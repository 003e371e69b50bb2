//! Counts the streak that several users keep together. A longer streak does not need more reads.

use std::collections::BTreeSet;

use daybit_shared::wire::{SharedStreakRequest, SharedStreakState};
use daybit_shared::{Day, History, Member, SharedStreak};
use futures_util::future::try_join_all;

use super::Users;
use super::view::UserView;
use crate::support::error::{Result, require};

const FEWEST_MEMBERS: usize = 2;
/// The most users who can share a streak.
pub(crate) const MOST_SHARING: usize = 50;

pub(crate) async fn count_shared_streak(
    users: &Users,
    request: &SharedStreakRequest,
) -> Result<SharedStreakState> {
    let members = &request.users;
    require!(
        (FEWEST_MEMBERS..=MOST_SHARING).contains(&members.len()),
        "`users` takes from {FEWEST_MEMBERS} to {MOST_SHARING}, and this is {}",
        members.len()
    );
    require!(
        BTreeSet::from_iter(members).len() == members.len(),
        "`users` names someone twice"
    );
    let rules = users.context.book().named(request.track.as_deref())?;
    require!(
        rules.week_rule().is_none(),
        "a shared streak counts days, and the track `{}` counts weeks",
        rules.track
    );

    let views = try_join_all(members.iter().map(|user| users.view_in(user, &rules, None))).await?;
    let since = request.since.unwrap_or(Day::FIRST);
    let mut older = vec![History::default(); views.len()];
    let mut streak = streak_of(&views, &older, since);
    let first = streak.first_month;
    if views
        .iter()
        .any(|view| !view.engine().user().history.is_open(first))
    {
        older = try_join_all(views.iter().map(|view| users.whole_history(view))).await?;
        streak = streak_of(&views, &older, since);
    }
    Ok(state_of(&streak, &views))
}

/// The streak of users whose views have all their months. `None` if they are too few or too many,
/// or if their track counts weeks.
pub(crate) fn shared_streak_of(views: &[UserView]) -> Option<SharedStreakState> {
    let is_daily = views.first()?.engine().rules().week_rule().is_none();
    if !is_daily || !(FEWEST_MEMBERS..=MOST_SHARING).contains(&views.len()) {
        return None;
    }
    let no_older = vec![History::default(); views.len()];
    Some(state_of(&streak_of(views, &no_older, Day::FIRST), views))
}

fn state_of(streak: &SharedStreak, views: &[UserView]) -> SharedStreakState {
    let waiting_for = streak.waiting_for.iter();
    SharedStreakState {
        current: streak.current,
        waiting_for: waiting_for
            .map(|index| views[*index].id().clone())
            .collect(),
    }
}

fn streak_of(views: &[UserView], older: &[History], since: Day) -> SharedStreak {
    let readers: Vec<_> = views
        .iter()
        .zip(older)
        .map(|(view, older)| |month| view.marks_with(older, month))
        .collect();
    let members: Vec<_> = views
        .iter()
        .zip(&readers)
        .map(|(view, marks_of)| Member {
            today: view.engine().today(),
            marks_of,
        })
        .collect();
    SharedStreak::of(&members, since)
}
