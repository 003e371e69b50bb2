//! What an installation chooses, and the rewards that follow from it. `keys.rs` declares a track's
//! keys, and `catalog.rs` the catalog's.

mod award;
mod boost;
mod bounded;
mod catalog;
mod dates;
mod days_off;
mod dispenser;
mod draw;
mod keys;
mod month_goal;
mod past;
mod points_expire;
mod prize;
mod remind_at;
mod rest_days;
mod reward;
mod reward_rules;
mod short_form;
mod title;

pub(crate) use award::Award;
pub(crate) use boost::Multiplier;
pub use boost::{DatedBoost, Percent, UserBoost};
pub use bounded::Bounded;
pub use catalog::{Catalog, Item, Offer};
pub use dates::Phase;
pub use days_off::{DaysOff, DaysOffId};
pub use dispenser::{Dice, Dispenser, DrawnRow, Extreme, Roll, RollPurpose};
pub use draw::{Draw, DrawRow};
pub use keys::{FreezeRules, Goal, MakeUpRules, NoticeRules, Rules, StreakRepairRules};
pub use month_goal::MonthGoal;
pub use past::{PastCalendar, PastClock, PastGoal, PastPrizes, RuleChange};
pub use points_expire::PointsExpire;
pub use prize::{PointRange, Prize};
pub use remind_at::RemindAt;
pub use rest_days::RestDays;
pub use reward::{Reward, RewardPart, RewardRule};
pub use reward_rules::{DailyBy, RewardRules};
pub use title::Title;
