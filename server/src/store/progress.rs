//! A user's progress in each track, and how a record turns from one track to another.

use std::mem;

use daybit_shared::{
    Amounts, Day, DayAmounts, DaysOffId, History, Month, MonthlyCount, Pauses, Peaks, Summary,
    Table, TrackId,
};

use super::Record;

/// What belongs to a user in one track.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub(crate) freezes: i64,
    /// Each track is settled by its own writes, so a check-in spends no time on the others.
    pub(crate) last_today: Day,
    pub(crate) best_streak: u32,
    pub(crate) peaks: Peaks,
    pub(crate) make_ups: MonthlyCount,
    pub(crate) pauses: Pauses,
    pub(crate) days_off_seen: Option<DaysOffId>,
    pub(crate) activity: DayAmounts,
    pub(crate) history: History,
    pub(crate) forgotten: Summary,
    pub(crate) earliest: Option<Month>,
}

impl Progress {
    /// The first month that SQL holds, and that is not forgotten.
    pub(crate) fn first_archived_month(&self) -> Option<Month> {
        let first_kept = self.earliest?.max(self.forgotten.until);
        (!self.history.is_open(first_kept)).then_some(first_kept)
    }
}

/// What a record keeps of the ended tracks that only SQL holds, however many they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shelf {
    /// Each of them had ended by this day. So a track that never did is not among them.
    pub(crate) ended_by: Day,
    /// The first of their months that is not forgotten.
    pub(crate) first_kept: Option<Month>,
}

impl Record {
    /// Whether it holds progress in this track.
    pub(crate) fn has_track(&self, track: TrackId) -> bool {
        self.track == track || self.others.get(&track).is_some()
    }

    /// With the one in focus first.
    pub(crate) fn tracks(&self) -> Vec<TrackId> {
        let others = self.others.iter().map(|(track, _)| *track);
        [self.track].into_iter().chain(others).collect()
    }

    /// A track that it does not hold is begun. Its today is no earlier than that of the old focus.
    pub(crate) fn focus(&mut self, track: TrackId) {
        if self.track == track {
            return;
        }
        let mut progress = self.others.remove(&track).unwrap_or_else(|| Progress {
            last_today: self.user.account.last_today,
            ..Progress::default()
        });
        self.swap_progress(&mut progress);
        self.others.set(self.track, progress);
        self.track = track;
    }

    /// A record of that track and no other, to look at. It must never be stored.
    pub(crate) fn only(&self, track: TrackId) -> Self {
        let mut alone = Self {
            user: self.user.clone(),
            others: Table::default(),
            ..*self
        };
        if let Some(progress) = self.others.get(&track) {
            alone.others.set(track, progress.clone());
        }
        alone.focus(track);
        alone.others = Table::default();
        alone
    }

    /// [`Record::only`] for each of its tracks.
    pub(crate) fn each_track(&self) -> impl Iterator<Item = Self> {
        self.tracks().into_iter().map(|track| self.only(track))
    }

    /// Takes the progress in the track that `other` has in focus, and nothing else of it.
    pub(crate) fn take_progress(&mut self, mut other: Self) {
        let mut progress = Progress::default();
        other.swap_progress(&mut progress);
        if other.track == self.track {
            self.swap_progress(&mut progress);
        } else {
            self.others.set(other.track, progress);
        }
    }

    /// Lends out the progress in the track that is in focus.
    pub(super) fn change_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> T {
        let mut progress = Progress::default();
        self.swap_progress(&mut progress);
        let result = change(&mut progress);
        self.swap_progress(&mut progress);
        result
    }

    /// What the ledger adds up to: the wallet, and the freezes of all the tracks that it holds.
    pub(crate) fn all_balances(&self) -> Amounts {
        let other_freezes = self.others.values().map(|progress| progress.freezes).sum();
        self.user
            .account
            .balances
            .plus(&Amounts::freezes(other_freezes))
    }

    /// The latest today of any of its tracks.
    pub(crate) fn latest_today(&self) -> Day {
        let others = self.others.values().map(|progress| progress.last_today);
        others.fold(self.user.account.last_today, Day::max)
    }

    fn swap_progress(&mut self, progress: &mut Progress) {
        let account = &mut self.user.account;
        mem::swap(&mut account.balances.freezes, &mut progress.freezes);
        mem::swap(&mut account.last_today, &mut progress.last_today);
        mem::swap(&mut account.best_streak, &mut progress.best_streak);
        mem::swap(&mut account.peaks, &mut progress.peaks);
        mem::swap(&mut account.make_ups, &mut progress.make_ups);
        mem::swap(&mut account.pauses, &mut progress.pauses);
        mem::swap(&mut account.days_off_seen, &mut progress.days_off_seen);
        mem::swap(&mut account.activity, &mut progress.activity);
        mem::swap(&mut self.user.history, &mut progress.history);
        mem::swap(&mut self.forgotten, &mut progress.forgotten);
        mem::swap(&mut self.earliest, &mut progress.earliest);
    }
}
