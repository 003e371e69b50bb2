//! All that is stored about a user, on its way out and back in.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Boost, Event, Name, UploadId, UserId};
use crate::{
    Amounts, Day, DayAmount, DayStart, DaysOffId, Items, Month, MonthMarks, MonthlyCount, OfferId,
    Pause, Peaks, RemindAt, Summary, Table, TrackId, User, WeekSummary,
};

/// All that is stored about one user, and one line of an export.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserExport {
    /// The version of this format: 1.
    pub version: u32,
    pub user: UserId,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub name: Option<Name>,
    pub zone: Option<String>,
    pub day_start: Option<DayStart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remind_at: Option<RemindAt>,
    /// Left out unless it is true.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden_from_boards: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boost: Option<Boost>,
    pub balances: Balances,
    /// Today as of the last write.
    pub last_today: Day,
    /// Milestones up to this length are used up.
    pub best_streak: u32,
    /// Left out unless a correction has taken a checked day away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peaks: Option<Peaks>,
    pub make_ups: UsedInMonth,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pauses: Vec<Pause>,
    /// The latest days off that have been applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_off_seen: Option<DaysOffId>,
    /// Towards the goals of the last few days.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub activity: Vec<DayAmount>,
    pub zone_changes: UsedInMonth,
    /// How often each offer was bought.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schema(value_type = std::collections::HashMap<String, UsedInMonth>)]
    pub purchases: Table<OfferId, UsedInMonth>,
    pub forgotten: Forgotten,
    pub months: Vec<MonthExport>,
    /// Those other than the default one, which the fields above are about.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schema(value_type = std::collections::HashMap<String, TrackExport>)]
    pub tracks: Table<TrackId, TrackExport>,
    pub events: Vec<Event>,
}

impl UserExport {
    pub const VERSION: u32 = 1;

    /// Every month of the history that is not forgotten must be open. `carried` is the sum of the
    /// forgotten events.
    pub fn new(id: UserId, user: User, events: Vec<Event>, carried: Amounts) -> Self {
        let track = TrackExport::new(&user);
        let account = user.account;
        let days = track.forgotten;
        let forgotten = Forgotten {
            until: days.until,
            total: days.total,
            longest: days.longest,
            open_run: days.open_run,
            last_checked: days.last_checked,
            week: days.week,
            amounts: carried.into(),
        };
        let purchases = account.purchases.iter();
        let purchases = purchases.map(|(offer, count)| (offer.clone(), UsedInMonth::new(*count)));
        Self {
            version: Self::VERSION,
            user: id,
            name: account.settings.name.and_then(|name| name.try_into().ok()),
            zone: account.settings.zone,
            day_start: account.settings.day_start,
            remind_at: account.settings.remind_at,
            hidden_from_boards: account.settings.hidden_from_boards,
            boost: account.settings.boost.map(Boost::from),
            balances: account.balances.into(),
            last_today: account.last_today,
            best_streak: account.best_streak,
            peaks: track.peaks,
            make_ups: UsedInMonth::new(account.make_ups),
            pauses: track.pauses,
            days_off_seen: track.days_off_seen,
            activity: track.activity,
            zone_changes: UsedInMonth::new(account.zone_changes),
            purchases: purchases.collect(),
            forgotten,
            months: track.months,
            tracks: Table::default(),
            events,
        }
    }

    /// Each track, with the default one first.
    pub fn all_tracks(&self) -> impl Iterator<Item = (TrackId, TrackExport)> {
        let forgotten = &self.forgotten;
        let default = TrackExport {
            freezes: self.balances.freezes,
            last_today: self.last_today,
            best_streak: self.best_streak,
            peaks: self.peaks.clone(),
            make_ups: self.make_ups,
            pauses: self.pauses.clone(),
            days_off_seen: self.days_off_seen,
            activity: self.activity.clone(),
            forgotten: Summary {
                until: forgotten.until,
                total: forgotten.total,
                longest: forgotten.longest,
                open_run: forgotten.open_run,
                last_checked: forgotten.last_checked,
                week: forgotten.week,
            },
            months: self.months.clone(),
        };
        let others = self.tracks.iter().map(|(id, track)| (*id, track.clone()));
        [(TrackId::DEFAULT, default)].into_iter().chain(others)
    }
}

