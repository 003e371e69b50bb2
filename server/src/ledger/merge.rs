//! Joins two histories of a user. It keeps what each added, and pays for nothing twice. It reads no
//! store and no clock.

use std::collections::BTreeMap;

use daybit_shared::wire::Event;
use daybit_shared::{
    Account, Amounts, ChangeKind, DailyBy, Day, DayAmount, DaySet, History, Marks, Month,
    MonthlyCount, Settings, Status, User,
};

use super::paid::{Paid, Rung};
use crate::store::{EventId, Record};

const SHORTFALL: &str = "both sides of a failover spent the same balance";

pub(super) struct Merged {
    pub(super) record: Record,
    /// What the ledger is to gain.
    pub(super) events: Vec<Event>,
}

struct Merging<'a> {
    account: Account,
    /// As it was, for the months that are out of reach.
    before: &'a History,
    months: BTreeMap<Month, Marks>,
    theirs: &'a Account,
    their_total: u32,
    daily_by: DailyBy,
    keyed: &'a [Event],
}

/// Both records must have the events' track in focus.
///
/// Adds `events`, which led to the record `theirs`, to the record `ours`. `history` is that of
/// `ours`, with any months opened that the events reach. `keyed` are its events whose
/// idempotency keys still count.
pub(super) fn merge(
    ours: &Record,
    history: History,
    theirs: &Record,
    events: &[Event],
    keyed: &[Event],
    daily_by: DailyBy,
) -> Merged {
    let mut merging = Merging {
        account: ours.user.account.clone(),
        before: &history,
        months: history.months().iter().copied().collect(),
        theirs: &theirs.user.account,
        their_total: theirs.user.history.totals().total,
        daily_by,
        keyed,
    };
    merging.take_excuses(&theirs.user.history);
    let mut kept: Vec<_> = events
        .iter()
        .filter_map(|event| merging.apply(event))
        .collect();
    let revision = ours.revision.max(theirs.revision);
    if let Some(last) = kept.last()
        && let Some(amounts) = merging.cover_shortfall()
    {
        let id = EventId::new(revision).to_string();
        kept.push(Event::adjustment_after(last, id, amounts, SHORTFALL));
    }

    let history = merging.history();
    let mut account = merging.account;
    account.best_streak = account.best_streak.max(history.totals().longest);
    account.last_today = account.last_today.max(theirs.user.account.last_today);
    if account.settings.zone.is_none() {
        account
            .settings
            .zone
            .clone_from(&theirs.user.account.settings.zone);
    }
    let mut record = Record {
        revision,
        user: User { account, history },
        others: ours.others.clone(),
        ..*ours
    };
    record.note_earliest_month();
    Merged {
        record,
        events: kept,
    }
}

