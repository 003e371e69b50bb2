//! What the engine pays for a day, and what it says that later days will pay.

mod earn;
mod next_reward;
mod review;
mod run_extension;
mod upcoming;

pub(super) use earn::RewardContext;
pub use next_reward::NextReward;
pub use review::PerfectRun;
pub(super) use run_extension::RunExtension;
pub use upcoming::{MonthPrize, Rung, Upcoming};
