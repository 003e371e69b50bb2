//! What a server keeps of one user, and how it calls the rules.

use daybit_shared::{
    Amounts, Day, Extreme, History, Marks, Month, RuleChange, Rules, Summary, Turn, User,
};

pub(crate) struct Store {
    rules: Rules,
    pub(crate) user: User,
    archive: Vec<(Month, Marks)>,
    /// The sum of every event.
    pub(crate) ledger: Amounts,
}

impl Store {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            user: User::default(),
            archive: Vec::new(),
            ledger: Amounts::default(),
        }
    }

    pub(crate) fn read(&self, today: Day) -> Turn<'_> {
        Turn::begin(self.user.clone(), &self.rules, &today, None)
    }

    pub(crate) fn act<T>(&mut self, today: Day, action: impl FnOnce(&mut Turn<'_>) -> T) -> T {
        let mut turn = self.read(today);
        let result = action(&mut turn);
        if turn.acted() {
            self.commit(Commit::of(turn));
        }
        result
    }

    /// It stores nothing, so the days before the change may still be unsettled.
    pub(crate) fn set_end(&mut self, ends: Option<Day>, today: Day) {
        let next = Rules {
            ends,
            ..self.rules.clone()
        };
        let change = RuleChange {
            at: today.utc_start().plus_seconds(3600),
            last_days_off: None,
        };
        self.rules.change_to(next, change);
    }

    /// Stores what a read sees, as any write would.
    pub(crate) fn settle(&mut self, today: Day) {
        self.commit(Commit::of(self.read(today)));
    }

    /// Leaves this month and the last one open.
    pub(crate) fn archive(&mut self, today: Day) {
        let boundary = today.month().plus(-1);
        let turn = Turn::settle_before(
            self.user.clone(),
            &self.rules,
            boundary.first_day(),
            &today,
            &Extreme::Least,
        );
        self.commit(Commit::of(turn));
        for &(month, marks) in self.user.history.months() {
            if month < boundary {
                self.archive.push((month, marks));
            }
        }
        self.user.history.fold(boundary);
    }

    /// Brings the archived months back, as corrections and imports need.
    pub(crate) fn reopen(&mut self) {
        let mut months = std::mem::take(&mut self.archive);
        months.extend(self.user.history.months());
        self.user.history = History::new(Summary::default(), months);
    }

    pub(crate) fn take_back(&mut self, today: Day) {
        assert!(self.user.is_ahead_of(&self.rules, &today));
        self.reopen();
        let turn = Turn::take_back(self.user.clone(), &self.rules, &today);
        self.commit(Commit::of(turn));
    }

    fn commit(&mut self, commit: Commit) {
        self.user = commit.user;
        self.ledger.add(&commit.amounts);
    }
}

/// What a turn leaves to be stored.
struct Commit {
    user: User,
    amounts: Amounts,
}

impl Commit {
    fn of(turn: Turn<'_>) -> Self {
        let mut amounts = Amounts::default();
        for change in turn.changes() {
            amounts.add(&change.amounts());
        }
        Self {
            user: turn.into_user(),
            amounts,
        }
    }
}
