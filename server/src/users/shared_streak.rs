//! The streak that some users keep together. It takes one read of each, and at most one of SQL.

use std::collections::BTreeSet;

use daybit_shared::wire::{SharedStreakRequest, SharedStreakState};
use daybit_shared::{Day, History, Member, Month, Rules, SharedStreak, Summary};
use futures_util::future::try_join_all;

use super::{UserView, Users};
use crate::error::{Result, require};
use crate::store::StoreResult;

const FEWEST_MEMBERS: usize = 2;
const MOST_MEMBERS: usize = 50;

impl Users {
    pub(crate) async fn shared_streak(
        &self,
        request: &SharedStreakRequest,
    ) -> Result<SharedStreakState> {
        let users = &request.users;
        require!(
            (FEWEST_MEMBERS..=MOST_MEMBERS).contains(&users.len()),
            "`users` takes from {FEWEST_MEMBERS} to {MOST_MEMBERS}, and this is {}",
            users.len()
        );
        require!(
            BTreeSet::from_iter(users).len() == users.len(),
            "`users` names someone twice"
        );
        let rules = self.book().named(request.track.as_deref())?;
        require!(
            rules.week_rule().is_none(),
            "a shared streak counts days, and the track `{}` counts weeks",
            rules.track
        );

        let views = try_join_all(users.iter().map(|user| self.view_in(user, rules, None))).await?;
        let since = request.since.unwrap_or(Day::FIRST);
        let no_archives = vec![History::default(); views.len()];
        let mut streak = streak_of(&views, &no_archives, since);
        let is_archived =
            |view: &UserView<'_>| !view.turn.user().history.is_open(streak.first_month);
        if views.iter().any(is_archived) {
            let archives = self.archives_of(&views, rules, since.month()).await?;
            streak = streak_of(&views, &archives, since);
        }
        let waiting_for = streak.waiting_for.iter();
        Ok(SharedStreakState {
            current: streak.current,
            waiting_for: waiting_for.map(|place| users[*place].clone()).collect(),
        })
    }

    /// One for each view.
    async fn archives_of(
        &self,
        views: &[UserView<'_>],
        rules: &Rules,
        first: Month,
    ) -> StoreResult<Vec<History>> {
        let incarnation_of = |view: &UserView<'_>| Some(view.record.as_ref()?.incarnation);
        let incarnations: Vec<_> = views.iter().filter_map(incarnation_of).collect();
        let mut archived = self.sql.archived_among(&incarnations, first).await?;
        let archive_of = |view| {
            let tracks = incarnation_of(view).and_then(|id| archived.remove(&id));
            let months = tracks.and_then(|mut tracks| tracks.remove(&rules.track));
            History::new(Summary::default(), months.unwrap_or_default())
        };
        Ok(views.iter().map(archive_of).collect())
    }
}

fn streak_of(views: &[UserView<'_>], archives: &[History], since: Day) -> SharedStreak {
    let readers: Vec<_> = views
        .iter()
        .zip(archives)
        .map(|(view, archive)| |month| view.marks_with(archive, month))
        .collect();
    let members: Vec<_> = views
        .iter()
        .zip(&readers)
        .map(|(view, marks_of)| Member {
            today: view.turn.today(),
            marks_of,
        })
        .collect();
    SharedStreak::of(&members, since)
}