impl Merging<'_> {
    /// The event as the ledger is to have it, or `None` if our side has done the same.
    fn apply(&mut self, event: &Event) -> Option<Event> {
        let kept = match event.kind {
            ChangeKind::Checked | ChangeKind::MadeUp => self.check(event)?,
            ChangeKind::Frozen => self.freeze(event)?,
            ChangeKind::Corrected => self.correct(event)?,
            ChangeKind::Imported => self.import(event)?,
            ChangeKind::Adjusted | ChangeKind::Bought | ChangeKind::ActivityAdded
                if self.has_used_key(event) =>
            {
                return None;
            }
            ChangeKind::ActivityAdded => {
                self.account.activity.add(DayAmount {
                    day: event.day?,
                    amount: event.amount?,
                });
                event.clone()
            }
            ChangeKind::Adjusted => event.clone(),
            ChangeKind::Bought => {
                let month = self.theirs.last_today.month();
                self.account.count_purchase(event.offer.as_ref()?, month);
                event.clone()
            }
            ChangeKind::SettingsChanged => {
                self.take_their_settings();
                event.clone()
            }
            ChangeKind::PauseSet | ChangeKind::PauseEnded => {
                let before = self.account.pauses.clone();
                self.account
                    .pauses
                    .copy_days(&self.theirs.pauses, event.pause?);
                (self.account.pauses != before).then(|| event.clone())?
            }
            // Our side takes in days off by itself.
            ChangeKind::Excused | ChangeKind::Erased => return None,
            // No commit holds a notice.
            ChangeKind::ReminderDue | ChangeKind::StreakLost => return None,
        };
        self.account.balances.add(&kept.amounts());
        Some(kept)
    }

    /// Those of the days that only their side has settled. No event tells of them.
    fn take_excuses(&mut self, theirs: &History) {
        for &(month, marks) in theirs.months() {
            if !self.before.is_open(month) || marks.excuses.all().is_empty() {
                continue;
            }
            let settled = match self.months.get(&month) {
                Some(_) => DaySet::before(self.account.last_today, month),
                None => DaySet::EMPTY,
            };
            let ours = &mut self.months.entry(month).or_default().excuses;
            *ours = ours.union(marks.excuses.without(settled));
        }
    }

    fn has_used_key(&self, event: &Event) -> bool {
        let is_same = |ours: &Event| {
            // Only an activity's key is the track's own.
            let is_same_scope =
                event.kind != ChangeKind::ActivityAdded || ours.track == event.track;
            ours.kind == event.kind && ours.key == event.key && is_same_scope
        };
        event.key.is_some() && self.keyed.iter().any(is_same)
    }

    fn check(&mut self, event: &Event) -> Option<Event> {
        let day = event.day?;
        let history = self.history();
        let paid = Paid::by(&self.account, &history, day);
        let mut event = event.clone();
        let has_spent_it = |day: &Day| history.is_frozen_at_a_cost(*day);
        if !event.thawed.is_empty() && !event.thawed.iter().any(has_spent_it) {
            // Our side has no freeze to get back.
            event.thawed.clear();
            event.freezes -= 1;
        }
        let event = &event;
        self.set_unless(day, event.status?, Status::is_checked)?;
        self.thaw(event);
        if event.kind == ChangeKind::MadeUp && !used_a_card(event) {
            self.account.make_ups = one_more(self.account.make_ups, self.theirs.make_ups.month);
        }
        let rung = match (self.daily_by, event.month_count) {
            (DailyBy::Total, _) => Rung::Total(self.their_total),
            (DailyBy::Month, Some(count)) => Rung::Month(count),
            (DailyBy::Month, None) | (DailyBy::Streak, _) => Rung::Streak,
        };
        Some(paid.take_from(event, rung))
    }

    fn freeze(&mut self, event: &Event) -> Option<Event> {
        let mut has_frozen = false;
        for (day, status) in event.statuses() {
            if self.set_unless(day, status, Status::is_in_run).is_some() {
                has_frozen = true;
                if event.freezes == 0 {
                    self.note_if_frozen_free(day);
                }
            }
        }
        has_frozen.then(|| event.clone())
    }

    fn correct(&mut self, event: &Event) -> Option<Event> {
        let mut has_changed = false;
        for (day, status) in event.statuses() {
            if self.set_unless(day, status, |old| old == status).is_some() {
                has_changed = true;
                self.note_if_frozen_free(day);
            }
        }
        has_changed.then(|| event.clone())
    }

    fn thaw(&mut self, event: &Event) {
        for &day in &event.thawed {
            self.set_unless(day, Status::Missed, |old| old != Status::Frozen);
        }
    }

    /// For a day that was just set at no cost.
    fn note_if_frozen_free(&mut self, day: Day) {
        let marks = self.months.entry(day.month()).or_default();
        if marks.frozen.contains(day.offset()) {
            marks.frozen_free.insert(day.offset());
        }
    }

    fn import(&mut self, event: &Event) -> Option<Event> {
        let status = event.status_of_days();
        let is_enough = match status {
            Status::Checked => Status::is_checked,
            Status::Frozen => Status::is_marked,
            _ => Status::is_in_run,
        };
        let mut event = event.clone();
        event
            .days
            .retain(|day| self.set_unless(*day, status, is_enough).is_some());
        for &day in &event.days {
            self.note_if_frozen_free(day);
        }
        (!event.days.is_empty()).then_some(event)
    }

    /// What their side never had, ours keeps.
    fn take_their_settings(&mut self) {
        let ours = std::mem::take(&mut self.account.settings);
        let theirs = self.theirs.settings.clone();
        self.account.settings = Settings {
            name: theirs.name.or(ours.name),
            zone: theirs.zone.or(ours.zone),
            day_start: theirs.day_start.or(ours.day_start),
            remind_at: theirs.remind_at.or(ours.remind_at),
            hidden_from_boards: theirs.hidden_from_boards || ours.hidden_from_boards,
            boost: theirs.boost.or(ours.boost),
        };
    }

    /// Raises the balances that are below 0 to 0, and says by how much.
    fn cover_shortfall(&mut self) -> Option<Amounts> {
        let shortfall = self.account.balances.shortfall();
        self.account.balances.add(&shortfall);
        (!shortfall.is_zero()).then_some(shortfall)
    }

    fn history(&self) -> History {
        History::new(self.before.summary(), self.months.clone())
    }

    fn marks(&self, day: Day) -> Marks {
        self.months.get(&day.month()).copied().unwrap_or_default()
    }

    /// `None`, and nothing changes, if the day is forgotten or its status needs no change.
    fn set_unless(
        &mut self,
        day: Day,
        status: Status,
        is_enough: impl Fn(Status) -> bool,
    ) -> Option<()> {
        if !self.before.is_open(day.month()) || is_enough(self.marks(day).status_once_past(day)) {
            return None;
        }
        if self.marks(day).checked.contains(day.offset()) && !status.is_checked() {
            let history = self.history();
            self.account.peaks.note(day.month(), &history);
        }
        self.months.entry(day.month()).or_default().set(day, status);
        Some(())
    }
}

