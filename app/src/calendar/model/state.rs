//! The calendar's state. It keeps the server's latest snapshot apart from the clicks that still
//! wait for an answer, so that any of them can be rolled back.

use daybit_shared::{
    BlankReason, ClientSnapshot, Day, DayAmount, HistoryStart, Month, MonthMarks, RulesEngine,
    Status, Weekday,
};

use super::click::Click;
use super::click_result::ClickResult;
use super::failures::{FailedMonth, Failure, Outage};
use super::pause_change::PauseFailure;
use super::placeholder::Placeholder;
use super::sent_amount::AmountFailure;
use super::setup::Setup;
use crate::prize_formatter::PrizeFormatter;
use crate::reveal::Reveal;

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(crate) setup: Setup,
    /// The newest snapshot from the server.
    pub(crate) confirmed: ClientSnapshot,
    /// Clicks that are shown already, and wait for the server's answer.
    pub(crate) pending: Vec<Click>,
    /// Oldest first, and at most one for each day.
    pub(crate) failures: Vec<Failure>,
    pub(crate) pause_failure: Option<PauseFailure>,
    pub(crate) amount_failure: Option<AmountFailure>,
    pub(crate) outage: Option<Outage>,
    /// The result of the last answered click, for the few seconds that it is shown.
    pub(crate) last_result: Option<ClickResult>,
    /// Shown until the user closes it. The next click's is added to it, so that none is missed.
    pub(crate) reveal: Reveal,
    /// The months that have been fetched, because the snapshot lacks them or their days off.
    pub(crate) archived: Vec<(Month, MonthMarks)>,
    /// The amounts of those months.
    pub(crate) archived_amounts: Vec<DayAmount>,
    pub(crate) failed_months: Vec<FailedMonth>,
    pub(crate) seconds_left: u32,
    /// The day under the pointer or the focus.
    pub(crate) pointed_day: Option<Day>,
    /// The grid's one tab stop, once it has been moved.
    pub(crate) focus: Option<Day>,
    /// The make-up dialog has only just opened, and ignores clicks so that a double tap cannot
    /// confirm it.
    pub(crate) is_dialog_locked: bool,
    /// A change to the pauses has been sent, and no other may follow yet.
    pub(crate) is_pausing: bool,
    /// An amount has been sent, and no other may follow yet.
    pub(crate) is_adding: bool,
    pub(crate) is_hydrated: bool,
    /// An embedded calendar does not know its user until the first answer arrives.
    pub(crate) awaits_user: bool,
    /// How many snapshots have been accepted.
    #[cfg(any(feature = "hydrate", test))]
    pub(crate) answer_count: u32,
}

impl Model {
    pub(crate) fn new(confirmed: ClientSnapshot, setup: Setup) -> Self {
        Self {
            archived: confirmed.archived.into_iter().collect(),
            archived_amounts: confirmed.archived_amounts.clone(),
            seconds_left: confirmed.seconds_left,
            awaits_user: setup.embedded,
            confirmed,
            setup,
            ..Self::default()
        }
    }

