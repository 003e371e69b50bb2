//! What a server keeps of one user, and how it calls the rules.

use daybit_shared::{
    Amounts, DayRange, DaysOff, DaysOffId, Event, EventDetails, Expiry, Extreme, History, Month,
    MonthMarks, Refusal, RuleChange, Rules, RulesEngine, SettingsChange, Summary, UndoOptions,
    UndoTrail, User, ZoneLimit,
};

use crate::clock::Clock;

pub(crate) struct Store {
    rules: Rules,
    pub(crate) user: User,
    archive: Vec<(Month, MonthMarks)>,
    /// The sum of every event.
    pub(crate) ledger: Amounts,
    pub(crate) events: Vec<Event>,
    /// How often [`Store::write`] undoes each write and makes it again.
    pub(crate) repeats: u32,
}

impl Store {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            user: User::default(),
            archive: Vec::new(),
            ledger: Amounts::default(),
            events: Vec::new(),
            repeats: 0,
        }
    }

    pub(crate) fn read(&self, clock: Clock) -> RulesEngine<'_> {
        RulesEngine::begin(self.user.clone(), &self.rules, &clock, None)
    }

    pub(crate) fn act<T>(
        &mut self,
        clock: Clock,
        action: impl FnOnce(&mut RulesEngine<'_>) -> T,
    ) -> T {
        let mut engine = self.read(clock);
        let result = action(&mut engine);
        if engine.acted() {
            self.commit(Commit::of(engine, clock));
        }
        result
    }

    /// Like [`Store::act`], for a write that can be undone.
    pub(crate) fn write<T>(
        &mut self,
        clock: Clock,
        action: impl Fn(&mut RulesEngine<'_>) -> T,
    ) -> T {
        let mut first_new = self.events.len();
        let result = self.act(clock, &action);
        for _ in 0..self.repeats {
            let Some(trail) = self.trail_of_only_write(first_new) else {
                break;
            };
            self.undo(clock, trail, false).unwrap();
            first_new = self.events.len();
            self.act(clock, &action);
        }
        result
    }

    /// `None` if no write was made, or if its undo would take earlier activities along.
    fn trail_of_only_write(&self, first_new: usize) -> Option<UndoTrail> {
        let mut new = self.events[first_new..].iter();
        let event = new.find(|event| event.details.can_be_undone())?;
        let takes_activities = match event.details {
            EventDetails::Checked { day, .. } | EventDetails::MadeUp { day, .. } => {
                self.user.account.activity.on(day) > 0
            }
            _ => false,
        };
        (!takes_activities).then(|| UndoTrail::of_event(event))
    }

    pub(crate) fn undo(
        &mut self,
        clock: Clock,
        mut trail: UndoTrail,
        force: bool,
    ) -> Result<(), Refusal> {
        self.events.iter().for_each(|event| trail.add(event));
        self.reopen();
        let options = UndoOptions {
            force,
            expiry: &Expiry::default(),
            clock: &clock,
        };
        let mut engine = self.read(clock);
        engine.undo(&trail, options)?;
        self.commit(Commit::of(engine, clock));
        Ok(())
    }

    pub(crate) fn set_zone(&mut self, zone: String, clock: Clock) {
        let change = SettingsChange {
            zone: Some(zone),
            zone_limit: ZoneLimit::Waived,
            ..SettingsChange::default()
        };
        let user = self.user.clone();
        let engine =
            RulesEngine::change_settings(user, &self.rules, &clock, &Extreme::Least, &change);
        self.commit(Commit::of(engine.unwrap(), clock));
    }

    /// It stores nothing, so the days before the change may still be unsettled.
    pub(crate) fn change_rules(&mut self, next: Rules, clock: Clock) {
        let change = RuleChange {
            at: clock.0,
            last_days_off: self.rules.days_off.last().map(|days_off| days_off.id),
        };
        self.rules.change_to(next, change);
    }

    /// It stores nothing either, though it opens the months that they reach.
    pub(crate) fn declare_days_off(&mut self, days: DayRange, clock: Clock) {
        let mut all = self.rules.days_off.to_vec();
        all.push(DaysOff {
            id: DaysOffId(all.len() as u64),
            days,
            track: None,
            reason: "an outage".into(),
            declared_at: clock.0,
        });
        self.rules.days_off = all.into();
        self.reopen_if_closed(self.user.history.period_of(days.from).from.month());
    }

    /// Stores what a read sees, as any write would.
    pub(crate) fn settle(&mut self, clock: Clock) {
        self.commit(Commit::of(self.read(clock), clock));
    }

    pub(crate) fn catch_up(&mut self, clock: Clock) {
        let engine =
            RulesEngine::up_to_days_off(self.user.clone(), &self.rules, &clock, &Extreme::Least);
        self.commit(Commit::of(engine, clock));
    }

    /// Leaves as little open as the rules allow.
    pub(crate) fn archive(&mut self, clock: Clock) {
        let today = self.read(clock).today();
        let boundary = today
            .plus(-i64::from(self.rules.open_days().max(1)))
            .month();
        let end = boundary.first_day();
        let engine = RulesEngine::settle_before(
            self.user.clone(),
            &self.rules,
            end,
            &clock,
            &Extreme::Least,
        );
        self.commit(Commit::of(engine, clock));
        for &(month, marks) in self.user.history.months() {
            if month < boundary {
                self.archive.push((month, marks));
            }
        }
        // SQL keeps the old amounts, and every write goes by SQL.
        let activity = self.user.account.activity.clone();
        self.user.summarize_before(boundary);
        self.user.account.activity = activity;
        let unseen = self.rules.days_off_after(self.user.account.days_off_seen);
        if let Some(first) = unseen.map(|days_off| days_off.days.from).min() {
            self.reopen_if_closed(self.user.history.period_of(first).from.month());
        }
    }

    /// Brings the archived months back, as corrections and imports need.
    pub(crate) fn reopen(&mut self) {
        let mut months = std::mem::take(&mut self.archive);
        months.extend(self.user.history.months());
        self.user.history = History::new(Summary::default(), months);
        self.user.history.count_by(self.rules.week_rule());
    }

    pub(crate) fn reopen_if_closed(&mut self, month: Month) {
        if !self.user.history.is_open(month) {
            self.reopen();
        }
    }

    pub(crate) fn rewind(&mut self, clock: Clock) {
        assert!(self.user.is_ahead_of(&self.rules, &clock));
        self.reopen();
        let engine = RulesEngine::rewind(self.user.clone(), &self.rules, &clock);
        self.commit(Commit::of(engine, clock));
    }

    fn commit(&mut self, commit: Commit) {
        self.user = commit.user;
        for event in commit.events {
            self.ledger.add(&event.amounts);
            let id = self.events.len().to_string();
            self.events.push(Event { id, ..event });
        }
    }
}

/// What the engine leaves to be stored.
struct Commit {
    user: User,
    events: Vec<Event>,
}

impl Commit {
    fn of(engine: RulesEngine<'_>, clock: Clock) -> Self {
        let user = "7".parse().unwrap();
        let at = clock.0.to_date_time();
        let event = |change| Event::of_change(String::new(), &user, at, change, &engine);
        Self {
            events: engine.changes().iter().map(event).collect(),
            user: engine.into_user(),
        }
    }
}
