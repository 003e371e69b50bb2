//! A user as of now, and the forms in which callers get that. A read stores nothing, unless
//! the user has to be brought into step first.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use daybit_shared::wire::{MonthState, State, UserId, WeekState};
use daybit_shared::{
    Catalog, ClientSnapshot, Day, DaysOff, Marks, Month, Rules, Timestamp, Turn, WallClock,
};

use super::{Users, is_visible, known_zone};
use crate::error::Result;
use crate::store::{Record, Snapshot};
use crate::zones::Moment;

/// A user at one moment, brought up to their today.
pub(crate) struct UserView<'u> {
    pub(super) user: UserId,
    pub(crate) turn: Turn<'u>,
    pub(crate) moment: Moment<'u>,
    /// `None` for a user who has never written.
    pub(super) record: Option<Record>,
}

/// Whom a state is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Program,
    /// The user's own calendar, which also gets what it needs to run the rules.
    Calendar,
}

impl Users {
    /// In the default track.
    pub(crate) async fn view(&self, user: &UserId) -> Result<UserView<'_>> {
        self.view_in(user, self.default_rules(), None).await
    }

    /// The zone counts only for a user who has none.
    pub(crate) async fn view_in<'u>(
        &'u self,
        user: &UserId,
        rules: &'u Rules,
        zone_hint: Option<&str>,
    ) -> Result<UserView<'u>> {
        let zone_hint = known_zone(zone_hint)?;
        let snapshot = Arc::new(self.snapshot(user).await?);
        self.view_of(user, snapshot, rules, zone_hint).await
    }

    /// In each track that is running for them, from one read.
    pub(crate) async fn running_views(
        &self,
        user: &UserId,
        zone_hint: Option<&str>,
    ) -> Result<Vec<UserView<'_>>> {
        let zone_hint = known_zone(zone_hint)?;
        let snapshot = Arc::new(self.snapshot(user).await?);
        let earliest_today = self.clock.moment().utc_day().earliest_elsewhere();
        let mut views = Vec::new();
        // Those that ended long ago may be in SQL, and are not worth asking for.
        for rules in self
            .book()
            .tracks
            .iter()
            .filter(|rules| !rules.has_ended_by(earliest_today))
        {
            let view = self
                .view_of(user, snapshot.clone(), rules, zone_hint)
                .await?;
            if rules.runs_on(view.turn.today()) {
                views.push(view);
            }
        }
        Ok(views)
    }

    /// The same user, after a write that may have been to another track.
    pub(crate) async fn turned_to<'u>(
        &'u self,
        view: UserView<'u>,
        rules: &'u Rules,
    ) -> Result<UserView<'u>> {
        if view.turn.rules().track == rules.track {
            return Ok(view);
        }
        self.view_in(&view.user, rules, None).await
    }

    async fn view_of<'u>(
        &'u self,
        user: &UserId,
        snapshot: Arc<Snapshot>,
        rules: &'u Rules,
        zone_hint: Option<&str>,
    ) -> Result<UserView<'u>> {
        let snapshot = self.in_step(user, snapshot, rules).await?;
        let moment = self.clock.moment();
        let opening = self.opening(user, snapshot.record.user.clone(), moment);
        Ok(UserView {
            user: user.clone(),
            turn: opening.begin(rules, zone_hint),
            moment,
            record: Arc::unwrap_or_clone(snapshot).into_stored_record(),
        })
    }

    /// With today's month, unless another is asked for.
    pub(crate) async fn state(
        &self,
        view: &UserView<'_>,
        month: Option<Month>,
        audience: Audience,
    ) -> Result<State> {
        let turn = &view.turn;
        let today = turn.today();
        let month = month.unwrap_or(today.month());
        let marks = self.marks(view, month).await?;
        let account = &turn.user().account;
        let clock = account.settings.clock(self.default_rules());
        Ok(State {
            user: view.user.clone(),
            track: turn.rules().track,
            name: account.settings.name.clone(),
            hidden_from_boards: account.settings.hidden_from_boards,
            zone: clock.zone.into(),
            zone_set: self.default_rules().user_zones && view.has_stored_zone(),
            day_start: clock.day_start,
            remind_at: account.settings.remind_at,
            now: view.moment.now,
            today,
            today_ends_at: view.today_ends_at().to_date_time(),
            checked_today: turn.status(today).is_checked(),
            last_checked: turn.last_checked(),
            streak: turn.streak(),
            week: WeekState::of(turn),
            progress: turn.goal_progress(),
            points: account.balances.points,
            freezes: account.balances.freezes,
            cards: account.balances.cards,
            items: account.balances.items.clone(),
            boost: turn.boost().map(Into::into),
            make_ups_left: turn.make_ups_left(),
            pauses: turn.pauses().collect(),
            pause_days_left: turn.pause_days_left(),
            month: MonthState::new(month, marks),
            upcoming: turn.upcoming(),
            basis: (audience == Audience::Calendar).then(|| {
                view.client_snapshot(month, marks, self.book().catalog)
                    .encode()
            }),
        })
    }
}

