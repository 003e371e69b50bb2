//! What an installation chooses, and the rewards that follow from it.

mod boost;
mod catalog;
mod days_off;
mod dice;
mod growth;
mod keys;
mod month_goal;
mod next_reward;
mod past;
mod prize;
mod remind_at;
mod rest_days;
mod review;
mod reward;
mod reward_rules;
mod spelling;
mod title;
mod win;

pub(crate) use boost::Multiplier;
pub use boost::{DatedBoost, Percent, UserBoost};
pub use catalog::{Catalog, Item, Offer};
pub use days_off::{DaysOff, DaysOffId};
pub use dice::{Dice, Extreme, Roll};
pub(crate) use growth::Growth;
pub use keys::{FreezeRules, MakeUpRules, NoticeRules, Rules};
pub use month_goal::MonthGoal;
pub use next_reward::NextReward;
pub use past::{PastCalendar, PastPrizes, RuleChange};
pub use prize::{PointRange, Prize};
pub use remind_at::RemindAt;
pub use rest_days::RestDays;
pub use review::PerfectRun;
pub use reward::{Reward, RewardPart, RewardRule};
pub use reward_rules::{DailyBy, RewardRules};
pub use title::Title;
pub(crate) use win::Win;
