//! A user's values on the leaderboards.

use daybit_shared::{RulesEngine, Settings, Timestamp, TrackId};

use crate::records::{Expiring, current_streak, end_of};
use crate::support::visible_text::is_visible;
use crate::zones::Moment;

/// The boards that rank users as they stand now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StandingBoard {
    Current,
    Longest,
    Month,
    Points,
}

/// A user's values on one track's boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    pub(crate) track: TrackId,
    pub(crate) visibility: Visibility,
    pub(crate) streak: Expiring,
    /// The days checked in the user's current month.
    pub(crate) month_count: Expiring,
    pub(crate) longest: u32,
    /// All tracks share one board of points, so only the default track's standing holds them.
    pub(crate) points: i64,
}

impl Standing {
    /// A stored standing may hold a value that has ended.
    pub(super) fn value_at(&self, board: StandingBoard, now: Timestamp) -> i64 {
        match board {
            StandingBoard::Current if self.streak.until <= now => 0,
            StandingBoard::Month if self.month_count.until <= now => 0,
            _ => self.value_on(board),
        }
    }

    pub(crate) fn value_on(&self, board: StandingBoard) -> i64 {
        match board {
            StandingBoard::Current => self.streak.value.into(),
            StandingBoard::Longest => self.longest.into(),
            StandingBoard::Month => self.month_count.value.into(),
            StandingBoard::Points => self.points,
        }
    }
}

/// Whether and how a user appears on the boards. Each visibility has its own part of a board's
/// index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Unnamed = 0,
    Named = 1,
    /// An operator keeps the user off the boards, whether or not they have a name.
    Hidden = 2,
}

impl Visibility {
    pub(crate) fn of(settings: &Settings) -> Self {
        if settings.hidden_from_boards {
            Self::Hidden
        } else if settings.name.as_deref().is_some_and(is_visible) {
            Self::Named
        } else {
            Self::Unnamed
        }
    }
}

pub(crate) fn on_boards(engine: &RulesEngine<'_>, moment: Moment) -> Standing {
    let user = engine.user();
    let track = engine.rules().track;
    let month = engine.today().month();
    let month_count = user.history.marks(month).checked.count();
    Standing {
        track,
        visibility: Visibility::of(&user.account.settings),
        streak: current_streak(engine, moment),
        month_count: Expiring::new(month_count, || end_of(month.last_day(), engine, moment)),
        longest: engine.streak().longest,
        points: if track.is_default() {
            user.account.balances.points
        } else {
            0
        },
    }
}
