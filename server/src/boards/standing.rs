//! A user's values on the leaderboards.

use daybit_shared::{RulesEngine, TrackId, wire::Board};

use crate::records::{Expiring, current_streak, end_of};
use crate::support::visible_text::is_visible;
use crate::zones::Moment;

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
    pub(crate) fn value_on(&self, board: Board) -> i64 {
        match board {
            Board::Current => self.streak.value.into(),
            Board::Longest => self.longest.into(),
            Board::Month => self.month_count.value.into(),
            Board::Points => self.points,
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

pub(crate) fn on_boards(engine: &RulesEngine<'_>, moment: Moment) -> Standing {
    let user = engine.user();
    let settings = &user.account.settings;
    let track = engine.rules().track;
    let month = engine.today().month();
    let month_count = user.history.marks(month).checked.count();
    Standing {
        track,
        visibility: if settings.hidden_from_boards {
            Visibility::Hidden
        } else if settings.name.as_deref().is_some_and(is_visible) {
            Visibility::Named
        } else {
            Visibility::Unnamed
        },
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
