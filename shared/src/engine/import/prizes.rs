//! What a user can earn once an import has been undone.
//!
//! An import uses prizes up without paying them, so its undo releases them. But its days may have
//! helped the user to a prize that was paid, and that must not be paid again:
//!
//! | Paid since the import | What keeps it from being paid again |
//! |---|---|
//! | A milestone | The best streak stays at least that long. |
//! | A prize for the days in all, or in a month | That count becomes a peak. |
//! | A step of a daily ladder that does not cycle | The same. |
//! | A lap of a streak that had imported days | It counts as lost. |
//! | Something that the ledger does not list | The days go as by a correction, and nothing is released. |

use crate::{
    DailyBy, Day, Event, EventDetails, EventType, Peaks, RewardRule, RulesEngine, Status, Table,
};

/// What a user's ledger says that they have been paid, before and since one import.
#[derive(Clone, Debug, Default)]
pub(super) struct PrizesPaid {
    /// The longest streak before the import, or the highest milestone that was paid after it.
    best_streak: u32,
    since_import: Vec<PaidPart>,
    /// A correction that pays does not list its prizes.
    has_unlisted: bool,
    follows_correction: bool,
    /// How many days corrections have unchecked. Each may have lost a paid lap, which the import
    /// then made good.
    days_corrected: u32,
    /// A later day means that the user has checked in since the ledger was read.
    last_checked: Option<Day>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PaidPart {
    rule: RewardRule,
    count: u32,
    day: Day,
}

/// All that has to stay used up once the days are gone, apart from peaks.
pub(super) struct UsedUp {
    best_streak: u32,
    /// The laps that were lost already, or were paid with the import's help, by their length.
    lost_laps: Table<u32, u32>,
}

impl PrizesPaid {
    pub(super) fn add(&mut self, event: &Event, is_since_import: bool) {
        let details = &event.details;
        let is_adjustment = details.event_type() == EventType::Adjusted;
        let is_from_correction =
            self.follows_correction && event.metadata.idempotency_key.is_none();
        self.has_unlisted |= is_since_import && is_adjustment && is_from_correction;
        self.follows_correction = matches!(details, EventDetails::Corrected { .. });
        if let EventDetails::Corrected { days, status, .. } = details
            && !status.is_checked()
        {
            self.days_corrected += days.len() as u32;
        }

        let checked = details
            .statuses()
            .into_iter()
            .filter(|(_, status)| Status::is_checked(*status));
        self.last_checked = self.last_checked.max(checked.map(|(day, _)| day).max());
        // The days of another import count for as long as they are in the history. A freeze that an
        // import's write happens to store already has those days in its `after`.
        let is_own = event.metadata.import.is_none() && !details.is_from_settling();
        if let Some(after) = event.after.filter(|_| is_own && !is_since_import) {
            self.best_streak = self.best_streak.max(after.current);
        }
        let (Some(earnings), Some(day)) = (details.earnings(), details.day()) else {
            return;
        };
        let milestones = earnings.milestones.iter().copied();
        self.best_streak = milestones.fold(self.best_streak, u32::max);
        if is_since_import {
            let mut paid = Vec::from_iter(earnings.parts.iter().map(|part| PaidPart {
                rule: part.rule,
                count: part.days.unwrap_or_default(),
                day,
            }));
            // A prize and its draw are two parts, but were paid once.
            paid.dedup();
            self.since_import.extend(paid);
        }
    }

    fn by_rule(&self, rule: RewardRule) -> impl Iterator<Item = &PaidPart> {
        self.since_import
            .iter()
            .filter(move |part| part.rule == rule)
    }
}

impl RulesEngine<'_> {
    /// Call it while `days`, which are in order, are still in the history. `None` means that nothing
    /// can be released.
    pub(super) fn note_prizes_before_undo(
        &mut self,
        days: &[Day],
        paid: &PrizesPaid,
    ) -> Option<UsedUp> {
        let history = &self.user.history;
        let is_ledger_behind = history.last_checked_by(Day::LAST) > paid.last_checked;
        if paid.has_unlisted || is_ledger_behind {
            days.iter().for_each(|day| self.note_peaks(*day));
            return None;
        }
        let mut peaks = self.peaks_of_paid_counts(paid);
        self.note_paid_steps(paid, &mut peaks);
        self.user.account.peaks.include(&peaks);
        Some(UsedUp {
            best_streak: paid.best_streak,
            lost_laps: self.laps_to_stay_lost(days, paid),
        })
    }

