//! The job that removes what no board shows any more. No answer depends on it.

use std::sync::Arc;
use std::time::Duration;

use super::Boards;
use super::periods::drop_old_periods;
use super::rows::zero_ended_values;
use super::standing::StandingBoard;
use crate::support::error::Result;
use crate::support::jobs::Job;

/// A sweep that finds nothing costs only a few index lookups.
const PAUSE: Duration = Duration::from_secs(10);

pub(super) struct SweepBoards(pub(super) Arc<Boards>);

impl Job for SweepBoards {
    const NAME: &'static str = "ended_streaks";

    async fn round(&self) -> Result<Duration> {
        let Boards { sql, context, .. } = &*self.0;
        let Some(moment) = context.clock.trusted_moment() else {
            return Ok(PAUSE);
        };
        for board in [StandingBoard::Current, StandingBoard::Month] {
            while zero_ended_values(sql, board, moment.now.into()).await? {}
        }
        drop_old_periods(sql, context.first_counted_day(moment)).await?;
        Ok(PAUSE)
    }
}