/// Its net change in cards may hide that, if it also won some.
fn used_a_card(make_up: &Event) -> bool {
    let parts = make_up.parts.iter().flatten();
    make_up.cards < parts.map(|part| part.cards).sum()
}

fn one_more(count: MonthlyCount, month: Month) -> MonthlyCount {
    if month > count.month {
        MonthlyCount { month, used: 1 }
    } else {
        MonthlyCount {
            used: count.used.saturating_add(1),
            ..count
        }
    }
}

#[cfg(test)]
mod tests {
    use daybit_shared::{Correction, MonthGoal, Offer, Prize, Rules, Turn, UserBoost};

    use super::*;
    use crate::users::{Note, Occasion, Update};

    fn day(number: u32) -> Day {
        Day::new(2026, 8, number).unwrap()
    }

    /// One commit on that day of August.
    fn commit(old: &Record, today: u32, act: impl FnOnce(&mut Turn<'_>)) -> Update {
        let mut rules = Rules::default();
        rules
            .rewards
            .monthly
            .set(MonthGoal::Days(10), Prize::points(1000));
        rules.rewards.totals.set(10, Prize::points(20_000));
        let mut turn = Turn::begin(old.user.clone(), &rules, &day(today), None);
        act(&mut turn);
        let occasion = Occasion {
            user: &"42".parse().unwrap(),
            at: day(today).utc_start().to_date_time(),
            note: Note::default(),
            after: &turn,
        };
        Update::of_turn(old, &turn, &occasion)
    }

    fn check_in(old: &Record, today: u32) -> Update {
        commit(old, today, |turn| drop(turn.check_in(None).unwrap()))
    }

    fn adjust(old: &Record, points: i64) -> Update {
        commit(old, 7, |turn| turn.adjust(Amounts::points(points)).unwrap())
    }

    fn merged(ours: &Record, theirs: &Update, used_keys: &[&str]) -> Merged {
        let with_key = |key: &&str| Event {
            key: Some(key.to_string()),
            ..theirs.events[0].clone()
        };
        let keyed: Vec<_> = used_keys.iter().map(with_key).collect();
        merge(
            ours,
            ours.user.history.clone(),
            &theirs.record,
            &theirs.events,
            &keyed,
            DailyBy::Streak,
        )
    }

    fn points(merged: &Merged) -> (i64, Vec<i64>) {
        let of_events = merged.events.iter().map(|event| event.points).collect();
        (merged.record.user.account.balances.points, of_events)
    }

    #[test]
    fn a_day_that_both_sides_checked_is_paid_once_and_other_days_are_kept() {
        let common = Record::unseen();
        let ours = check_in(&common, 6).record;
        assert_eq!(
            points(&merged(&ours, &check_in(&common, 6), &[])),
            (10, vec![])
        );

        let both = merged(&ours, &check_in(&common, 7), &[]);
        assert_eq!(points(&both), (20, vec![10]));
        assert_eq!(both.record.user.history.streak(day(7)).current, 2);
    }

    #[test]
    fn a_day_that_was_paid_and_revoked_is_checked_for_nothing() {
        let common = Record::unseen();
        let checked = check_in(&common, 7).record;
        let ours = commit(&checked, 7, |turn| {
            turn.correct(day(7), Correction::Missed).unwrap()
        });
        assert_eq!(
            points(&merged(&ours.record, &check_in(&common, 7), &[])),
            (10, vec![0])
        );
    }

    #[test]
    fn a_milestone_that_both_sides_reached_is_paid_once() {
        let six_days = (2..=7).fold(Record::unseen(), |record, today| {
            check_in(&record, today).record
        });
        let ours = commit(&six_days, 7, |turn| drop(turn.make_up(day(1)).unwrap()));
        let both = merged(&ours.record, &check_in(&six_days, 8), &[]);
        assert_eq!(points(&both), (120, vec![10]));
        assert!(both.events[0].milestones.is_empty());
    }

    #[test]
    fn the_boost_on_a_prize_that_both_sides_won_is_paid_once() {
        let mut six_days = (2..=7).fold(Record::unseen(), |record, today| {
            check_in(&record, today).record
        });
        six_days.user.account.settings.boost = Some(UserBoost {
            percent: 200.try_into().unwrap(),
            until: None,
        });
        let ours = commit(&six_days, 7, |turn| drop(turn.make_up(day(1)).unwrap()));
        let both = merged(&ours.record, &check_in(&six_days, 8), &[]);
        assert_eq!(points(&both), (180, vec![20]));
    }

    #[test]
    fn a_count_that_both_sides_reached_is_paid_once() {
        let nine_days = (1..=9).fold(Record::unseen(), |record, number| {
            check_in(&record, 2 * number).record
        });
        let ours = check_in(&nine_days, 20).record;
        assert_eq!(ours.user.account.balances.points, 21_100);
        let both = merged(&ours, &check_in(&nine_days, 22), &[]);
        assert_eq!(points(&both), (21_110, vec![10]));
    }

    #[test]
    fn a_late_check_in_returns_a_freeze_only_if_our_side_spent_it() {
        let checked = check_in(&Record::unseen(), 5).record;
        let holding = commit(&checked, 5, |turn| {
            turn.adjust(Amounts::freezes(1)).unwrap()
        })
        .record;
        let spent = adjust(&holding, 1).record;
        let mut late = commit(&spent, 7, |turn| drop(turn.make_up(day(6)).unwrap()));
        late.events[0].thawed = vec![day(6)];
        late.events[0].freezes = 1;

        for ours in [holding, spent] {
            let account = merged(&ours, &late, &[]).record.user.account;
            assert_eq!(account.balances.freezes, 1);
        }
    }

    #[test]
    fn an_idempotency_key_pays_once() {
        let common = Record::unseen();
        let ours = adjust(&common, 500).record;
        let mut theirs = adjust(&common, 500);
        theirs.events[0].key = Some("order-1".into());
        assert_eq!(points(&merged(&ours, &theirs, &["order-1"])), (500, vec![]));
        assert_eq!(
            points(&merged(&ours, &theirs, &["order-2"])),
            (1000, vec![500])
        );
    }

    #[test]
    fn a_purchase_counts_once_for_its_key_and_against_the_month() {
        let id = "card".parse().unwrap();
        let offer = Offer {
            title: None,
            price: 30,
            gives: Prize {
                cards: 1,
                ..Prize::default()
            },
            per_month: Some(2),
            track: Default::default(),
        };
        let common = adjust(&Record::unseen(), 100).record;
        let buy = || commit(&common, 7, |turn| turn.buy(&id, &offer, None).unwrap());
        let ours = buy().record;
        let mut theirs = buy();
        theirs.events[0].key = Some("click-1".into());
        assert_eq!(points(&merged(&ours, &theirs, &["click-1"])), (70, vec![]));

        let account = merged(&ours, &theirs, &["click-2"]).record.user.account;
        assert_eq!(account.balances.cards, 2);
        assert_eq!(account.purchases.get(&id).unwrap().used, 2);
    }

    #[test]
    fn points_that_both_sides_spent_stop_at_zero_with_an_event_for_the_shortfall() {
        let common = adjust(&Record::unseen(), 100).record;
        let ours = adjust(&common, -80).record;
        let both = merged(&ours, &adjust(&common, -70), &[]);
        assert_eq!(points(&both), (0, vec![-70, 50]));
        assert_eq!(both.events[1].reason.as_deref(), Some(SHORTFALL));
    }
}