    /// The user as they will be if every pending click succeeds.
    pub(crate) fn engine(&self) -> RulesEngine<'_> {
        let mut engine = self.confirmed.engine();
        for click in &self.pending {
            // A newer snapshot may rule a click out. It then has no effect here, and the server's
            // answer will say why.
            let _ = click.apply(&mut engine);
        }
        engine
    }

    pub(crate) fn formatter(&self) -> PrizeFormatter<'_> {
        PrizeFormatter {
            language: self.setup.language,
            items: &self.confirmed.items,
            draws: &self.confirmed.draws,
        }
    }

    pub(crate) fn is_pending(&self, day: Day) -> bool {
        let today = self.confirmed.today;
        self.pending.iter().any(|click| click.day(today) == day)
    }

    pub(crate) fn month(&self) -> Month {
        self.setup.month.unwrap_or(self.confirmed.home_month())
    }

    /// `None` for a month that has yet to be fetched.
    pub(crate) fn marks(&self, engine: &RulesEngine<'_>, month: Month) -> Option<MonthMarks> {
        let fetched = self.archived.iter().find(|(fetched, _)| *fetched == month);
        let fetched = fetched.map(|(_, marks)| *marks);
        if engine.user().history.is_open(month) {
            let mut marks = engine.marks(month);
            if self.confirmed.lacks_days_off_in(month) {
                marks.excuses.off = fetched?.excuses.off;
            }
            return Some(marks);
        }
        // A month before the first checked day can still have amounts that fell short of the goal.
        let is_blank = self.history_start(engine).blank_month(month).is_some();
        if is_blank && engine.rules().goal.is_none() {
            return Some(MonthMarks::default());
        }
        fetched
    }

    /// The day's status. A month that has not been fetched counts as empty.
    pub(crate) fn status(&self, engine: &RulesEngine<'_>, day: Day) -> Status {
        let marks = self.marks(engine, day.month()).unwrap_or_default();
        marks.status(day, engine.today())
    }

    /// The sum of the day's activities. A month that has not been fetched has none.
    pub(crate) fn amount_on(&self, day: Day) -> u32 {
        let user = &self.confirmed.user;
        if user.history.is_open(day.month()) {
            return user.account.activity.on(day);
        }
        let archived = self.archived_amounts.iter().find(|entry| entry.day == day);
        archived.map_or(0, |entry| entry.amount)
    }

    fn history_start(&self, engine: &RulesEngine<'_>) -> HistoryStart {
        self.confirmed
            .history_start
            .including(&engine.user().history)
    }

    pub(crate) fn failed_month(&self, month: Month) -> Option<&FailedMonth> {
        self.failed_months
            .iter()
            .find(|failed| failed.month == month)
    }

    pub(crate) fn placeholder(&self, engine: &RulesEngine<'_>, day: Day) -> Option<Placeholder> {
        self.placeholder_among(engine, self.marks(engine, day.month()), day)
    }

    /// Like [`Self::placeholder`], for a caller that already has the marks of the day's month.
    pub(crate) fn placeholder_among(
        &self,
        engine: &RulesEngine<'_>,
        marks: Option<MonthMarks>,
        day: Day,
    ) -> Option<Placeholder> {
        match marks {
            Some(marks) => {
                let dates = engine.rules().dates();
                let blank =
                    self.history_start(engine)
                        .blank_within(dates, day, marks, engine.today());
                blank.map(Placeholder::Blank)
            }
            None if self.failed_month(day.month()).is_some() => Some(Placeholder::NotLoaded),
            None => Some(Placeholder::Loading),
        }
    }

    /// The grid's first column. A weekly track overrides the user's choice, so that each row is one
    /// of its weeks.
    pub(crate) fn week_start(&self) -> Weekday {
        let rule = self.confirmed.user.history.week_rule();
        rule.map_or(self.setup.week_start, |rule| rule.start)
    }

    /// `None` if the month's days are not known.
    pub(crate) fn checked_days(&self, engine: &RulesEngine<'_>, month: Month) -> Option<u32> {
        if self.history_start(engine).blank_month(month) == Some(BlankReason::Forgotten) {
            return None;
        }
        Some(self.marks(engine, month)?.checked.count())
    }

    /// The day that the panel under the grid describes.
    pub(crate) fn previewed_day(&self) -> Option<Day> {
        self.setup.dialog_day.or(self.pointed_day)
    }

    pub(crate) fn tab_stop(&self) -> Day {
        let month = self.month();
        let today = self.confirmed.today;
        match self.focus {
            Some(focus) if focus.month() == month => focus,
            _ if today.month() == month => today,
            _ => month.first_day(),
        }
    }

    /// Where the form posts to without scripts. The URL names the user and the day that the page
    /// shows.
    pub(crate) fn form_action(&self) -> String {
        let mut page = month_path(&self.setup.base, self.month());
        if let Some(tag) = &self.setup.user_tag {
            page = format!("{page}?user_tag={tag}&shown={}", self.confirmed.today);
        }
        self.setup.track.added_to(&page)
    }

    /// A link to a page that `public/dialogs.js` opens in a dialog. It names the user whom this page
    /// shows.
    pub(crate) fn dialog_link(&self, path: &str) -> String {
        let mut page = [&self.setup.base, path].concat();
        if let Some(tag) = &self.setup.user_tag {
            page = format!("{page}?user_tag={tag}");
        }
        self.setup.track.added_to(&page)
    }

    pub(crate) fn link(&self, month: Month) -> String {
        self.setup
            .track
            .added_to(&month_path(&self.setup.base, month))
    }
}

pub(crate) fn month_path(base: &str, month: Month) -> String {
    format!("{base}/calendar/{month}")
}
