//! Checks a request for a board, and works out which board it means.

use daybit_shared::wire::{Board, Period};
use daybit_shared::{Day, DayRange, GroupId, Rules, TrackId};

use super::Boards;
use super::periods::{Measure, PeriodBoard, PeriodId};
use super::ranking::Best;
use super::standing::StandingBoard;
use crate::support::error::{Error, Result, require};

/// A board as a caller asks for it.
#[derive(Clone, Default)]
pub(crate) struct BoardRequest {
    /// It is `days` in a period if left out, and otherwise `current`.
    pub(crate) by: Option<Board>,
    pub(crate) period: Option<Period>,
    /// It is today in the default zone if left out.
    pub(crate) date: Option<Day>,
    /// The caller has to check that the viewer may see this group.
    pub(crate) group: Option<GroupId>,
}

#[derive(Clone, Copy)]
pub(super) enum Selected {
    Standing(TrackId, StandingBoard),
    InPeriod {
        board: PeriodBoard,
        period: Period,
        days: DayRange,
    },
}

impl Selected {
    pub(super) fn days(self) -> Option<DayRange> {
        match self {
            Self::Standing(..) => None,
            Self::InPeriod { days, .. } => Some(days),
        }
    }

    pub(super) fn best(self) -> Best {
        match self {
            Self::InPeriod { board, .. } if board.measure == Measure::Order => Best::Lowest,
            _ => Best::Highest,
        }
    }
}

impl Boards {
    /// Whether the boards of the period with these days can still be read.
    pub(crate) fn keeps(&self, days: DayRange) -> bool {
        days.to >= self.context.first_day_of_figures()
            && days.from >= self.context.first_kept_month().first_day()
    }

    pub(super) fn select(&self, rules: &Rules, request: &BoardRequest) -> Result<Selected> {
        let Some(period) = request.period else {
            require!(request.date.is_none(), "`date` needs a `period`");
            return standing_board(rules.track, request.by.unwrap_or_default());
        };
        let measure = measure_of(request.by.unwrap_or(Board::Days))?;
        require!(
            measure != Measure::Order || period == Period::Day,
            "`by=order` needs `period=day`"
        );
        let date = request.date.unwrap_or_else(|| self.context.default_today());
        let days = period.holding(date, rules.week_start);
        require!(
            self.keeps(days),
            "boards are kept from {} on, by stats.days and the retention limit; the period of {date} \
             is earlier",
            self.context.first_day_of_figures()
        );
        let board = PeriodBoard {
            track: rules.track,
            period: PeriodId::of(period, days),
            measure,
        };
        Ok(Selected::InPeriod {
            board,
            period,
            days,
        })
    }
}

fn standing_board(track: TrackId, by: Board) -> Result<Selected> {
    Ok(match by {
        Board::Current => Selected::Standing(track, StandingBoard::Current),
        Board::Longest => Selected::Standing(track, StandingBoard::Longest),
        Board::Month => Selected::Standing(track, StandingBoard::Month),
        // Points belong to the wallet, so all tracks share the default track's board of points.
        Board::Points => Selected::Standing(TrackId::DEFAULT, StandingBoard::Points),
        Board::Days | Board::Earned | Board::Amount | Board::Order => {
            let detail = "`by` needs a `period` if it is days, earned, amount or order";
            return Err(Error::Invalid(detail.into()));
        }
    })
}

fn measure_of(by: Board) -> Result<Measure> {
    match by {
        Board::Days => Ok(Measure::Days),
        Board::Earned => Ok(Measure::Earned),
        Board::Amount => Ok(Measure::Amount),
        Board::Order => Ok(Measure::Order),
        Board::Current | Board::Longest | Board::Month | Board::Points => {
            let detail = "with a `period`, `by` is days, earned, amount or order";
            Err(Error::Invalid(detail.into()))
        }
    }
}