/// What belongs to a user in one track. The fields mean what they do for the default one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TrackExport {
    pub freezes: i64,
    pub last_today: Day,
    pub best_streak: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peaks: Option<Peaks>,
    pub make_ups: UsedInMonth,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pauses: Vec<Pause>,
    /// The latest days off that have been applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_off_seen: Option<DaysOffId>,
    /// Towards the goals of the last few days.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub activity: Vec<DayAmount>,
    pub forgotten: Summary,
    pub months: Vec<MonthExport>,
}

impl TrackExport {
    /// Every month of the history that is not forgotten must be open.
    pub fn new(User { account, history }: &User) -> Self {
        let mut months = Vec::new();
        for &(month, marks) in history.months() {
            if marks != MonthMarks::default() {
                months.push(MonthExport::new(month, marks));
            }
        }
        Self {
            freezes: account.balances.freezes,
            last_today: account.last_today,
            best_streak: account.best_streak,
            peaks: (account.peaks != Peaks::default()).then(|| account.peaks.clone()),
            make_ups: UsedInMonth::new(account.make_ups),
            pauses: account.pauses.all().to_vec(),
            days_off_seen: account.days_off_seen,
            activity: account.activity.all().to_vec(),
            forgotten: history.summary(),
            months,
        }
    }
}

/// Balances, or a change to them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = Amounts)]
pub struct Balances {
    pub points: i64,
    pub freezes: i64,
    pub cards: i64,
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
}

impl Balances {
    pub fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points,
            freezes: self.freezes,
            cards: self.cards,
            items: self.items.clone(),
        }
    }
}

impl From<Amounts> for Balances {
    fn from(amounts: Amounts) -> Self {
        Self {
            points: amounts.points,
            freezes: amounts.freezes,
            cards: amounts.cards,
            items: amounts.items,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UsedInMonth {
    pub month: Month,
    pub used: u32,
}

impl UsedInMonth {
    fn new(count: MonthlyCount) -> Self {
        Self {
            month: count.month,
            used: count.used,
        }
    }
}

/// What is left of the days before `until`, and of the events, that the retention limit dropped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Forgotten {
    pub until: Month,
    pub total: u32,
    pub longest: u32,
    pub open_run: u32,
    pub last_checked: Option<Day>,
    /// Left out unless streaks count weeks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub week: Option<WeekSummary>,
    pub amounts: Balances,
}

/// Days are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MonthExport {
    pub month: Month,
    pub checked: Vec<u32>,
    pub made_up: Vec<u32>,
    pub frozen: Vec<u32>,
    pub revoked: Vec<u32>,
    /// Those of `frozen` on which no freeze was spent. It and the rest are left out if empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen_free: Vec<u32>,
    /// A day among these three is excused, unless it is checked or frozen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rest_days: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paused: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub days_off: Vec<u32>,
}

impl MonthExport {
    fn new(month: Month, marks: MonthMarks) -> Self {
        Self {
            month,
            checked: marks.checked.numbers(),
            made_up: marks.made_up.numbers(),
            frozen: marks.frozen.numbers(),
            revoked: marks.revoked.numbers(),
            frozen_free: marks.frozen_free.numbers(),
            rest_days: marks.excuses.rest.numbers(),
            paused: marks.excuses.paused.numbers(),
            days_off: marks.excuses.off.numbers(),
        }
    }
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ExportPage {
    pub users: Vec<UserExport>,
    /// A backup that lacks these users is not whole.
    pub left_out: Vec<LeftOut>,
    /// Pass this as `after`, even if the page is empty. Null on the last page.
    pub next: Option<String>,
}

/// A user who is stored, but cannot be exported.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct LeftOut {
    pub user: UserId,
    pub detail: String,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Restore {
    pub users: Vec<UserExport>,
    /// The events of the one user in `users`, if they were sent ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<Upload>,
    /// Reports what would happen, and stores nothing.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct RestoreReport {
    pub restored: u64,
    /// Users who were here already with the same days, settings and balances.
    pub existing: u64,
    /// Users who were here already with other data. They are left as they are.
    pub conflicts: Vec<UserId>,
}

/// One part of a ledger that is too long for one request.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RestoreEvents {
    /// A name that the caller makes up, the same for each part.
    #[schema(value_type = String, max_length = 64)]
    pub upload: UploadId,
    pub user: UserId,
    /// How many events come before this part.
    pub first: u32,
    pub events: Vec<Event>,
    /// Checks the events, and stores nothing.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    #[schema(value_type = String, max_length = 64)]
    pub id: UploadId,
    /// How many events its parts hold together.
    pub events: u64,
}
