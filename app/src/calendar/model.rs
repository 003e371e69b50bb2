//! What the calendar knows. The server's last word is kept apart from clicks that it has not
//! answered.

use daybit_shared::{ClientSnapshot, Day, Marks, Month, Outcome, Refusal, Status, Turn};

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

impl Problem {
    /// One that trying again would not mend.
    pub(super) fn new(code: String) -> Self {
        Self { code, retry: None }
    }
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
            problem: setup.problem.take().map(Problem::new),
            is_waiting: setup.embedded,
            confirmed,
            setup,
            ..Self::default()
        }
    }

    /// The user as they will be if every pending click succeeds.
    pub(super) fn turn(&self) -> Turn<'_> {
        let mut turn = self.confirmed.turn();
        for click in &self.pending {
            // A click that newer facts rule out shows nothing. The server's answer will say why.
            let _ = click.apply(&mut turn);
        }
        turn
    }

    pub(super) fn month(&self) -> Month {
        self.setup.month.unwrap_or(self.confirmed.today.month())
    }

    /// `None` for an archived month that has not been fetched.
    pub(super) fn marks(&self, turn: &Turn<'_>, month: Month) -> Option<Marks> {
        let history = &turn.user().history;
        if history.is_open(month) {
            return Some(history.marks(month));
        }
        let (_, marks) = self
            .archived
            .iter()
            .find(|(fetched, _)| *fetched == month)?;
        Some(*marks)
    }

    /// A month that has not been fetched counts as empty.
    pub(super) fn status(&self, turn: &Turn<'_>, day: Day) -> Status {
        let marks = self.marks(turn, day.month()).unwrap_or_default();
        marks.status(day, turn.today())
    }

    /// The day that the panel speaks of.
    pub(super) fn previewed_day(&self) -> Option<Day> {
        self.setup.asking.or(self.pointed)
    }

    pub(super) fn tab_stop(&self) -> Day {
        let month = self.month();
        let today = self.confirmed.today;
        match self.focus {
            Some(focus) if focus.month() == month => focus,
            _ if today.month() == month => today,
            _ => month.first_day(),
        }
    }

    /// Where the plain form posts to. It names the user and the day that the page shows.
    pub(super) fn form_action(&self) -> String {
        let page = self.link(self.month());
        match &self.setup.user_tag {
            Some(tag) => format!("{page}?user_tag={tag}&shown={}", self.confirmed.today),
            None => page,
        }
    }

    pub(super) fn link(&self, month: Month) -> String {
        format!("{}/calendar/{month}", self.setup.base)
    }
}
