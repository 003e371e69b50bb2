//! What a pass does to one track of one user. It reads no store and no clock.

use chrono::{DateTime, Utc};
use daybit_shared::{Day, History, Marks, Month, Rules, Turn, wire::UserId};

use crate::horizons::Horizons;
use crate::store::{Record, redis::Step, sql::ArchiveCopy};
use crate::users::{Note, Occasion, Opening, Update};

pub(super) struct Plan<'a> {
    record: &'a Record,
    /// Has spent the freezes that are due in the months to archive, and no others.
    turn: Turn<'a>,
    /// The user as of today.
    now: Turn<'a>,
    at: DateTime<Utc>,
    first_open: Month,
    first_kept: Month,
    /// The months to archive, oldest first.
    months: Vec<(Month, Marks)>,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct MonthCounts {
    pub(super) archived: u64,
    pub(super) forgotten: u64,
}

impl<'a> Plan<'a> {
    /// `opening` is of the record's user.
    pub(super) fn new(
        record: &'a Record,
        rules: &'a Rules,
        horizons: Horizons,
        opening: Opening<'_>,
    ) -> Self {
        let moment = opening.moment;
        let horizons = horizons.widened_for(rules);
        let now = opening.clone().begin(rules, None);
        // A first zone can still move today back, and the make-up window with it.
        let earliest_today = if now.takes_first_zone() {
            now.today().min(moment.utc_day().plus(-1))
        } else {
            now.today()
        };
        let first_open = horizons.first_open_month(now.today(), earliest_today);
        let first_kept = horizons.first_kept_month(moment.utc_day()).min(first_open);

        let turn = opening.settle_before(rules, first_open.first_day());
        let open_months = turn.user().history.months().iter().copied();
        let months = open_months
            .filter(|(month, _)| *month < first_open)
            .collect();
        Self {
            record,
            turn,
            now,
            at: moment.now,
            first_open,
            first_kept,
            months,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.months.is_empty() && !self.forgets()
    }

    /// The track's last day, if no month of it is left open once the plan is carried out.
    pub(super) fn end_if_all_archived(&self) -> Option<Day> {
        let ends = self.turn.rules().ends?;
        let is_archived = |month: Month| month < self.first_open;
        let mut months = self.settled_history().months().iter();
        let is_over = is_archived(ends.month()) && months.all(|(month, _)| is_archived(*month));
        (is_over && !self.record.track.is_default()).then_some(ends)
    }

    /// Whether a month that is still kept is past the retention limit.
    pub(super) fn forgets(&self) -> bool {
        let first_kept_so_far = self
            .earliest()
            .map(|month| month.max(self.record.forgotten.until));
        first_kept_so_far.is_some_and(|month| month < self.first_kept)
    }

    fn earliest(&self) -> Option<Month> {
        let first_archived = self.months.first().map(|(month, _)| *month);
        self.record.earliest.into_iter().chain(first_archived).min()
    }

    pub(super) fn settled_history(&self) -> &History {
        &self.turn.user().history
    }

    /// What SQL must confirm before the months are folded.
    pub(super) fn copy(&self, user: &UserId) -> ArchiveCopy {
        ArchiveCopy {
            user: user.clone(),
            incarnation: self.record.incarnation,
            revision: self.record.revision,
            track: self.record.track,
            months: self.months.clone(),
        }
    }

    pub(super) fn fold(&self, user: &UserId) -> (Update, MonthCounts) {
        let occasion = Occasion {
            user,
            at: self.at,
            note: Note::default(),
            after: &self.now,
        };
        let mut update = Update::of_turn(self.record, &self.turn, &occasion);
        update.record.earliest = self.earliest();
        update.record.user.history.fold(self.first_open);
        (
            update,
            MonthCounts {
                archived: self.months.len() as u64,
                forgotten: 0,
            },
        )
    }

    /// `whole` is the settled history with its archived months opened.
    pub(super) fn fold_and_forget(
        &self,
        user: &UserId,
        mut whole: History,
    ) -> (Update, MonthCounts) {
        let (mut update, mut counts) = self.fold(user);
        for &(month, _) in whole.months() {
            if month < self.first_kept {
                if self.record.track.is_default() {
                    // Its key may still be waiting out a TTL.
                    update.extra_steps.push(Step::DeleteMonth(month));
                }
                counts.forgotten += 1;
            }
        }
        whole.fold(self.first_kept);
        update.record.forgotten = whole.summary();
        (update, counts)
    }
}

#[cfg(test)]
mod tests {
    use daybit_shared::{ChangeKind, DaySet};

