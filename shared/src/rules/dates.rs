//! What follows from a track's first and last day.

use crate::{Day, DayRange, Month, Rules};

/// Where a track stands on some day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    ToCome { starts: Day },
    Running,
    Ended { ends: Day },
}

impl Phase {
    /// This is also true of a track that was ended before its first day.
    pub fn is_ended(self) -> bool {
        matches!(self, Self::Ended { .. })
    }
}

impl Rules {
    /// The days that take check-ins. There are none if the track was ended by its first day.
    pub fn dates(&self) -> DayRange {
        DayRange {
            from: self.starts.unwrap_or(Day::FIRST),
            to: self.ends.unwrap_or(Day::LAST),
        }
    }

    /// The track's dates, if it is a campaign: one that has both a first and a last day.
    pub fn campaign(&self) -> Option<DayRange> {
        let (from, to) = self.starts.zip(self.ends)?;
        (from <= to).then_some(DayRange { from, to })
    }

    pub fn phase(&self, day: Day) -> Phase {
        let DayRange {
            from: starts,
            to: ends,
        } = self.dates();
        if ends < day.max(starts) {
            Phase::Ended { ends }
        } else if day < starts {
            Phase::ToCome { starts }
        } else {
            Phase::Running
        }
    }

    /// Whether the day is within the track's dates.
    pub fn runs_on(&self, day: Day) -> bool {
        self.dates().contains(day)
    }

    pub fn has_ended_by(&self, day: Day) -> bool {
        self.ends.is_some_and(|ends| ends < day)
    }

    /// Whether a user whose today is `day` may know of the track. The default one is always known.
    pub fn is_announced_by(&self, day: Day) -> bool {
        let first = self.announce_from.or(self.starts);
        self.track.is_default() || first.is_none_or(|first| first <= day)
    }

    /// The day's month if the track runs on that day, and otherwise its first or last month.
    pub fn nearest_month(&self, day: Day) -> Month {
        let dates = self.dates();
        day.min(dates.to).max(dates.from).month()
    }

    /// The earliest that `ends` is or ever was.
    pub fn earliest_end(&self) -> Option<Day> {
        let past = self.past_calendars.iter().filter_map(|past| past.ends);
        past.chain(self.ends).min()
    }
}
