//! Reading one user. Nothing here stores anything.

use daybit_shared::wire::{DayState, MonthState, State, UserId};
use daybit_shared::{
    ClientSnapshot, Day, History, LocalClock, Marks, Month, Refusal, Revision, Timestamp, Turn,
};

use super::{Result, Service, error::require};
use crate::store::error::{StoreError, StoreResult};
use crate::store::redis::Stored;
use crate::zones::{Moment, Zones};

const MOST_MONTHS: u32 = 120;

/// A user at one moment, brought up to their today.
pub(crate) struct Seen<'s> {
    pub(crate) turn: Turn<'s>,
    pub(super) moment: Moment<'s>,
    pub(super) stored: Stored,
}

pub(super) fn zone_hint(text: Option<&str>) -> Result<Option<&'static str>> {
    Ok(text.map(Zones::name).transpose()?)
}

impl Seen<'_> {
    pub(crate) fn exists(&self) -> bool {
        self.stored.version.is_some()
    }

    fn today_ends_at(&self) -> Timestamp {
        self.moment.end_of(
            self.turn.today(),
            self.turn.user().account.settings.clock(self.turn.rules()),
        )
    }

    /// `marks` are those of `month`, which may be archived.
    pub(crate) fn basis(&self, month: Month, marks: Marks) -> ClientSnapshot {
        let user = self.turn.user();
        ClientSnapshot {
            user: user.clone(),
            rules: self.turn.rules().clone(),
            today: self.turn.today(),
            seconds_left: self
                .today_ends_at()
                .seconds_since(self.moment.now.into())
                .try_into()
                .unwrap_or(u32::MAX),
            revision: Revision::new(self.stored.revision),
            zone_known: !self.turn.takes_first_zone(),
            archived: (!user.history.is_open(month)).then_some((month, marks)),
        }
    }
}

impl Service {
    pub(super) async fn load(&self, user: &str) -> StoreResult<Stored> {
        let today = self.moment().utc_day();
        let last = today.plus(1).month();
        let first = self
            .archive_boundary(today.plus(-1), today.plus(-2))
            .max(last.plus(-3));
        self.redis.read(user, first.through(last)).await
    }

    pub(crate) async fn read(&self, user: &UserId, zone: Option<&str>) -> Result<Seen<'_>> {
        let hint = zone_hint(zone)?;
        let (stored, moment) = (self.load(user).await?, self.moment());
        Ok(Seen {
            turn: Turn::begin(stored.user.clone(), &self.rules, &moment, hint),
            moment,
            stored,
        })
    }

    /// `history` with every month open that has not been forgotten.
    pub(super) async fn reopen(&self, stored: &Stored, history: &History) -> StoreResult<History> {
        let archived = self
            .archived(stored, Month::FIRST, history.summary().until)
            .await?;
        let whole = History::new(
            stored.forgotten,
            archived.into_iter().chain(history.months().iter().copied()),
        );
        // A database from an old backup lacks months. Building on it would shorten the streak for good.
        let (mut refolded, recorded) = (whole.clone(), history.summary());
        refolded.fold(recorded.until);
        let found = refolded.summary();
        let short = || {
            StoreError::sql(format!(
                "the archive adds up to {found:?}, but the record has {recorded:?}"
            ))
        };
        if found == recorded {
            Ok(whole)
        } else {
            Err(short().marked_damage())
        }
    }

    async fn archived(
        &self,
        stored: &Stored,
        from: Month,
        before: Month,
    ) -> StoreResult<Vec<(Month, Marks)>> {
        let from = from
            .max(stored.earliest.unwrap_or(before))
            .max(stored.forgotten.until);
        if from < before {
            self.sql.archived(stored.life, from..before).await
        } else {
            Ok(Vec::new())
        }
    }

    /// The user's whole history, up to today.
    pub(crate) async fn whole_history(&self, seen: &Seen<'_>) -> Result<History> {
        Ok(self.reopen(&seen.stored, &seen.turn.user().history).await?)
    }

    /// Each month from `from` to `to`. Forgotten months are empty.
    pub(crate) async fn months(
        &self,
        seen: &Seen<'_>,
        from: Month,
        to: Month,
    ) -> Result<Vec<(Month, Marks)>> {
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.index() - from.index() < MOST_MONTHS,
            "a range holds at most {MOST_MONTHS} months"
        );
        let open = &seen.turn.user().history;
        let archived = self
            .archived(&seen.stored, from, open.summary().until.min(to.plus(1)))
            .await?;
        let archived = History::new(Default::default(), archived);
        let marks = |month| {
            if open.is_open(month) {
                open.marks(month)
            } else {
                archived.marks(month)
            }
        };
        Ok(from
            .through(to)
            .map(|month| (month, marks(month)))
            .collect())
    }

    /// Today's month unless another is asked for.
    pub(crate) async fn month(
        &self,
        seen: &Seen<'_>,
        month: Option<Month>,
    ) -> Result<(Month, Marks)> {
        let month = month.unwrap_or(seen.turn.today().month());
        Ok(self.months(seen, month, month).await?[0])
    }

    pub(crate) async fn state(
        &self,
        user: &UserId,
        seen: &Seen<'_>,
        month: Option<Month>,
        basis: bool,
    ) -> Result<State> {
        let (month, marks) = self.month(seen, month).await?;
        let (turn, today) = (&seen.turn, seen.turn.today());
        let (settings, balances) = (&turn.user().account.settings, turn.user().account.balances);
        let LocalClock { zone, day_start } = settings.clock(&self.rules);
        Ok(State {
            user: user.clone(),
            name: settings.name.clone(),
            zone: zone.into(),
            zone_set: self.rules.user_zones && seen.stored.user.account.settings.zone.is_some(),
            day_start,
            now: seen.moment.now,
            today,
            today_ends_at: seen.today_ends_at().to_date_time(),
            checked_today: turn.status(today).is_checked(),
            last_checked: turn.user().history.totals().last_checked,
            streak: turn.streak(),
            points: balances.points,
            freezes: balances.freezes,
            cards: balances.cards,
            make_ups_left: turn.make_ups_left(),
            month: MonthState::new(month, marks),
            basis: basis.then(|| seen.basis(month, marks).encode()),
        })
    }

    pub(crate) async fn day(&self, seen: &Seen<'_>, day: Day) -> Result<DayState> {
        let open = &seen.turn.user().history;
        let history = if open.is_open(day.month()) {
            open
        } else {
            &self.whole_history(seen).await?
        };
        if !history.is_open(day.month()) {
            return Err(Refusal::DayForgotten { day }.into());
        }
        let (status, streak_length) = (
            history.status(day, seen.turn.today()),
            history.streak_as_of(day),
        );
        Ok(DayState {
            day,
            offset: day.offset(),
            status,
            streak_length,
        })
    }
}