    use super::*;
    use crate::zones::{Moment, Zones};
    use crate::{config::Config, users::DiceKey};

    fn month(text: &str) -> Month {
        text.parse().unwrap()
    }

    fn user() -> UserId {
        "42".parse().unwrap()
    }

    /// A user who checked in on these days.
    fn record(days: &[&str]) -> Record {
        let rules = Rules::default();
        let mut record = Record::unseen();
        for day in days {
            let day: Day = day.parse().unwrap();
            let mut turn = Turn::begin(record.user, &rules, &day, None);
            turn.check_in(None).unwrap();
            record.user = turn.into_user();
        }
        record.note_earliest_month();
        record
    }

    fn with_plan(record: &Record, config: &Config, now: &str, check: impl FnOnce(Plan<'_>)) {
        let zones = Zones::load(None).unwrap();
        let moment = Moment {
            now: now.parse().unwrap(),
            zones: &zones,
        };
        let dice_key = DiceKey::new(b"a key");
        let id = user();
        let opening = Opening {
            user: record.user.clone(),
            moment,
            dice: dice_key.dice_of(&id),
        };
        check(Plan::new(
            record,
            &config.base_rules(),
            Horizons::new(config),
            opening,
        ));
    }

    fn planned_months(plan: &Plan<'_>) -> Vec<Month> {
        plan.copy(&user())
            .months
            .iter()
            .map(|(month, _)| *month)
            .collect()
    }

    #[test]
    fn old_months_are_folded_and_no_streak_changes() {
        let record = record(&["2026-05-31", "2026-06-01", "2026-07-01", "2026-08-07"]);
        with_plan(
            &record,
            &Config::default(),
            "2026-08-07T12:00:00Z",
            |plan| {
                assert_eq!(planned_months(&plan), [month("2026-05"), month("2026-06")]);
                assert!(!plan.forgets());

                let (update, counts) = plan.fold(&user());
                let history = &update.record.user.history;
                assert_eq!(
                    counts,
                    MonthCounts {
                        archived: 2,
                        forgotten: 0
                    }
                );
                assert_eq!(history.summary().until, month("2026-07"));
                assert_eq!(history.totals(), record.user.history.totals());
                assert!(update.events.is_empty());
            },
        );
    }

    #[test]
    fn a_month_stays_while_a_first_zone_could_bring_it_into_the_make_up_window() {
        let mut record = record(&["2026-01-31"]);
        let now = "2026-03-03T12:00:00Z";
        with_plan(&record, &Config::default(), now, |plan| {
            assert!(plan.is_empty())
        });

        record.user.account.settings.zone = Some("UTC".into());
        with_plan(&record, &Config::default(), now, |plan| {
            assert_eq!(planned_months(&plan), [month("2026-01")]);
        });
    }

    #[test]
    fn only_the_freezes_of_archived_months_are_spent() {
        let mut record = record(&["2026-06-29"]);
        record.user.account.balances.freezes = 3;
        with_plan(
            &record,
            &Config::default(),
            "2026-08-07T12:00:00Z",
            |plan| {
                let (_, june) = plan.copy(&user()).months[0];
                assert_eq!(june.frozen, DaySet::from_iter([29]));

                let (update, _) = plan.fold(&user());
                let kinds: Vec<_> = update.events.iter().map(|event| event.kind).collect();
                assert_eq!(kinds, [ChangeKind::Frozen]);
                assert_eq!(update.record.user.account.balances.freezes, 2);
            },
        );
    }

    #[test]
    fn months_past_the_limit_leave_only_their_summary() {
        let record = record(&["2026-01-01", "2026-01-02", "2026-06-01"]);
        let mut config = Config::default();
        config.archive.forget_after_months = 3;
        with_plan(&record, &config, "2026-08-07T12:00:00Z", |plan| {
            assert!(plan.forgets());

            let (update, counts) = plan.fold_and_forget(&user(), plan.settled_history().clone());
            assert_eq!(
                counts,
                MonthCounts {
                    archived: 2,
                    forgotten: 1
                }
            );
            assert_eq!(update.record.forgotten.until, month("2026-05"));
            assert_eq!(update.extra_steps, [Step::DeleteMonth(month("2026-01"))]);
            assert_eq!(update.record.forgotten.total, 2);
            assert_eq!(update.record.user.history.totals().total, 3);
        });
    }
}
