//! daybit's rules: days and offsets, streaks, make-ups, rewards and freezes.
//!
//! Nothing here reads a clock or does I/O, so the server and the browser run the same code.
//! Start at [`Turn`], which decides every action.

mod basis;
mod day;
mod day_set;
mod history;
mod month;
mod refusal;
mod reward;
mod rules;
mod streak;
mod text_form;
mod today;
mod turn;
mod user;
#[cfg(feature = "wire")]
pub mod wire;

pub use basis::Basis;
pub use day::Day;
pub use day_set::DaySet;
pub use history::{History, Marks, Status};
pub use month::Month;
pub use refusal::Refusal;
pub use reward::{NextReward, Reward};
pub use rules::{FreezeRules, MakeUpRules, PointRules, Prizes, Rules};
pub use streak::{Streak, Summary};
pub use text_form::ParseError;
pub use today::{DayStart, WallClock};
pub use turn::{Change, ChangeKind, Correction, Imported, Outcome, Payment, SettingsChange, Turn};
pub use user::{Account, Amounts, MonthlyCount, Settings, User};
