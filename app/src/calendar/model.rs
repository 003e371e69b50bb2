//! What the calendar knows. The server's last word is kept apart from clicks that it has not answered.

use daybit_shared::{ClientSnapshot, Day, Marks, Month, Outcome, Refusal, Turn};

use super::Setup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Click {
    /// With no day, it is for whichever day the server says that it is.
    CheckIn(Option<Day>),
    MakeUp(Day),
}

impl Click {
    pub(super) fn on(day: Day, today: Day) -> Self {
        if day < today {
            Self::MakeUp(day)
        } else {
            Self::CheckIn(Some(day))
        }
    }

    pub(super) fn apply(self, turn: &mut Turn<'_>) -> Result<Outcome, Refusal> {
        match self {
            Self::CheckIn(day) => turn.check_in(day),
            Self::MakeUp(day) => turn.make_up(day),
        }
    }

    pub(super) fn day(self, today: Day) -> Day {
        match self {
            Self::CheckIn(day) => day.unwrap_or(today),
            Self::MakeUp(day) => day,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Problem {
    pub(super) code: String,
    /// The click to offer again.
    pub(super) retry: Option<Click>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    pub(super) setup: Setup,
    pub(super) confirmed: ClientSnapshot,
    pub(super) pending: Vec<Click>,
    /// Archived months that have been fetched.
    pub(super) archived: Vec<(Month, Marks)>,
    pub(super) seconds_left: u32,
    /// The day under the pointer or the focus.
    pub(super) pointed: Option<Day>,
    /// The grid's one tab stop, once it has been moved.
    pub(super) focus: Option<Day>,
    pub(super) problem: Option<Problem>,
    pub(super) celebrated: Option<Outcome>,
    pub(super) is_hydrated: bool,
    /// The code of the problem that keeps the page from being brought up to date.
    pub(super) stale_because: Option<String>,
    /// An embedded calendar knows no user until its token has been used.
    pub(super) is_waiting: bool,
    /// Counts the answers taken in.
    #[cfg(any(feature = "hydrate", test))]
    pub(super) answers: u32,
}

impl Model {
    pub(super) fn new(confirmed: ClientSnapshot, mut setup: Setup) -> Self {
        Self {
            archived: confirmed.archived.into_iter().collect(),
            seconds_left: confirmed.seconds_left,
            problem: setup
                .problem
                .take()
                .map(|code| Problem { code, retry: None }),
            is_waiting: setup.embedded,
            confirmed,
            setup,
            ..Self::default()
        }
    }

    /// The user as they will be if every pending click succeeds.
    pub(super) fn turn(&self) -> Turn<'_> {
        let mut turn = self.confirmed.turn();
        // A click that newer facts rule out shows nothing. The server's answer will say why.
        self.pending
            .iter()
            .for_each(|click| drop(click.apply(&mut turn)));
        turn
    }

    pub(super) fn month(&self) -> Month {
        self.setup.month.unwrap_or(self.confirmed.today.month())
    }

    /// `None` for an archived month that has not been fetched.
    pub(super) fn marks(&self, turn: &Turn<'_>, month: Month) -> Option<Marks> {
        let history = &turn.user().history;
        let archived = || {
            self.archived
                .iter()
                .find(|(fetched, _)| *fetched == month)
                .map(|(_, marks)| *marks)
        };
        if history.is_open(month) {
            Some(history.marks(month))
        } else {
            archived()
        }
    }

    pub(super) fn tab_stop(&self) -> Day {
        let days = self.focus.into_iter().chain([self.confirmed.today]);
        days.into_iter()
            .find(|day| day.month() == self.month())
            .unwrap_or(self.month().first_day())
    }

    pub(super) fn link(&self, month: Month) -> String {
        format!("{}/calendar/{month}", self.setup.base)
    }
}
