//! All that is stored about a user, on its way out and back in.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Boost, Event, Membership, Name, TokensEnded, UndoneDayExport, UploadId, UserId};
use crate::{
    Amounts, CheckInOrder, Day, DayAmount, DayStart, DaysOffId, ItemCode, Items, Month, MonthMarks,
    MonthlyCount, OfferId, Pause, Peaks, RemindAt, SkippedPrizes, Summary, Table, TrackId,
    TrackPreferences, User, WeekSummary,
};

/// All that is stored about one user. It is one line of an export. The fields about days are those
/// of the default track.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserExport {
    /// The version of this format, which is 1.
    pub version: u32,
    /// The user's id.
    pub user: UserId,
    /// The name that leaderboards show.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub name: Option<Name>,
    /// The user's own time zone, if they have one.
    pub zone: Option<String>,
    /// The day start that the user chose, if they chose one.
    pub day_start: Option<DayStart>,
    /// The reminder time that the user chose, if they chose one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remind_at: Option<RemindAt>,
    /// Whether the user is kept off the leaderboards. It is left out unless it is true.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden_from_boards: bool,
    /// The user's own boost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boost: Option<Boost>,
    /// When the user's tokens were last ended. It is left out if they never were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens_ended: Option<TokensEnded>,
    /// The user's points, cards and items, and their freezes in the default track.
    pub balances: Balances,
    /// The user's today at their last write.
    pub last_today: Day,
    /// Milestones up to this length are used up, and will not be paid again.
    pub best_streak: u32,
    /// The counts that have already been paid for. It is left out unless a correction has taken a
    /// day away, or a full month has been paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peaks: Option<Peaks>,
    /// The recent prizes that were reached without being paid.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<SkippedPrizes>,
    /// How much of a month's allowance of make-ups is used.
    pub make_ups: UsedInMonth,
    /// The user's pauses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pauses: Vec<Pause>,
    /// The id of the latest days off that have been applied to the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_off_seen: Option<DaysOffId>,
    /// The amount and the goal of each day that has had an activity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub activity: Vec<DayAmount>,
    /// Where the user came on the day of their latest check-in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<CheckInOrder>,
    /// What undos have taken back, and the user can earn again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<UndoneDayExport>,
    /// How many streak repairs were bought in a month. It is left out if none ever was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak_repairs: Option<UsedInMonth>,
    /// The user's own goal and reminder time in the track. It is left out if they have neither.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preferences: Option<TrackPreferences>,
    /// How many of a month's changes of zone and day start are used.
    pub zone_changes: UsedInMonth,
    /// How often the default zone or day start had changed when the user first wrote. It is left out
    /// if it is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_changes_before: Option<u32>,
    /// How often each offer was bought in a month.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schema(value_type = std::collections::HashMap<String, UsedInMonth>)]
    pub purchases: Table<OfferId, UsedInMonth>,
    /// How often each offer was bought in all.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schema(value_type = std::collections::HashMap<String, u32>)]
    pub purchases_ever: Table<OfferId, u32>,
    /// The points by the month in which they were earned. It is left out unless points expire.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schema(value_type = std::collections::HashMap<String, i64>)]
    pub points_by_month: Table<Month, i64>,
    /// Whether an import has brought the user's opening balances. It is left out unless it is true.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_opening: bool,
    /// The codes that the user has been given, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<ItemCode>,
    /// The groups that the user is in. Only the export of a single user has them, because a whole
    /// export lists the groups by themselves. The user's own leaves out those that are hidden.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Membership>,
    /// A summary of what the retention limit has deleted.
    pub forgotten: Forgotten,
    /// The user's days, month by month.
    pub months: Vec<MonthExport>,
    /// The user's other tracks, by id.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schema(value_type = std::collections::HashMap<String, TrackExport>)]
    pub tracks: Table<TrackId, TrackExport>,
    /// The user's ledger, oldest first.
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
            tokens_ended: None,
            balances: account.balances.into(),
            last_today: account.last_today,
            best_streak: account.best_streak,
            peaks: track.peaks,
            skipped: track.skipped,
            make_ups: UsedInMonth::new(account.make_ups),
            pauses: track.pauses,
            days_off_seen: track.days_off_seen,
            activity: track.activity,
            order: track.order,
            undone: track.undone,
            streak_repairs: track.streak_repairs,
            preferences: track.preferences,
            zone_changes: UsedInMonth::new(account.zone_changes),
            clock_changes_before: Some(account.clock_changes_before).filter(|count| *count > 0),
            purchases: purchases.collect(),
            purchases_ever: account.purchases_ever,
            points_by_month: Table::default(),
            has_opening: account.has_opening,
            codes: Vec::new(),
            groups: Vec::new(),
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
            skipped: self.skipped.clone(),
            make_ups: self.make_ups,
            pauses: self.pauses.clone(),
            days_off_seen: self.days_off_seen,
            activity: self.activity.clone(),
            order: self.order,
            undone: self.undone.clone(),
            streak_repairs: self.streak_repairs,
            preferences: self.preferences,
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

