use serde::{Deserialize, Serialize};

use crate::{
    Amounts, Day, DayAmounts, DayRange, DayStart, DaysOffId, History, LocalClock, Month, OfferId,
    PastClock, Pauses, Peaks, RemindAt, RewardRule, Rules, SkippedPrizes, Table, TrackPreferences,
    UndoneDay, UserBoost,
};

/// One user, as the rules of one track see them. The default is a user who was never seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct User {
    pub account: Account,
    pub history: History,
}

/// All but the days. The settings, the purchases, the changes of clock and every balance except
/// freezes are shared by all tracks. The rest belongs to this one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub settings: Settings,
    pub balances: Amounts,
    /// Today as of the last write. Today is never earlier, and freezes are settled for the days
    /// before it.
    pub last_today: Day,
    /// The highest that `longest` has ever been. Milestones up to it are used up.
    pub best_streak: u32,
    pub peaks: Peaks,
    pub skipped: Vec<SkippedPrizes>,
    pub make_ups: MonthlyCount,
    pub pauses: Pauses,
    /// The latest days off that have been applied to the days before `last_today`.
    pub days_off_seen: Option<DaysOffId>,
    /// The progress towards the goal of each day in the open months.
    pub activity: DayAmounts,
    /// The order of the latest check-in that has one.
    pub order: Option<CheckInOrder>,
    pub preferences: TrackPreferences,
    pub streak_repairs: MonthlyCount,
    /// Earliest day first.
    pub undone: Vec<UndoneDay>,
    pub zone_changes: MonthlyCount,
    /// How often the default clock had changed when the user first wrote.
    pub clock_changes_before: u32,
    /// Purchases of each offer. The next purchase drops the counts of months that have ended.
    pub purchases: Table<OfferId, MonthlyCount>,
    /// All purchases of each offer. The calendar sells nothing, so its snapshot leaves them out.
    #[serde(skip)]
    pub purchases_ever: Table<OfferId, u32>,
    /// Whether an import has brought the opening balances.
    pub has_opening: bool,
}

impl Account {
    pub fn count_purchase(&mut self, offer: &OfferId, month: Month) {
        self.purchases.retain(|_, count| count.used_in(month) > 0);
        let mut count = self.purchases.get(offer).copied().unwrap_or_default();
        count.use_one(month);
        self.purchases.set(offer.clone(), count);
        let ever = self.purchases_ever.get(offer).copied().unwrap_or(0);
        self.purchases_ever
            .set(offer.clone(), ever.saturating_add(1));
    }

    #[cfg(feature = "wire")]
    pub(crate) fn uncount_purchase(&mut self, offer: &OfferId, month: Month) {
        if let Some(count) = self.purchases.get_mut(offer) {
            count.return_one(month);
        }
        if let Some(ever) = self.purchases_ever.get_mut(offer) {
            *ever = ever.saturating_sub(1);
        }
        self.purchases_ever.retain(|_, ever| *ever > 0);
    }

    /// `None` unless an undo has unchecked the day.
    pub fn undone_check_in(&self, day: Day) -> Option<&UndoneDay> {
        let mut all = self.undone.iter();
        all.find(|undone| undone.day == day && undone.was_checked)
    }

    /// The undone days that have lost the prize that `rule` lists under `count`.
    pub(crate) fn days_taken_back(
        &self,
        rule: RewardRule,
        count: u32,
    ) -> impl Iterator<Item = Day> {
        let has_prize = move |undone: &&UndoneDay| {
            let mut prizes = undone.prizes.iter();
            prizes.any(|prize| prize.rule == rule && prize.days == Some(count))
        };
        self.undone
            .iter()
            .filter(has_prize)
            .map(|undone| undone.day)
    }

    /// How many more freezes can be earned or bought.
    pub(crate) fn room_for_freezes(&self, rules: &Rules) -> i64 {
        (i64::from(rules.freezes.max_held.get()) - self.balances.freezes).max(0)
    }

    pub(crate) fn room_for_cards(&self) -> i64 {
        (Amounts::MOST_CARDS - self.balances.cards).max(0)
    }
}

