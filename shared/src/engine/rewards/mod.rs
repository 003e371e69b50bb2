//! What the engine pays for a day, and what it says that later days will pay.

mod completion;
mod earn;
mod full_month;
mod month_prizes;
mod next_reward;
mod perfect_run;
mod run_extension;
mod skipped;
mod upcoming;
mod warnings;

pub(super) use earn::RewardContext;
pub use month_prizes::MonthPrize;
pub use next_reward::NextReward;
pub use perfect_run::{PerfectDay, PerfectRun};
pub(super) use run_extension::RunExtension;
pub use upcoming::{Rung, Upcoming};
pub use warnings::Warning;
