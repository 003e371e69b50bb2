use serde::{Deserialize, Serialize};

use super::thaw::refund_for;
use crate::{Amounts, Day, DayAmount, DayRange, OfferId, Payment, Reward, Status};

/// One thing that happened to a user. Each becomes an event in the ledger.
///
/// A `streak_length` is the streak as of `day`, just after the change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Checked {
        day: Day,
        streak_length: u32,
        reward: Reward,
        /// Frozen days that a late check-in cleared. Their one freeze is given back.
        thawed: Vec<Day>,
    },
    MadeUp {
        day: Day,
        streak_length: u32,
        reward: Reward,
        payment: Payment,
    },
    Frozen {
        /// One day, or those of one week, earliest first.
        days: Vec<Day>,
        streak_length: u32,
        cause: FreezeCause,
    },
    /// A day off that had already ended changed a balance.
    Excused {
        day: Day,
        /// The day stays checked if it was, and frozen if its week still needs that.
        status: Status,
        streak_length: u32,
        reward: Reward,
        /// Frozen days that were cleared. Their one freeze is given back.
        thawed: Vec<Day>,
        reason: String,
    },
    /// A wrong clock had frozen a day or a week before it ended.
    Thawed {
        /// Earliest first.
        days: Vec<Day>,
        /// Of the freeze, if one was spent.
        refund: Amounts,
    },
    Corrected {
        day: Day,
        streak_length: u32,
        status: Status,
    },
    Imported {
        /// The days that were added, oldest first.
        days: Vec<Day>,
        status: Status,
    },
    Adjusted {
        amounts: Amounts,
    },
    Bought {
        offer: OfferId,
        cost: u32,
        gives: Amounts,
    },
    SettingsChanged,
    ActivityAdded(DayAmount),
    PauseSet {
        days: DayRange,
    },
    PauseEnded {
        /// Those that were taken out of it.
        days: DayRange,
    },
}

/// Why a day froze by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FreezeCause {
    /// The day ended unchecked or the week ended short, and the user held a freeze.
    FreezeSpent,
    /// A change of zone or day start jumped over the day. This costs nothing.
    DaySkipped,
}

impl Change {
    pub fn kind(&self) -> EventType {
        match self {
            Self::Checked { .. } => EventType::Checked,
            Self::MadeUp { .. } => EventType::MadeUp,
            Self::Frozen { .. } => EventType::Frozen,
            Self::Excused { .. } => EventType::Excused,
            Self::Thawed { .. } | Self::Corrected { .. } => EventType::Corrected,
            Self::Imported { .. } => EventType::Imported,
            Self::Adjusted { .. } => EventType::Adjusted,
            Self::Bought { .. } => EventType::Bought,
            Self::SettingsChanged => EventType::SettingsChanged,
            Self::ActivityAdded(_) => EventType::ActivityAdded,
            Self::PauseSet { .. } => EventType::PauseSet,
            Self::PauseEnded { .. } => EventType::PauseEnded,
        }
    }

    /// Whether it came about by itself, and not by the request that happens to store it.
    pub fn is_from_settling(&self) -> bool {
        matches!(self, Self::Frozen { .. } | Self::Excused { .. })
    }

    /// The net change to the balances: what was earned, less what was paid.
    pub fn amounts(&self) -> Amounts {
        match self {
            Self::MadeUp {
                reward, payment, ..
            } => reward.amounts().plus(&payment.amounts()),
            Self::Frozen { cause, .. } => cause.amounts(),
            Self::Checked { reward, thawed, .. } | Self::Excused { reward, thawed, .. } => {
                reward.amounts().plus(&refund_for(thawed))
            }
            Self::Thawed { refund, .. } => refund.clone(),
            Self::Adjusted { amounts } => amounts.clone(),
            Self::Bought { cost, gives, .. } => gives.plus(&Amounts::points(-i64::from(*cost))),
            Self::Corrected { .. }
            | Self::Imported { .. }
            | Self::SettingsChanged
            | Self::ActivityAdded(_)
            | Self::PauseSet { .. }
            | Self::PauseEnded { .. } => Amounts::default(),
        }
    }
}

impl FreezeCause {
    fn amounts(self) -> Amounts {
        match self {
            Self::FreezeSpent => Amounts::freezes(-1),
            Self::DaySkipped => Amounts::default(),
        }
    }
}

/// What an event says has happened. A later release may add more types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub enum EventType {
    #[serde(rename = "day.checked")]
    Checked,
    #[serde(rename = "day.made_up")]
    MadeUp,
    #[serde(rename = "day.frozen")]
    Frozen,
    #[serde(rename = "day.corrected")]
    Corrected,
    #[serde(rename = "days.imported")]
    Imported,
    #[serde(rename = "balance.adjusted")]
    Adjusted,
    #[serde(rename = "settings.changed")]
    SettingsChanged,
    #[serde(rename = "user.erased")]
    Erased,
    #[serde(rename = "offer.bought")]
    Bought,
    #[serde(rename = "pause.set")]
    PauseSet,
    #[serde(rename = "pause.ended")]
    PauseEnded,
    #[serde(rename = "day.excused")]
    Excused,
    #[serde(rename = "activity.added")]
    ActivityAdded,
    #[serde(rename = "reminder.due")]
    ReminderDue,
    #[serde(rename = "streak.lost")]
    StreakLost,
}

impl EventType {
    pub const ALL: [Self; 15] = [
        Self::Checked,
        Self::MadeUp,
        Self::Frozen,
        Self::Corrected,
        Self::Imported,
        Self::Adjusted,
        Self::SettingsChanged,
        Self::Erased,
        Self::Bought,
        Self::PauseSet,
        Self::PauseEnded,
        Self::Excused,
        Self::ActivityAdded,
        Self::ReminderDue,
        Self::StreakLost,
    ];

    /// Those that time alone causes. They are in the feed, but in no user's ledger.
    pub const NOTICES: [Self; 2] = [Self::ReminderDue, Self::StreakLost];

    /// Those that a request makes once for each idempotency key.
    pub const KEYED: [Self; 3] = [Self::Adjusted, Self::Bought, Self::ActivityAdded];

    /// The event's `type`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checked => "day.checked",
            Self::MadeUp => "day.made_up",
            Self::Frozen => "day.frozen",
            Self::Corrected => "day.corrected",
            Self::Imported => "days.imported",
            Self::Adjusted => "balance.adjusted",
            Self::SettingsChanged => "settings.changed",
            Self::Erased => "user.erased",
            Self::Bought => "offer.bought",
            Self::PauseSet => "pause.set",
            Self::PauseEnded => "pause.ended",
            Self::Excused => "day.excused",
            Self::ActivityAdded => "activity.added",
            Self::ReminderDue => "reminder.due",
            Self::StreakLost => "streak.lost",
        }
    }
}
