//! The streak that several users keep together, each on their own calendar.

use crate::{Day, DayRange, DaySet, Month, MonthMarks};

pub struct Member<'a> {
    pub today: Day,
    /// With the month's excuses.
    pub marks_of: &'a dyn Fn(Month) -> MonthMarks,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SharedStreak {
    pub current: u32,
    /// The indexes of the members who have not yet covered the group's day, which is the earliest
    /// of their todays.
    pub waiting_for: Vec<usize>,
    /// The earliest month that was needed to count it.
    pub first_month: Month,
}

impl Member<'_> {
    fn marks(&self, month: Month) -> MonthMarks {
        let mut marks = (self.marks_of)(month);
        marks.excuses = marks.excuses.among(DaySet::before(self.today, month));
        marks
    }
}

impl SharedStreak {
    /// Days before `since` do not count.
    pub fn of(members: &[Member<'_>], since: Day) -> Self {
        let todays = members.iter().map(|member| member.today);
        let day = todays.min().unwrap_or(Day::FIRST);
        let is_waited_for = |index: &usize| {
            let covered = members[*index].marks(day.month()).covered();
            !covered.contains(day.offset())
        };
        let waiting_for: Vec<_> = (0..members.len()).filter(is_waited_for).collect();
        let mut streak = Self {
            current: 0,
            first_month: day.month(),
            waiting_for,
        };
        let mut waited_for = streak.waiting_for.iter();
        let last = if streak.waiting_for.is_empty() {
            Some(day)
        } else if waited_for.all(|index| members[*index].today == day) {
            day.previous()
        } else {
            None
        };
        if let Some(last) = last {
            streak.count_back(
                members,
                DayRange {
                    from: since,
                    to: last,
                },
            );
        }
        streak
    }

    /// Counts the run that ends with the last of these days.
    fn count_back(&mut self, members: &[Member<'_>], days: DayRange) {
        let mut last = Some(days.to);
        while let Some(day) = last {
            let month = day.month();
            let mut covered = DaySet::of_range(days, month);
            let mut checked = covered;
            for marks in members.iter().map(|member| member.marks(month)) {
                covered = covered.intersection(marks.covered());
                checked = checked.intersection(marks.checked);
            }
            let stretch = covered.stretch_ending_at(day.offset());
            last = month.first_day().previous().filter(|_| stretch.start == 0);
            self.current += checked.count_within(stretch);
            self.first_month = month;
        }
    }
}
