//! The boards of each day, week and month.
//!
//! A user has a *score* in each period in which they did anything: their checked days, the points
//! that they earned, their amount and their order. A row for each score would cost more than the
//! check-in itself. So a row of the table `scores` is a *block*, with the scores of 128 users whose
//! numbers follow each other. It also has its best value on each board, so the top 100 are in the
//! 100 best blocks.
//!
//! Days and amounts are copied from a user's record. Points and orders follow the user's events. A
//! change that reaches all of a user's periods, such as a merge, puts them in the table `recounts`,
//! and their scores are then worked out again from the start.

mod block;
mod coverage;
mod edits;
mod new_writes;
mod old_periods;
mod queries;
mod recount;
mod rows;
mod score;
mod scoring;

pub(super) use self::coverage::Coverage;
pub(super) use self::new_writes::{NewWrites, score_new_writes};
pub(super) use self::old_periods::{delete_some_before, drop_old_periods};
pub(super) use self::queries::{place_in_period, top_of_period, values_of};
pub(super) use self::recount::{Recount, queue_recounts, recount_some};
pub(super) use self::score::{Measure, PeriodBoard, PeriodId};
pub(super) use self::scoring::Scoring;
