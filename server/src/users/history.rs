//! Reads a user's days. A view that came from Redis holds only the recent months, so older ones are
//! loaded from SQL.

use daybit_shared::wire::{DayState, DaysSummary, MonthState, PointsEarned};
use daybit_shared::{
    BlankReason, Day, DayAmount, DayAmounts, DayRange, DaySet, History, HistoryStart, Month,
    MonthMarks, Refusal,
};

use super::Users;
use super::view::UserView;
use crate::ledger::{before_events_of, visit_events};
use crate::support::error::{Result, require};
use crate::support::store_error::StoreResult;

const MOST_MONTHS: u32 = 120;

impl Users {
    /// Returns the user's history up to today, with the days of every month that the retention
    /// limit has not dropped.
    pub(crate) async fn whole_history(&self, view: &UserView) -> StoreResult<History> {
        let recent = &view.engine().user().history;
        let older = match view.history_start {
            HistoryStart::Forgotten { until } if recent.is_open(until) => return Ok(recent.clone()),
            HistoryStart::In(first) if recent.is_open(first) => History::default(),
            HistoryStart::NotYet => History::default(),
            _ => {
                let record = self.whole_record(view.id()).await?.unwrap_or_default();
                record.user_in(view.engine().rules().track).history
            }
        };
        let old_months = older
            .months()
            .iter()
            .filter(|(month, _)| !recent.is_open(*month));
        let mut whole = History::new(older.summary(), old_months.chain(recent.months()).copied());
        whole.count_by(recent.week_rule());
        Ok(whole)
    }

    /// Loads the history that [`UserView::marks_with`] needs for these months. It queries SQL only
    /// if the range can include a month that the view lacks.
    pub(super) async fn older_months(
        &self,
        view: &UserView,
        from: Month,
        to: Month,
    ) -> StoreResult<History> {
        let is_before_first = view.history_start.blank_month(to).is_some();
        if is_before_first || view.engine().user().history.is_open(from) {
            return Ok(History::default());
        }
        // The future is boxed, so that the many requests that need no SQL do not reserve room for
        // it.
        Box::pin(self.whole_history(view)).await
    }

    /// Returns [`Users::whole_history`], plus the excused days of months that were never stored.
    pub(crate) async fn history_to_show(&self, view: &UserView) -> StoreResult<History> {
        let whole = self.whole_history(view).await?;
        let today = view.engine().today();
        let Some(&(first, _)) = whole.months().first() else {
            return Ok(whole);
        };
        let with_excuses = |month| {
            let mut marks = view.engine().with_excuses(month, None);
            marks.excuses = marks.excuses.among(DaySet::before(today, month));
            (marks != MonthMarks::default()).then_some((month, marks))
        };
        let derived = first.through(today.month()).filter_map(with_excuses);
        let stored = whole.months().iter().copied();
        Ok(History::new(whole.summary(), derived.chain(stored)))
    }

    /// Returns one month's days, including the excuses of today and later days. A forgotten month
    /// is empty.
    pub(crate) async fn marks(&self, view: &UserView, month: Month) -> StoreResult<MonthMarks> {
        let older = self.older_months(view, month, month).await?;
        Ok(view.marks_with(&older, month))
    }

    /// Returns each month from `from` to `to`, inclusive. Forgotten months are empty.
    pub(crate) async fn months(
        &self,
        view: &UserView,
        from: Month,
        to: Month,
    ) -> Result<Vec<MonthState>> {
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.index() - from.index() < MOST_MONTHS,
            "a range holds at most {MOST_MONTHS} months"
        );
        let older = self.older_months(view, from, to).await?;
        let days = DayRange {
            from: from.first_day(),
            to: to.last_day(),
        };
        let amounts = self.amounts(view, days).await?;
        let state = |month| view.month_state(month, view.marks_with(&older, month), &amounts);
        Ok(from.through(to).map(state).collect())
    }

    /// Returns the amounts of those of the days that have one. It queries SQL only for old months
    /// of a track with a goal.
    pub(crate) async fn amounts(&self, view: &UserView, days: DayRange) -> StoreResult<DayAmounts> {
        let (user, rules) = (view.engine().user(), view.engine().rules());
        if rules.goal.is_none() || user.history.is_open(days.from.month()) {
            return Ok(user.account.activity.within(days).collect());
        }
        let record = Box::pin(self.whole_record(view.id())).await?;
        let whole = record.unwrap_or_default().user_in(rules.track);
        Ok(whole.account.activity.within(days).collect())
    }

    /// The days and events that the retention limit has dropped do not count.
    pub(crate) async fn summary(&self, view: &UserView, days: DayRange) -> Result<DaysSummary> {
        let DayRange { from, to } = days;
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        let mut earned = PointsEarned::new(view.engine().rules().track, days);
        let since = Some(before_events_of(from));
        visit_events(&self.sql, view.id(), since, |event| earned.add(event)).await?;
        for event in view.unstored_events() {
            earned.add(event);
        }
        let history = self.whole_history(view).await?;
        let amounts = self.amounts(view, days).await?;
        Ok(DaysSummary::new(&history, &amounts, &earned))
    }

    pub(crate) async fn day(&self, view: &UserView, day: Day) -> Result<DayState> {
        let open = &view.engine().user().history;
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
            status: marks.status(day, view.engine().today()),
            streak_length: history.streak_as_of(day),
        })
    }
}

impl UserView {
    fn month_state(&self, month: Month, marks: MonthMarks, amounts: &DayAmounts) -> MonthState {
        let today = self.engine().today();
        let is_before_first = |day: &Day| {
            self.history_start.blank(*day, marks, today) == Some(BlankReason::BeforeFirstDay)
        };
        let by_number = |entry: DayAmount| (entry.day.number(), entry.amount);
        let has_goal = self.engine().rules().goal.is_some();
        let before_first = month.days().filter(is_before_first);
        MonthState {
            amounts: has_goal.then(|| amounts.within(month.range()).map(by_number).collect()),
            before_first: Some(before_first.map(Day::number).collect()),
            ..MonthState::new(month, marks)
        }
    }

    /// Returns one month's days. If the view does not hold that month, they come from `older`.
    pub(super) fn marks_with(&self, older: &History, month: Month) -> MonthMarks {
        if self.engine().user().history.is_open(month) {
            return self.engine().marks(month);
        }
        if matches!(self.history_start, HistoryStart::Forgotten { until } if month < until) {
            return MonthMarks::default();
        }
        self.engine().with_excuses(month, older.stored(month))
    }
}
