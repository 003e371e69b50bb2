//! A user as of now, in one track.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use daybit_shared::wire::UserId;
use daybit_shared::{
    Amounts, Day, Event, EventDetails, ExpiringPoints, HistoryStart, LocalClock, Month, Revision,
    Rules, RulesEngine, Timestamp, WallClock,
};

use crate::boards::{Standing, on_boards};
use crate::ledger::EventId;
use crate::records::Record;
use crate::rules::RulesSnapshot;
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
    pub(super) revision: Option<Revision>,
    has_stored_zone: bool,
    pub(super) history_start: HistoryStart,
    /// The points that expire next.
    pub(crate) expiring: Option<ExpiringPoints>,
    /// The points that have expired, but have no event yet.
    expired: i64,
}

impl UserView {
    /// `record` is `None` for a user who has never written.
    pub(super) fn of(
        snapshot: &RulesSnapshot,
        user: &UserId,
        record: Option<&Record>,
        rules: &Arc<Rules>,
        zone_hint: Option<&str>,
    ) -> Self {
        let engine_input =
            snapshot.engine_input(user, record.unwrap_or(&Record::default()), rules.track);
        let engine = OwnedEngine::new(rules.clone(), |rules| engine_input.begin(rules, zone_hint));
        Self::new(snapshot, user, record, engine)
    }

    pub(super) fn new(
        snapshot: &RulesSnapshot,
        user: &UserId,
        record: Option<&Record>,
        engine: OwnedEngine,
    ) -> Self {
        let (mut expiring, mut expired) = (None, 0);
        if let Some((expiry, record)) = snapshot.expiry().zip(record) {
            let live = expiry.live_points(&record.wallet);
            expiring = expiry.next(&live.lots);
            expired = live.expired;
        }
        let track_record =
            record.and_then(|record| record.tracks.get(&engine.borrow_owner().track));
        Self {
            user: user.clone(),
            moment: snapshot.moment,
            expiring,
            expired,
            revision: record.map(|record| record.revision),
            has_stored_zone: record.is_some_and(|record| record.settings.zone.is_some()),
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

    pub(crate) fn is_stored(&self) -> bool {
        self.revision.is_some()
    }

    pub(crate) fn has_stored_zone(&self) -> bool {
        self.has_stored_zone
    }

    pub(crate) fn clock(&self) -> LocalClock<'_> {
        let engine = self.engine();
        engine.user().account.settings.clock(engine.rules())
    }

    /// Returns the day of `instant` by the user's current zone and day start.
    pub(crate) fn day_at(&self, instant: DateTime<Utc>) -> Day {
        self.moment.day_at(instant.into(), self.clock())
    }

    pub(super) fn today_starts_at(&self) -> Timestamp {
        self.moment.start_of(self.engine().today(), self.clock())
    }

    pub(crate) fn today_ends_at(&self) -> Timestamp {
        self.moment.end_of(self.engine().today(), self.clock())
    }

    /// The first month whose days off the calendar has to ask for, because so many lie ahead.
    pub(super) fn first_month_of_far_days_off(&self) -> Option<Month> {
        const MOST_SENT_AHEAD: usize = 24;
        let always_sent = self.engine().today().month().plus(1);
        let starts = self.engine().days_off().map(|off| off.days.from.month());
        let mut ahead = Vec::from_iter(starts.filter(|month| *month > always_sent));
        ahead.sort_unstable();
        ahead.get(MOST_SENT_AHEAD).copied()
    }

    /// The event that is due for the points that have expired. It belongs to no track.
    pub(crate) fn unstored_expiry(&self) -> Option<Event> {
        let id = EventId::new(Revision::default());
        (self.expired > 0).then(|| expiry_event(id, &self.user, self.moment, self.expired))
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

pub(super) fn expiry_event(id: EventId, user: &UserId, moment: Moment, points: i64) -> Event {
    Event {
        amounts: Amounts::points(-points),
        ..Event::new(
            id.to_string(),
            user,
            moment.now,
            EventDetails::PointsExpired,
        )
    }
}
