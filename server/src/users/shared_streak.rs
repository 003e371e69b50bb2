//! The streak that some users keep together. Its reads do not grow with its length.

use std::collections::BTreeSet;

use daybit_shared::wire::{SharedStreakRequest, SharedStreakState};
use daybit_shared::{Day, History, Member, Month, Rules, SharedStreak, Summary};
use futures_util::future::try_join_all;

use super::{UserView, Users};
use crate::error::{Result, require};
use crate::store::{Store, StoreResult};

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
            let archives = self.archives_of(&views, rules).await?;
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
    ) -> StoreResult<Vec<History>> {
        let incarnation_of = |view: &UserView<'_>| Some(view.record.as_ref()?.incarnation);
        let incarnations: Vec<_> = views.iter().filter_map(incarnation_of).collect();
        let mut archived = self.sql.archived_among(&incarnations, Month::FIRST).await?;
        let archive_of = |view| {
            let tracks = incarnation_of(view).and_then(|id| archived.remove(&id));
            let months = tracks.and_then(|mut tracks| tracks.remove(&rules.track));
            let archive = History::new(Summary::default(), months.unwrap_or_default());
            require_whole(view, &archive)?;
            Ok(archive)
        };
        views.iter().map(archive_of).collect()
    }
}

/// A database from an old backup lacks months, which would shorten the streak in silence.
fn require_whole(view: &UserView<'_>, archive: &History) -> StoreResult<()> {
    let Some(record) = &view.record else {
        return Ok(());
    };
    let recorded = record.user.history.summary();
    let archived_months = record.forgotten.until..recorded.until;
    let is_archived = |day: &Day| archived_months.contains(&day.month());
    let found = archive.checked_days().filter(is_archived).count() as u32;
    if record.forgotten.total + found < recorded.total {
        return Err(Store::Sql.damaged(format!("the archive lacks days of {}", view.user)));
    }
    Ok(())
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
