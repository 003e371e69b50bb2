//! What the engine pays for a day, and what it says that later days will pay.

mod completion;
mod earn;
mod earn_again;
mod full_month;
mod month_prizes;
mod next_reward;
mod pay;
mod perfect_run;
mod run_extension;
mod skipped;
mod upcoming;
mod warnings;

pub use month_prizes::MonthPrize;
pub use next_reward::NextReward;
pub(super) use pay::RewardContext;
pub use perfect_run::{PerfectDay, PerfectRun};
pub(super) use run_extension::RunExtension;
pub use upcoming::{Rung, Upcoming};
pub use warnings::Warning;