/// What belongs to a user in one track other than the default one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TrackExport {
    /// The user's freezes in this track.
    pub freezes: i64,
    /// The user's today at their last write.
    pub last_today: Day,
    /// Milestones up to this length are used up, and will not be paid again.
    pub best_streak: u32,
    /// The counts that have already been paid for. It is left out unless a correction has taken a
    /// day away, or a full month has been paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peaks: Option<Peaks>,
    /// The recent prizes that were reached without being paid.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<SkippedPrizes>,
    /// How much of a month's allowance of make-ups is used.
    pub make_ups: UsedInMonth,
    /// The user's pauses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pauses: Vec<Pause>,
    /// The id of the latest days off that have been applied to the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_off_seen: Option<DaysOffId>,
    /// The amount and the goal of each day that has had an activity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub activity: Vec<DayAmount>,
    /// Where the user came on the day of their latest check-in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<CheckInOrder>,
    /// What undos have taken back, and the user can earn again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<UndoneDayExport>,
    /// How many streak repairs were bought in a month. It is left out if none ever was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak_repairs: Option<UsedInMonth>,
    /// The user's own goal and reminder time in the track. It is left out if they have neither.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preferences: Option<TrackPreferences>,
    /// A summary of what the retention limit has deleted.
    pub forgotten: Summary,
    /// The user's days, month by month.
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
            skipped: account.skipped.clone(),
            make_ups: UsedInMonth::new(account.make_ups),
            pauses: account.pauses.all().to_vec(),
            days_off_seen: account.days_off_seen,
            activity: account.activity.all().to_vec(),
            order: account.order,
            undone: account.undone.iter().map(UndoneDayExport::from).collect(),
            streak_repairs: (account.streak_repairs.used > 0)
                .then(|| UsedInMonth::new(account.streak_repairs)),
            preferences: account.preferences.unless_default(),
            forgotten: history.summary(),
            months,
        }
    }
}

/// Balances, or a change to them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = Amounts)]
pub struct Balances {
    /// The number of points.
    pub points: i64,
    /// The number of freezes.
    pub freezes: i64,
    /// The number of make-up cards.
    pub cards: i64,
    /// The number of each item.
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

/// How often something was done in one month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UsedInMonth {
    /// The month that was counted.
    pub month: Month,
    /// How many times it was done in that month.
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

/// A summary of what the retention limit has deleted: the days before `until`, and old events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Forgotten {
    /// The first month that the summary does not include.
    pub until: Month,
    /// How many days were checked before `until`.
    pub total: u32,
    /// The length of the longest streak before `until`.
    pub longest: u32,
    /// The length of the streak that was still alive when `until` began, or 0 if there was none. On
    /// a weekly track, it counts only weeks that had ended by then.
    pub open_run: u32,
    /// The last day that was checked before `until`.
    pub last_checked: Option<Day>,
    /// How weeks are counted, and how far the last one had got. Only a weekly track has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub week: Option<WeekSummary>,
    /// The sum of the changes to balances in the events that were deleted.
    pub amounts: Balances,
}

/// One month of an export. Days are numbered from 1, and the optional lists are left out if they
/// are empty. A day in `rest_days`, `paused` or `days_off` is excused, unless it is checked or
/// frozen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MonthExport {
    /// The month that the days are in.
    pub month: Month,
    /// The days that are checked, including those in `made_up`.
    pub checked: Vec<u32>,
    /// The days that were checked by a make-up.
    pub made_up: Vec<u32>,
    /// The days that are frozen.
    pub frozen: Vec<u32>,
    /// The checked days that a correction took away. Checking them again earns nothing.
    pub revoked: Vec<u32>,
    /// The days of `frozen` on which no freeze was spent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen_free: Vec<u32>,
    /// The days that were rest days.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rest_days: Vec<u32>,
    /// The days that were in one of the user's pauses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paused: Vec<u32>,
    /// The days that were declared off for everyone.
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

/// One page of an export.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ExportPage {
    /// The users on this page.
    pub users: Vec<UserExport>,
    /// The users who cannot be exported. A backup is not whole unless this is empty.
    pub left_out: Vec<LeftOut>,
    /// Pass this as `after`, even if the page is empty. It is null on the last page.
    pub next: Option<String>,
}

/// A user who is stored, but cannot be exported.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct LeftOut {
    /// The user's id.
    pub user: UserId,
    /// Why the user cannot be exported.
    pub detail: String,
}

/// Exported users to put back.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Restore {
    /// The users, as an export gave them.
    pub users: Vec<UserExport>,
    /// The upload that holds the events, if they were sent ahead. `users` then has just one user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<Upload>,
    /// If true, users who have been erased here since the export are restored too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_erased: Option<bool>,
    /// If true, the request reports what would happen, but stores nothing.
    pub dry_run: Option<bool>,
}

/// What a restore did.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct RestoreReport {
    /// How many users were restored.
    pub restored: u64,
    /// How many users were already here, with the same days, settings and balances.
    pub existing: u64,
    /// The users who were already here with other data. They are left as they are.
    pub conflicts: Vec<UserId>,
    /// How many users were left out, because they have been erased here since the export.
    pub erased: u64,
}

/// One part of a ledger that is too long for one request.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RestoreEvents {
    /// A name that you make up. It is the same for each part.
    #[schema(value_type = String, max_length = 64)]
    pub upload: UploadId,
    /// The user whose ledger this is.
    pub user: UserId,
    /// How many events come before this part.
    pub first: u32,
    /// The events of this part, oldest first.
    pub events: Vec<Event>,
    /// If true, the request checks the events, but stores nothing.
    pub dry_run: Option<bool>,
}

/// A ledger that was sent ahead in parts.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    /// The name that its parts gave as `upload`.
    #[schema(value_type = String, max_length = 64)]
    pub id: UploadId,
    /// How many events its parts hold together.
    pub events: u64,
}
