//! A user as of now, and its conversions to the API's `State` and the browser's snapshot.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use daybit_shared::wire::{MonthState, State, UserId, WeekState};
use daybit_shared::{
    ClientSnapshot, Day, DaysOff, Event, HistoryStart, LocalClock, Month, MonthMarks, Revision,
    Rules, RulesEngine, Timestamp, WallClock,
};

use super::Users;
use crate::boards::{Standing, on_boards};
use crate::ledger::EventId;
use crate::records::Record;
use crate::rules::Evaluator;
use crate::support::error::Result;
use crate::support::visible_text::is_visible;
use crate::zones::Moment;

self_cell::self_cell!(
    /// A rules engine that owns its rules, so that it stays valid when the rules are replaced.
    pub(super) struct OwnedEngine {
        owner: Arc<Rules>,
        #[covariant]
        dependent: RulesEngine,
    }
);

/// A user in one track at one moment. The days that have ended by then are already settled.
pub(crate) struct UserView {
    user: UserId,
    engine: OwnedEngine,
    pub(crate) moment: Moment,
    /// `None` for a user who has never written.
    revision: Option<Revision>,
    has_stored_zone: bool,
    has_days: bool,
    pub(super) history_start: HistoryStart,
}

/// Who will receive a `State`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Program,
    /// The user's own calendar, which also gets what it needs to run the rules.
    Calendar,
}

impl Users {
    /// Builds the API's `State`. It shows `month`, or the current month if that is `None`.
    pub(crate) async fn state(
        &self,
        view: &UserView,
        month: Option<Month>,
        audience: Audience,
    ) -> Result<State> {
        let engine = view.engine();
        let today = engine.today();
        let month = month.unwrap_or(today.month());
        let marks = self.marks(view, month).await?;
        let account = &engine.user().account;
        let clock = account.settings.clock(engine.rules());
        Ok(State {
            user: view.user.clone(),
            track: engine.rules().track,
            name: account.settings.name.clone(),
            hidden_from_boards: account.settings.hidden_from_boards,
            zone: clock.zone.into(),
            zone_set: engine.rules().user_zones && view.has_stored_zone,
            day_start: clock.day_start,
            remind_at: account.settings.remind_at,
            now: view.moment.now,
            today,
            today_ends_at: view.today_ends_at().to_date_time(),
            checked_today: engine.status(today).is_checked(),
            last_checked: engine.last_checked(),
            streak: engine.streak(),
            week: WeekState::of(engine),
            progress: engine.goal_progress(),
            points: account.balances.points,
            freezes: account.balances.freezes,
            cards: account.balances.cards,
            items: account.balances.items.clone(),
            boost: engine.boost().map(Into::into),
            make_ups_left: engine.make_ups_left(),
            pauses: engine.pauses().collect(),
            pause_days_left: engine.pause_days_left(),
            month: MonthState::new(month, marks),
            upcoming: engine.upcoming(),
            basis: (audience == Audience::Calendar)
                .then(|| self.client_snapshot(view, month, marks).encode()),
        })
    }

    /// Builds the data on which the browser runs the rules. `marks` holds the days of `month`,
    /// which may be an old month.
    pub(crate) fn client_snapshot(
        &self,
        view: &UserView,
        month: Month,
        marks: MonthMarks,
    ) -> ClientSnapshot {
        let engine = view.engine();
        let rules = engine.rules();
        let mut user = engine.user().clone();
        // Leave out an expired boost, because the browser has no clock to check it against.
        user.account.settings.boost = engine.boost();
        let first_open = self
            .context
            .retention_policy
            .first_open_month(rules, view.moment.utc_day());
        user.history.summarize_before(first_open);
        let seconds_left = view.today_ends_at().seconds_since(view.moment.now.into());
        ClientSnapshot {
            rules: rules.clone(),
            past: engine.past().to_vec(),
            days_off: view.days_off_from(month.min(first_open)),
            items: self.context.book().catalog.items_given_by(&rules.rewards),
            today: engine.today(),
            seconds_left: seconds_left.try_into().unwrap_or(u32::MAX),
            revision: view.revision.unwrap_or_default(),
            zone_known: !engine.takes_first_zone(),
            history_start: view.history_start,
            archived: (!user.history.is_open(month)).then_some((month, marks)),
            user,
        }
    }
}

impl UserView {
    /// `record` is `None` for a user who has never written.
    pub(super) fn of(
        evaluator: &Evaluator,
        user: &UserId,
        record: Option<&Record>,
        rules: &Arc<Rules>,
        zone_hint: Option<&str>,
    ) -> Self {
        let engine_input =
            evaluator.engine_input(user, record.unwrap_or(&Record::default()), rules.track);
        let engine = OwnedEngine::new(rules.clone(), |rules| engine_input.begin(rules, zone_hint));
        Self::new(user, record, engine, evaluator.moment)
    }

    pub(super) fn new(
        user: &UserId,
        record: Option<&Record>,
        engine: OwnedEngine,
        moment: Moment,
    ) -> Self {
        let track_record =
            record.and_then(|record| record.tracks.get(&engine.borrow_owner().track));
        Self {
            user: user.clone(),
            moment,
            revision: record.map(|record| record.revision),
            has_stored_zone: record.is_some_and(|record| record.settings.zone.is_some()),
            has_days: record.is_some_and(Record::has_days),
            history_start: track_record
                .map(|track_record| track_record.history_start)
                .unwrap_or_default(),
            engine,
        }
    }

    pub(crate) fn engine(&self) -> &RulesEngine<'_> {
        self.engine.borrow_dependent()
    }

    pub(crate) fn id(&self) -> &UserId {
        &self.user
    }

    /// Also returns `None` for a name with no visible character. Stored records can hold such
    /// names.
    pub(crate) fn name(&self) -> Option<&str> {
        let name = self.engine().user().account.settings.name.as_deref();
        name.filter(|name| is_visible(name))
    }

    /// Returns the user's leaderboard values as of now. The stored boards may not have them yet.
    pub(crate) fn standing(&self) -> Standing {
        Standing {
            points: self.engine().user().account.balances.points,
            ..on_boards(self.engine(), self.moment)
        }
    }

    /// Whether the user has days in any track.
    pub(crate) fn has_days(&self) -> bool {
        self.has_days
    }

    pub(crate) fn is_stored(&self) -> bool {
        self.revision.is_some()
    }

    pub(crate) fn has_stored_zone(&self) -> bool {
        self.has_stored_zone
    }

    fn clock(&self) -> LocalClock<'_> {
        let engine = self.engine();
        engine.user().account.settings.clock(engine.rules())
    }

    /// Returns the day of `instant` by the user's current zone and day start.
    pub(crate) fn day_at(&self, instant: DateTime<Utc>) -> Day {
        self.moment.day_at(instant.into(), self.clock())
    }

    fn today_ends_at(&self) -> Timestamp {
        self.moment.end_of(self.engine().today(), self.clock())
    }

    fn days_off_from(&self, month: Month) -> Vec<DaysOff> {
        let near = self
            .engine()
            .days_off()
            .filter(|off| off.days.to >= month.first_day());
        near.cloned().collect()
    }

    /// Returns the events that passing time and days off have caused, oldest first. The user's next
    /// write will store them.
    pub(crate) fn unstored_events(&self) -> Vec<Event> {
        let after = self.engine();
        let event_of = |change| {
            let id = EventId::new(Revision::default()).to_string();
            Event::of_change(id, &self.user, self.moment.now, change, after)
        };
        after.changes().iter().map(event_of).collect()
    }
}