    pub(super) fn release_prizes_after_undo(&mut self, used_up: &UsedUp) {
        let account = &mut self.user.account;
        account.best_streak = account.best_streak.min(used_up.best_streak);
        let mut lost_laps = Table::default();
        for (&length, &most) in used_up.lost_laps.iter() {
            lost_laps.set(length, most.min(account.peaks.lost_laps_of(length)));
        }
        lost_laps.retain(|_, lost| *lost > 0);
        account.peaks.lost_laps = lost_laps;
        self.forget_skipped_beyond_counts();
    }

    fn peaks_of_paid_counts(&self, paid: &PrizesPaid) -> Peaks {
        let mut peaks = Peaks::default();
        let totals = paid.by_rule(RewardRule::Totals).map(|part| part.count);
        peaks.total = totals.max().unwrap_or_default();
        for part in paid.by_rule(RewardRule::Monthly) {
            let month = part.day.month();
            peaks.months.set(month, part.count);
            if self.is_full(month, self.rules.rest_days) {
                peaks.note_full(month);
            }
        }
        peaks
    }

    /// Only today's ladder can be climbed again. Its last step repeats, as all do if it cycles.
    fn note_paid_steps(&self, paid: &PrizesPaid, peaks: &mut Peaks) {
        let rewards = &self.rules.rewards;
        let history = &self.user.history;
        if rewards.cycle || self.climbs_by_run() {
            return;
        }
        let week = history.period_of(self.today);
        let month = self.today.month();
        let is_on_ladder = |part: &&PaidPart| match rewards.daily_by {
            DailyBy::Total => true,
            DailyBy::Month => part.day.month() == month,
            DailyBy::Streak => week.contains(part.day),
        };
        let steps_paid = paid.by_rule(RewardRule::Daily).filter(is_on_ladder).count() as u32;
        let count = self.tally_before(self.today).count;
        let peak = count.min(rewards.daily.len().saturating_sub(1) as u32);
        if steps_paid == 0 || count.saturating_sub(steps_paid) >= peak {
            return;
        }
        let mut steps = Peaks::default();
        match rewards.daily_by {
            DailyBy::Total => steps.total = peak,
            DailyBy::Month => steps.months.set(month, peak),
            DailyBy::Streak => steps.weeks.set(week.from, peak),
        }
        peaks.include(&steps);
    }

    /// The most laps of each length that can count as lost afterwards.
    fn laps_to_stay_lost(&self, days: &[Day], paid: &PrizesPaid) -> Table<u32, u32> {
        let mut limits = self.user.account.peaks.lost_laps.clone();
        for length in self.rules.lap_lengths() {
            let paid_laps = |rule| {
                let laps = paid.by_rule(rule).filter(|part| part.count == length);
                laps.filter(|part| self.is_in_run_with(part.day, days))
                    .count() as u32
            };
            let helped = paid_laps(RewardRule::Every).max(paid_laps(RewardRule::EarnEvery));
            let lost = self.user.account.peaks.lost_laps_of(length) + helped;
            limits.set(length, lost + paid.days_corrected);
        }
        limits
    }

    /// A run of weeks has gaps between its days, so on a weekly track any of them may be in it.
    fn is_in_run_with(&self, day: Day, others: &[Day]) -> bool {
        let history = &self.user.history;
        let (before, after) = others.split_at(others.partition_point(|other| *other < day));
        let mut nearest = before.last().into_iter().chain(after.first());
        history.week_rule().is_some() || nearest.any(|other| history.has_run_from(*other, day))
    }
}
