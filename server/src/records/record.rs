//! A user: their settings, their wallet, and their progress in each track.

use std::mem;

use daybit_shared::{
    Account, Amounts, CheckInOrder, Day, DayAmounts, DaysOffId, History, HistoryStart, Items,
    Month, MonthlyCount, OfferId, Pauses, Peaks, PointLots, Revision, Settings, SkippedPrizes,
    Table, TrackId, TrackPreferences, UndoneDay, User,
};

use super::cut_offs::TokenCutOff;
use crate::support::real_time::RealTime;

/// The default is a user who has never written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    /// The real time of the last write in milliseconds, and always above the previous revision.
    pub(crate) revision: Revision,
    pub(crate) settings: Settings,
    pub(crate) zone_changes: MonthlyCount,
    pub(crate) clock_changes_before: u32,
    pub(crate) tokens_ended: Option<TokenCutOff>,
    pub(crate) wallet: Wallet,
    pub(crate) tracks: Table<TrackId, TrackRecord>,
}

/// What a user can spend in any track.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wallet {
    pub(crate) points: i64,
    pub(crate) cards: i64,
    pub(crate) items: Items,
    pub(crate) purchases: Table<OfferId, MonthlyCount>,
    pub(crate) purchases_ever: Table<OfferId, u32>,
    pub(crate) has_opening: bool,
    pub(crate) lots: PointLots,
}

/// What belongs to a user in one track.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TrackRecord {
    pub(crate) freezes: i64,
    /// Each track is settled by its own writes, so a check-in spends no time on the others.
    pub(crate) last_today: Day,
    pub(crate) best_streak: u32,
    pub(crate) peaks: Peaks,
    pub(crate) skipped: Vec<SkippedPrizes>,
    pub(crate) make_ups: MonthlyCount,
    pub(crate) pauses: Pauses,
    pub(crate) days_off_seen: Option<DaysOffId>,
    pub(crate) activity: DayAmounts,
    pub(crate) order: Option<CheckInOrder>,
    pub(crate) undone: Vec<UndoneDay>,
    pub(crate) streak_repairs: MonthlyCount,
    pub(crate) preferences: TrackPreferences,
    /// In SQL, the history's summary covers only the months that the retention limit has dropped.
    pub(crate) history: History,
    pub(crate) history_start: HistoryStart,
}

impl TrackRecord {
    /// Does to the record what [`User::summarize_before`] does to a user. It also drops the codes,
    /// which are secrets that no read needs.
    pub(crate) fn shorten_for_redis(&mut self, until: Month) {
        for undone in &mut self.undone {
            undone.codes.clear();
        }
        self.activity.forget_before(until.first_day());
        self.skipped
            .retain(|skipped| skipped.outlast_summary(&self.history, until));
        self.history.summarize_before(until);
    }
}

/// The revision of a write that is made now, after one with this revision.
pub(crate) fn next_revision(previous: Revision) -> Revision {
    Revision::new(RealTime::now().unix_millis().max(previous.get() + 1))
}

impl Record {
    pub(crate) fn has_days(&self) -> bool {
        self.tracks
            .values()
            .any(|track_record| track_record.history.totals().total > 0)
    }

    /// The user as the rules engine sees them in one track, which they need not have joined.
    pub(crate) fn user_in(&self, track: TrackId) -> User {
        let track_record = self
            .tracks
            .get(&track)
            .cloned()
            .unwrap_or_else(|| TrackRecord {
                last_today: self.latest_today(),
                ..TrackRecord::default()
            });
        let account = Account {
            settings: self.settings.clone(),
            zone_changes: self.zone_changes,
            clock_changes_before: self.clock_changes_before,
            balances: self.wallet.with_freezes(track_record.freezes),
            purchases: self.wallet.purchases.clone(),
            purchases_ever: self.wallet.purchases_ever.clone(),
            has_opening: self.wallet.has_opening,
            last_today: track_record.last_today,
            best_streak: track_record.best_streak,
            peaks: track_record.peaks,
            skipped: track_record.skipped,
            make_ups: track_record.make_ups,
            pauses: track_record.pauses,
            days_off_seen: track_record.days_off_seen,
            activity: track_record.activity,
            order: track_record.order,
            undone: track_record.undone,
            streak_repairs: track_record.streak_repairs,
            preferences: track_record.preferences,
        };
        User {
            account,
            history: track_record.history,
        }
    }

    /// Takes back the user from [`Record::user_in`] after the rules engine has changed them. The
    /// history must be complete.
    pub(crate) fn set_user_in(&mut self, track: TrackId, User { account, history }: User) {
        self.settings = account.settings;
        self.zone_changes = account.zone_changes;
        self.clock_changes_before = account.clock_changes_before;
        self.wallet = Wallet {
            points: account.balances.points,
            cards: account.balances.cards,
            items: account.balances.items,
            purchases: account.purchases,
            purchases_ever: account.purchases_ever,
            has_opening: account.has_opening,
            lots: mem::take(&mut self.wallet.lots),
        };
        let track_record = TrackRecord {
            freezes: account.balances.freezes,
            last_today: account.last_today,
            best_streak: account.best_streak,
            peaks: account.peaks,
            skipped: account.skipped,
            make_ups: account.make_ups,
            pauses: account.pauses,
            days_off_seen: account.days_off_seen,
            activity: account.activity,
            order: account.order,
            undone: account.undone,
            streak_repairs: account.streak_repairs,
            preferences: account.preferences,
            history_start: HistoryStart::of(&history),
            history,
        };
        self.tracks.set(track, track_record);
    }

    /// The tracks that the user has written to.
    pub(crate) fn track_ids(&self) -> Vec<TrackId> {
        self.tracks.iter().map(|(track, _)| *track).collect()
    }

    /// What the ledger adds up to: the wallet, and the freezes of all tracks.
    pub(crate) fn all_balances(&self) -> Amounts {
        let freezes = self
            .tracks
            .values()
            .map(|track_record| track_record.freezes);
        self.wallet.with_freezes(freezes.sum())
    }

    /// The user's today as of their last write.
    pub(crate) fn latest_today(&self) -> Day {
        let todays = self
            .tracks
            .values()
            .map(|track_record| track_record.last_today);
        todays.max().unwrap_or_default()
    }
}

impl Wallet {
    pub(crate) fn with_freezes(&self, freezes: i64) -> Amounts {
        Amounts {
            points: self.points,
            freezes,
            cards: self.cards,
            items: self.items.clone(),
        }
    }
}
