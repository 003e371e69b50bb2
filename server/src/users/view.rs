//! A user as of now, and the forms in which callers get that. A read stores nothing, unless
//! the user has to be taken back from the future first.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{MonthState, State, UserId};
use daybit_shared::{Catalog, ClientSnapshot, Day, Marks, Month, Timestamp, Turn, WallClock};

use super::{Users, is_visible, known_zone};
use crate::error::Result;
use crate::store::Record;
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
    pub(crate) async fn view(&self, user: &UserId) -> Result<UserView<'_>> {
        self.view_with_hint(user, None).await
    }

    /// The zone counts only for a user who has none.
    pub(crate) async fn view_with_hint(
        &self,
        user: &UserId,
        zone_hint: Option<&str>,
    ) -> Result<UserView<'_>> {
        let zone_hint = known_zone(zone_hint)?;
        let mut snapshot = self.snapshot(user).await?;
        if self.is_ahead_of_clock(&snapshot.record) {
            // Boxed, so that the many requests that need none of it do not carry room for it.
            Box::pin(self.take_back(user)).await?;
            snapshot = self.snapshot(user).await?;
        }
        let moment = self.clock.moment();
        Ok(UserView {
            user: user.clone(),
            turn: Turn::begin(
                snapshot.record.user.clone(),
                self.default_rules(),
                &moment,
                zone_hint,
            ),
            moment,
            record: snapshot.into_stored_record(),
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
            name: account.settings.name.clone(),
            hidden_from_boards: account.settings.hidden_from_boards,
            zone: clock.zone.into(),
            zone_set: self.default_rules().user_zones && view.has_stored_zone(),
            day_start: clock.day_start,
            now: view.moment.now,
            today,
            today_ends_at: view.today_ends_at().to_date_time(),
            checked_today: turn.status(today).is_checked(),
            last_checked: turn.last_checked(),
            streak: turn.streak(),
            points: account.balances.points,
            freezes: account.balances.freezes,
            cards: account.balances.cards,
            items: account.balances.items.clone(),
            boost: turn.boost().map(Into::into),
            make_ups_left: turn.make_ups_left(),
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

    pub(crate) fn has_days(&self) -> bool {
        self.turn.streak().total > 0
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
