//! The types of events, and the fields that belong to each.
//!
//! To add a type, give it a line in `event_types!` and a variant of [`EventDetails`]. The compiler
//! then points at the matches that need it. It cannot tell whether the type belongs in `NOTICES`,
//! `KEYED`, `thawed`, `is_about_a_track` or `is_from_settling`, so read those too.

use serde::{Deserialize, Serialize};

use crate::{
    Day, DayRange, GroupId, ItemId, OfferId, Reward, RewardPart, Status, Timestamp,
    TrackPreferences, UserBoost,
};

/// Declares [`EventType`] from lines of `Variant = number, "name";`.
///
/// The name is a `tt` because utoipa overlooks a `rename` that a macro passes on as a `literal`.
macro_rules! event_types {
    ($($variant:ident = $number:literal, $name:tt;)*) => {
        /// What an event says has happened. A later release may add more types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
        pub enum EventType {
            $(#[serde(rename = $name)] $variant = $number,)*
        }

        impl EventType {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The event's `type` in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

// The ledger stores the numbers and the API shows the names, so neither may change after a release.
event_types! {
    Checked = 0, "day.checked";
    MadeUp = 1, "day.made_up";
    Frozen = 2, "day.frozen";
    Corrected = 3, "day.corrected";
    Imported = 4, "days.imported";
    Adjusted = 5, "balance.adjusted";
    SettingsChanged = 6, "settings.changed";
    Erased = 7, "user.erased";
    Bought = 8, "offer.bought";
    PauseSet = 9, "pause.set";
    PauseEnded = 10, "pause.ended";
    Excused = 11, "day.excused";
    ActivityAdded = 12, "activity.added";
    ReminderDue = 13, "reminder.due";
    StreakLost = 14, "streak.lost";
    ImportUndone = 15, "import.undone";
    ItemLow = 16, "item.low";
    PointsExpired = 17, "points.expired";
    Opened = 18, "balance.opened";
    StreakRepaired = 19, "streak.repaired";
    Undone = 20, "write.undone";
    Merged = 21, "user.merged";
    Nudged = 22, "user.nudged";
}

impl EventType {
    /// These change nothing about a user. They are in the feed, but in no user's ledger.
    pub const NOTICES: [Self; 4] = [
        Self::ReminderDue,
        Self::StreakLost,
        Self::ItemLow,
        Self::Nudged,
    ];

    /// A request makes one of these once for each idempotency key.
    pub const KEYED: [Self; 4] = [
        Self::Adjusted,
        Self::Bought,
        Self::ActivityAdded,
        Self::StreakRepaired,
    ];
}

/// What happened to a user.
///
/// A list of days is earliest first. A `streak_length` is the streak as of the event's day, or as
/// of the last of its days.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventDetails {
    Checked {
        day: Day,
        streak_length: u32,
        earnings: Earnings,
        /// The frozen days that a late check-in cleared. Their one freeze is given back.
        thawed: Vec<Day>,
        /// 1 for the first check-in of this track and date. A late one has none.
        order: Option<u32>,
    },
    MadeUp {
        day: Day,
        streak_length: u32,
        earnings: Earnings,
        cost: u32,
    },
    Frozen {
        /// One day, or those of one week.
        days: Vec<Day>,
        streak_length: u32,
    },
    StreakRepaired {
        /// The missed days, which are now frozen.
        days: Vec<Day>,
        streak_length: u32,
        earnings: Earnings,
        cost: u32,
    },
    /// An operator set a day, or the days that a wrong clock had marked were cleared.
    Corrected {
        days: Vec<Day>,
        status: Status,
        streak_length: u32,
    },
    Imported {
        /// Only the days that were added.
        days: Vec<Day>,
        status: Status,
    },
    /// An import was taken back.
    ImportUndone {
        days: Vec<Day>,
        /// What the days are again.
        status: Status,
    },
    /// A write was taken back.
    Undone {
        /// The id of its event.
        undoes: String,
        write: UndoneWrite,
    },
    Adjusted,
    /// A correction paid prizes that had a draw, or an item that had run out. Its type is that of any
    /// other adjustment.
    CorrectionPaid {
        drawn: Vec<RewardPart>,
        sold_out: Vec<ItemId>,
    },
    /// An import brought the balances that the user had elsewhere.
    Opened {
        earned_on: Day,
    },
    PointsExpired,
    SettingsChanged,
    /// Its type is that of any other change of settings. 100 percent removes the boost.
    BoostSet {
        boost: UserBoost,
    },
    /// Its type is that of any other change of settings.
    PreferencesSet {
        preferences: TrackPreferences,
    },
    Erased,
    /// Another user was moved into this one.
    Merged {
        /// Their id.
        from: String,
    },
    Bought {
        offer: OfferId,
        cost: u32,
        /// What the offer's draw gave.
        drawn: Option<RewardPart>,
    },
    PauseSet {
        days: DayRange,
    },
    PauseEnded {
        /// The days that were taken out of the pause.
        days: DayRange,
    },
    /// A day off changed a balance, because it had already ended or it made a month full.
    Excused {
        day: Day,
        /// The day stays checked if it was, and frozen if its week still needs that.
        status: Status,
        streak_length: u32,
        earnings: Earnings,
        /// The frozen days that were cleared. Their one freeze is given back.
        thawed: Vec<Day>,
        reason: String,
    },
    ActivityAdded {
        day: Day,
        amount: u32,
    },
    ReminderDue {
        day: Day,
        streak_length: u32,
        /// There is a streak, and no freeze would save it.
        at_risk: bool,
        expires_at: Timestamp,
    },
    StreakLost {
        /// The day that ended the streak.
        day: Day,
        streak_length: u32,
    },
    /// Another member of a group has asked the user to check in.
    Nudged {
        day: Day,
        group: GroupId,
        /// That member's id.
        from: String,
        expires_at: Timestamp,
    },
    /// What the user was given has left an item low, or has used it up.
    ItemLow {
        item: ItemId,
        left: i64,
    },
    /// A stored event that lacks a field of its type. Only an edited export can bring one in.
    Incomplete(EventType),
}

/// The write that an undo took back. A `status` is what the day is afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UndoneWrite {
    CheckIn {
        day: Day,
        status: Status,
    },
    MakeUp {
        day: Day,
        status: Status,
    },
    Activity {
        day: Day,
        amount: u32,
    },
    Purchase {
        offer: OfferId,
    },
    Adjustment,
    /// `days` are those that were still frozen, and are missed again.
    StreakRepair {
        days: Vec<Day>,
    },
}

impl UndoneWrite {
    pub fn event_type(&self) -> EventType {
        match self {
            Self::CheckIn { .. } => EventType::Checked,
            Self::MakeUp { .. } => EventType::MadeUp,
            Self::Activity { .. } => EventType::ActivityAdded,
            Self::Purchase { .. } => EventType::Bought,
            Self::Adjustment => EventType::Adjusted,
            Self::StreakRepair { .. } => EventType::StreakRepaired,
        }
    }

    fn day(&self) -> Option<Day> {
        match self {
            Self::CheckIn { day, .. } | Self::MakeUp { day, .. } | Self::Activity { day, .. } => {
                Some(*day)
            }
            Self::StreakRepair { days } => days.last().copied(),
            Self::Purchase { .. } | Self::Adjustment => None,
        }
    }

    fn statuses(&self) -> Vec<(Day, Status)> {
        match self {
            Self::CheckIn { day, status } | Self::MakeUp { day, status } => vec![(*day, *status)],
            Self::StreakRepair { days } => days.iter().map(|day| (*day, Status::Missed)).collect(),
            Self::Activity { .. } | Self::Purchase { .. } | Self::Adjustment => Vec::new(),
        }
    }
}

/// What a day earned, rule by rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Earnings {
    pub milestones: Vec<u32>,
    /// Empty in the events that release 0.1 wrote.
    pub parts: Vec<RewardPart>,
    pub sold_out: Vec<ItemId>,
}

impl From<&Reward> for Earnings {
    fn from(reward: &Reward) -> Self {
        Self {
            milestones: reward.milestones.clone(),
            parts: reward.parts.clone(),
            sold_out: reward.sold_out.clone(),
        }
    }
}

impl EventDetails {
    pub fn event_type(&self) -> EventType {
        match self {
            Self::Checked { .. } => EventType::Checked,
            Self::MadeUp { .. } => EventType::MadeUp,
            Self::Frozen { .. } => EventType::Frozen,
            Self::StreakRepaired { .. } => EventType::StreakRepaired,
            Self::Corrected { .. } => EventType::Corrected,
            Self::Imported { .. } => EventType::Imported,
            Self::ImportUndone { .. } => EventType::ImportUndone,
            Self::Adjusted | Self::CorrectionPaid { .. } => EventType::Adjusted,
            Self::Opened { .. } => EventType::Opened,
            Self::Undone { .. } => EventType::Undone,
            Self::PointsExpired => EventType::PointsExpired,
            Self::SettingsChanged | Self::BoostSet { .. } | Self::PreferencesSet { .. } => {
                EventType::SettingsChanged
            }
            Self::Erased => EventType::Erased,
            Self::Merged { .. } => EventType::Merged,
            Self::Bought { .. } => EventType::Bought,
            Self::PauseSet { .. } => EventType::PauseSet,
            Self::PauseEnded { .. } => EventType::PauseEnded,
            Self::Excused { .. } => EventType::Excused,
            Self::ActivityAdded { .. } => EventType::ActivityAdded,
            Self::ReminderDue { .. } => EventType::ReminderDue,
            Self::StreakLost { .. } => EventType::StreakLost,
            Self::ItemLow { .. } => EventType::ItemLow,
            Self::Nudged { .. } => EventType::Nudged,
            Self::Incomplete(event_type) => *event_type,
        }
    }

    /// The day that the event is listed under.
    pub fn day(&self) -> Option<Day> {
        match self {
            Self::Checked { day, .. }
            | Self::MadeUp { day, .. }
            | Self::Excused { day, .. }
            | Self::ActivityAdded { day, .. }
            | Self::ReminderDue { day, .. }
            | Self::Nudged { day, .. }
            | Self::StreakLost { day, .. } => Some(*day),
            Self::Undone { write, .. } => write.day(),
            Self::Frozen { days, .. }
            | Self::StreakRepaired { days, .. }
            | Self::Corrected { days, .. } => days.last().copied(),
            Self::Imported { .. }
            | Self::ImportUndone { .. }
            | Self::Adjusted
            | Self::SettingsChanged
            | Self::BoostSet { .. }
            | Self::PreferencesSet { .. }
            | Self::Erased
            | Self::Merged { .. }
            | Self::Bought { .. }
            | Self::PauseSet { .. }
            | Self::PauseEnded { .. }
            | Self::ItemLow { .. }
            | Self::CorrectionPaid { .. }
            | Self::Opened { .. }
            | Self::PointsExpired
            | Self::Incomplete(_) => None,
        }
    }

    pub fn earnings(&self) -> Option<&Earnings> {
        match self {
            Self::Checked { earnings, .. }
            | Self::MadeUp { earnings, .. }
            | Self::StreakRepaired { earnings, .. }
            | Self::Excused { earnings, .. } => Some(earnings),
            Self::Frozen { .. }
            | Self::Corrected { .. }
            | Self::Undone { .. }
            | Self::Imported { .. }
            | Self::ImportUndone { .. }
            | Self::Adjusted
            | Self::SettingsChanged
            | Self::BoostSet { .. }
            | Self::PreferencesSet { .. }
            | Self::Erased
            | Self::Merged { .. }
            | Self::Bought { .. }
            | Self::PauseSet { .. }
            | Self::PauseEnded { .. }
            | Self::ActivityAdded { .. }
            | Self::ReminderDue { .. }
            | Self::Nudged { .. }
            | Self::StreakLost { .. }
            | Self::ItemLow { .. }
            | Self::CorrectionPaid { .. }
            | Self::Opened { .. }
            | Self::PointsExpired
            | Self::Incomplete(_) => None,
        }
    }

    /// The points that were charged.
    pub fn cost(&self) -> u32 {
        match self {
            Self::MadeUp { cost, .. }
            | Self::Bought { cost, .. }
            | Self::StreakRepaired { cost, .. } => *cost,
            _ => 0,
        }
    }

    pub fn thawed(&self) -> &[Day] {
        match self {
            Self::Checked { thawed, .. } | Self::Excused { thawed, .. } => thawed,
            _ => &[],
        }
    }

    /// The status that the event gave each day. Apply them in order, because a day can come twice.
    pub fn statuses(&self) -> Vec<(Day, Status)> {
        let each = |days: &[Day], status| days.iter().map(|day| (*day, status)).collect::<Vec<_>>();
        let mut statuses = each(self.thawed(), Status::Missed);
        match self {
            Self::Checked { day, .. } => statuses.push((*day, Status::Checked)),
            Self::MadeUp { day, .. } => statuses.push((*day, Status::MadeUp)),
            Self::Undone { write, .. } => statuses.extend(write.statuses()),
            Self::Excused { day, status, .. } => statuses.push((*day, *status)),
            Self::Frozen { days, .. } | Self::StreakRepaired { days, .. } => {
                statuses.extend(each(days, Status::Frozen))
            }
            Self::Corrected { days, status, .. }
            | Self::Imported { days, status }
            | Self::ImportUndone { days, status } => {
                statuses.extend(each(days, *status));
            }
            Self::Adjusted
            | Self::SettingsChanged
            | Self::BoostSet { .. }
            | Self::PreferencesSet { .. }
            | Self::Erased
            | Self::Merged { .. }
            | Self::Bought { .. }
            | Self::PauseSet { .. }
            | Self::PauseEnded { .. }
            | Self::ActivityAdded { .. }
            | Self::ReminderDue { .. }
            | Self::Nudged { .. }
            | Self::StreakLost { .. }
            | Self::ItemLow { .. }
            | Self::CorrectionPaid { .. }
            | Self::Opened { .. }
            | Self::PointsExpired
            | Self::Incomplete(_) => {}
        }
        statuses
    }

    /// Whether it is about days or preferences, which belong to one track.
    pub fn is_about_a_track(&self) -> bool {
        let has_no_single_day = matches!(
            self,
            Self::Imported { .. }
                | Self::ImportUndone { .. }
                | Self::PauseSet { .. }
                | Self::PauseEnded { .. }
                | Self::PreferencesSet { .. }
                | Self::Undone {
                    write: UndoneWrite::StreakRepair { .. },
                    ..
                }
        );
        has_no_single_day || self.day().is_some()
    }

    pub fn can_be_undone(&self) -> bool {
        let kind = self.event_type();
        let checks_a_day = matches!(kind, EventType::Checked | EventType::MadeUp);
        (checks_a_day || EventType::KEYED.contains(&kind)) && !matches!(self, Self::Incomplete(_))
    }

    /// Whether it came about by itself, and not by the request that happens to store it.
    pub fn is_from_settling(&self) -> bool {
        matches!(self, Self::Frozen { .. } | Self::Excused { .. })
    }
}