impl UserView<'_> {
    pub(crate) fn id(&self) -> &UserId {
        &self.user
    }

    /// `None` also for a name that nobody could see, which an earlier release accepted.
    pub(crate) fn name(&self) -> Option<&str> {
        let name = self.turn.user().account.settings.name.as_deref();
        name.filter(|name| is_visible(name))
    }

    /// In any track.
    pub(crate) fn has_days(&self) -> bool {
        let has_others = |record: &Record| {
            let mut others = record.others.values();
            record.shelf.is_some() || others.any(|other| other.history.totals().total > 0)
        };
        self.turn.streak().total > 0 || self.record.as_ref().is_some_and(has_others)
    }

    pub(crate) fn is_stored(&self) -> bool {
        self.record.is_some()
    }

    pub(crate) fn has_stored_zone(&self) -> bool {
        self.record
            .as_ref()
            .is_some_and(|record| record.user.account.settings.zone.is_some())
    }

    /// By the zone and day start that the user has now.
    pub(crate) fn day_at(&self, instant: DateTime<Utc>) -> Day {
        let clock = self.turn.user().account.settings.clock(self.turn.rules());
        self.moment.day_at(instant.into(), clock)
    }

    fn today_ends_at(&self) -> Timestamp {
        let clock = self.turn.user().account.settings.clock(self.turn.rules());
        self.moment.end_of(self.turn.today(), clock)
    }

    /// Those that the calendar can reach from this month without asking again.
    fn days_off_near(&self, month: Month) -> Vec<DaysOff> {
        let stored = self.turn.user().history.months().first();
        let first_month = month.min(self.turn.earliest_make_up().month());
        let first_month = stored.map_or(first_month, |(stored, _)| first_month.min(*stored));
        let first_day = first_month.first_day();
        let near = self.turn.days_off().filter(|off| off.days.to >= first_day);
        near.cloned().collect()
    }

    /// `marks` are those of `month`, which may be archived.
    pub(crate) fn client_snapshot(
        &self,
        month: Month,
        marks: Marks,
        catalog: &Catalog,
    ) -> ClientSnapshot {
        let mut user = self.turn.user().clone();
        // The browser has no clock by which to tell that it has run out.
        user.account.settings.boost = self.turn.boost();
        let seconds_left = self.today_ends_at().seconds_since(self.moment.now.into());
        ClientSnapshot {
            rules: self.turn.rules().clone(),
            past: self.turn.past().to_vec(),
            days_off: self.days_off_near(month),
            items: catalog.items_given_by(&self.turn.rules().rewards),
            today: self.turn.today(),
            seconds_left: seconds_left.try_into().unwrap_or(u32::MAX),
            revision: self
                .record
                .as_ref()
                .map(|record| record.revision)
                .unwrap_or_default(),
            zone_known: !self.turn.takes_first_zone(),
            beginning: self
                .record
                .as_ref()
                .map(Record::beginning)
                .unwrap_or_default(),
            archived: (!user.history.is_open(month)).then_some((month, marks)),
            user,
        }
    }
}