/// Where a user came among those who checked in to a track on one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct CheckInOrder {
    /// The day that was checked.
    pub day: Day,
    /// It is 1 for the first user.
    pub order: u32,
}

/// The user's own settings. Where one is `None`, the rules give the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub name: Option<String>,
    pub zone: Option<String>,
    pub day_start: Option<DayStart>,
    pub remind_at: Option<RemindAt>,
    /// Only an operator sets this.
    pub hidden_from_boards: bool,
    /// Only an operator sets this. It stays when it has run out, in case the clock is wrong.
    pub boost: Option<UserBoost>,
}

impl Settings {
    /// The zone and day start that apply.
    pub fn clock<'a>(&'a self, rules: &'a Rules) -> LocalClock<'a> {
        self.clock_over(rules.clock(), rules.user_zones)
    }

    /// The zone and day start that these settings give under an earlier default clock.
    pub(crate) fn clock_under<'a>(&'a self, past: &'a PastClock) -> LocalClock<'a> {
        let default = LocalClock {
            zone: &past.zone,
            day_start: past.day_start,
        };
        self.clock_over(default, past.user_zones)
    }

    fn clock_over<'a>(&'a self, default: LocalClock<'a>, user_zones: bool) -> LocalClock<'a> {
        if !user_zones {
            return default;
        }
        LocalClock {
            zone: self.zone.as_deref().unwrap_or(default.zone),
            day_start: self.day_start.unwrap_or(default.day_start),
        }
    }
}

/// How much of a monthly allowance is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MonthlyCount {
    pub month: Month,
    pub used: u32,
}

impl MonthlyCount {
    // A first zone can move today back a month. That must not refill the allowance.
    pub(crate) fn used_in(self, month: Month) -> u32 {
        if month > self.month { 0 } else { self.used }
    }

    /// What was used in a month that is still to come counts against this one.
    pub(crate) fn rewind_to(&mut self, month: Month) {
        self.month = self.month.min(month);
    }

    /// Adds what another user has used in this month.
    #[cfg(feature = "wire")]
    pub(crate) fn include(&mut self, other: Self, month: Month) {
        self.used = self.used_in(month).saturating_add(other.used_in(month));
        self.month = self.month.max(month);
    }

    /// `month` is the one in which it was used. A month that has ended has no allowance to refill.
    #[cfg(feature = "wire")]
    pub(crate) fn return_one(&mut self, month: Month) {
        if self.month == month {
            self.used = self.used.saturating_sub(1);
        }
    }

    pub(crate) fn use_one(&mut self, month: Month) {
        self.used = self.used_in(month).saturating_add(1);
        self.month = self.month.max(month);
    }
}

/// A count of checked days, and the highest that it has ever been.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub(crate) count: u32,
    pub(crate) peak: u32,
}

impl Tally {
    /// The count after one more day, if it has never been so high.
    pub(crate) fn next_if_new(self) -> Option<u32> {
        (self.count >= self.peak).then_some(self.count + 1)
    }
}

impl User {
    /// Moves the months before `until` into the history's summary, and drops their amounts. No
    /// streak or prize changes.
    pub fn summarize_before(&mut self, until: Month) {
        self.account.activity.forget_before(until.first_day());
        self.account
            .skipped
            .retain(|skipped| skipped.outlast_summary(&self.history, until));
        self.history.summarize_before(until);
    }

    pub(crate) fn month_tally(&self, month: Month) -> Tally {
        Tally {
            count: self.history.marks(month).checked.count(),
            peak: self.account.peaks.of_month(month, &self.history),
        }
    }

    pub(crate) fn week_tally(&self, week: DayRange) -> Tally {
        Tally {
            count: self.history.count_in(week).checked,
            peak: self.account.peaks.of_week(week, &self.history),
        }
    }

    pub(crate) fn total_tally(&self) -> Tally {
        Tally {
            count: self.history.totals().total,
            peak: self.account.peaks.of_total(&self.history),
        }
    }
}
