//! A user's days, wherever they are: open in Redis, or archived in SQL.

use std::ops::Range;

use daybit_shared::wire::{DayState, MonthState};
use daybit_shared::{Day, DaySet, History, Marks, Month, Refusal, Summary};

use super::{UserView, Users};
use crate::error::{Result, require};
use crate::store::{Record, Store, StoreResult};

const MOST_MONTHS: u32 = 120;

impl Users {
    /// `open`, which is the record's history or follows from it, with every month opened that has
    /// not been forgotten.
    pub(crate) async fn reopen(&self, record: &Record, open: &History) -> StoreResult<History> {
        let recorded = open.summary();
        let mut months = self.archived(record, Month::FIRST..recorded.until).await?;
        months.extend(open.months());
        let mut whole = History::new(record.forgotten, months);
        whole.count_by(open.week_rule());

        // A database from an old backup lacks months. Building on it would shorten the streak.
        let mut refolded = whole.clone();
        refolded.fold(recorded.until);
        let found = refolded.summary();
        if found != recorded {
            let detail =
                format!("the archive adds up to {found:?}, but the record has {recorded:?}");
            return Err(Store::Sql.damaged(detail));
        }
        Ok(whole)
    }

    /// Asks SQL only if it can hold any of these months.
    async fn archived(
        &self,
        record: &Record,
        months: Range<Month>,
    ) -> StoreResult<Vec<(Month, Marks)>> {
        let Some(first_kept) = record.first_kept_month() else {
            return Ok(Vec::new());
        };
        let months = months.start.max(first_kept)..months.end;
        if months.is_empty() {
            return Ok(Vec::new());
        }
        self.sql
            .archived(record.incarnation, record.track, months)
            .await
    }

    /// The archived months from `from` to `to`.
    async fn archived_in_view(
        &self,
        view: &UserView<'_>,
        from: Month,
        to: Month,
    ) -> StoreResult<History> {
        let Some(record) = &view.record else {
            return Ok(History::default());
        };
        let end = view.turn.user().history.summary().until.min(to.plus(1));
        Ok(History::new(
            Summary::default(),
            self.archived(record, from..end).await?,
        ))
    }

    /// The user's whole history, up to today.
    pub(crate) async fn whole_history(&self, view: &UserView<'_>) -> StoreResult<History> {
        let open = &view.turn.user().history;
        match &view.record {
            Some(record) => self.reopen(record, open).await,
            None => Ok(open.clone()),
        }
    }

    /// [`Users::whole_history`], with the excused days of months that nothing has needed stored.
    pub(crate) async fn history_to_show(&self, view: &UserView<'_>) -> StoreResult<History> {
        let whole = self.whole_history(view).await?;
        let today = view.turn.today();
        let Some(&(first, _)) = whole.months().first() else {
            return Ok(whole);
        };
        let with_excuses = |month| {
            let mut marks = view.turn.with_excuses(month, None);
            marks.excuses = marks.excuses.among(DaySet::before(today, month));
            (marks != Marks::default()).then_some((month, marks))
        };
        let derived = first.through(today.month()).filter_map(with_excuses);
        let stored = whole.months().iter().copied();
        Ok(History::new(whole.summary(), derived.chain(stored)))
    }

    /// With the excuses of today and later days. A forgotten month is empty.
    pub(crate) async fn marks(&self, view: &UserView<'_>, month: Month) -> StoreResult<Marks> {
        if view.turn.user().history.is_open(month) {
            return Ok(view.turn.marks(month));
        }
        // Boxed, so that the many requests that need no SQL do not carry room for its future.
        let archived = Box::pin(self.archived_in_view(view, month, month)).await?;
        Ok(view.marks_with(&archived, month))
    }

    /// Each month from `from` to `to`. Forgotten months are empty.
    pub(crate) async fn months(
        &self,
        view: &UserView<'_>,
        from: Month,
        to: Month,
    ) -> Result<Vec<MonthState>> {
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.index() - from.index() < MOST_MONTHS,
            "a range holds at most {MOST_MONTHS} months"
        );
        let archived = self.archived_in_view(view, from, to).await?;
        let state = |month| MonthState::new(month, view.marks_with(&archived, month));
        Ok(from.through(to).map(state).collect())
    }

    pub(crate) async fn day(&self, view: &UserView<'_>, day: Day) -> Result<DayState> {
        let open = &view.turn.user().history;
        let history = if open.is_open(day.month()) {
            open
        } else {
            &self.whole_history(view).await?
        };
        if !history.is_open(day.month()) {
            return Err(Refusal::DayForgotten { day }.into());
        }
        let marks = view.marks_with(history, day.month());
        Ok(DayState {
            day,
            offset: day.offset(),
            status: marks.status(day, view.turn.today()),
            streak_length: history.streak_as_of(day),
        })
    }
}

impl UserView<'_> {
    /// `archive` has what SQL holds of the month, if it is not open.
    pub(super) fn marks_with(&self, archive: &History, month: Month) -> Marks {
        if self.turn.user().history.is_open(month) {
            return self.turn.marks(month);
        }
        let is_forgotten = |record: &Record| month < record.forgotten.until;
        if self.record.as_ref().is_some_and(is_forgotten) {
            return Marks::default();
        }
        self.turn.with_excuses(month, archive.stored(month))
    }
}
