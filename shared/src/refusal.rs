use serde::{Deserialize, Serialize};

use crate::{Day, DayRange, Price};

/// Why the rules say no. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("{day} is outside the track's dates")]
    TrackClosed { day: Day },
    #[error("the request is for {day}, but today is {today}")]
    DayChanged { day: Day, today: Day },
    #[error("the request is for {named}, but `at` is on {day}")]
    InstantOnAnotherDay { named: Day, day: Day },
    #[error("the track has no `goal`")]
    NoGoal,
    #[error("{goal} is not among the track's `goals`")]
    GoalNotOffered { goal: u32 },
    #[error("`at` needs a track whose `late_minutes` is above 0")]
    NothingMayBeLate,
    #[error("`at` is more than five minutes ahead")]
    InstantInFuture,
    #[error("{day} has ended, and `at` is more than {minutes} minutes ago")]
    TooLate { day: Day, minutes: u32 },
    #[error("{day} cannot be made up: it is not before today, {today}")]
    DayNotPast { day: Day, today: Day },
    #[error("{day} is after today, {today}")]
    DayInFuture { day: Day, today: Day },
    #[error("{day} is older than the days that are kept")]
    DayForgotten { day: Day },
    #[error("{day} cannot be made up: the earliest day that can is {earliest}")]
    OutsideWindow { day: Day, earliest: Day },
    #[error("this month's make-ups are used up, and no card is held")]
    NoMakeUpsLeft,
    #[error("a make-up costs {cost} points, and the balance is {points}")]
    NotEnoughPoints { cost: u32, points: i64 },
    #[error("the make-up's price is now {} in points and {} in cards", price.points, price.cards)]
    PriceChanged { price: Price },
    #[error("the adjustment would leave points, freezes, cards or an item below 0")]
    NotEnoughBalance,
    #[error(
        "the adjustment would leave more than 10^15 points or of an item, 10,000 freezes or \
         1,000,000 cards"
    )]
    BalanceTooLarge,
    #[error("the offer's price is now {price} points")]
    OfferPriceChanged { price: u32 },
    #[error("the offer has been bought as often as it may be this month")]
    NoPurchasesLeft,
    #[error("the offer has been bought as often as one user may")]
    NoPurchasesLeftEver,
    #[error("{day} is outside the offer's dates")]
    OfferClosed { day: Day },
    #[error("the offer gives an item that has run out")]
    SoldOut,
    #[error("an item needs a code, and its pool has too few")]
    NoCodesLeft,
    #[error("the offer gives a limited item, which a guest cannot buy")]
    NotForGuests,
    #[error("the offer gives more freezes or cards than the user has room for")]
    NoRoom,
    #[error("the offer gives make-up cards, and no track lets the user spend one")]
    CardsOfNoUse,
    #[error("the offer costs {price} points, and the balance is {points}")]
    CannotAfford { price: u32, points: i64 },
    #[error(
        "no streak was lost recently enough to be repaired, or the track has no `streak_repair`"
    )]
    NothingToRepair,
    #[error("the repair's price is now {price} points")]
    RepairPriceChanged { price: u32 },
    #[error("this month's streak repairs are used up")]
    NoRepairsLeft,
    #[error("the repair costs {price} points, and the balance is {points}")]
    CannotAffordRepair { price: u32, points: i64 },
    #[error("the user no longer holds all that the write paid; `force` takes what is there")]
    NotEnoughToUndo,
    #[error("a user may undo only today, which is {today}")]
    OnlyTodayCanBeUndone { today: Day },
    #[error("a user may undo {most} check-ins and activities a day")]
    TooManyUndos { most: usize },
    #[error("the day has more than {most} writes: correct it to `missed`, and then undo it")]
    TooManyWritesToUndo { most: usize },
    #[error("the zone and day start are the same for everyone here")]
    ZoneLocked,
    #[error("the zone and day start may change {limit} times a month")]
    TooManyChanges { limit: u32 },
    #[error("`to` is before `from`")]
    PauseBackwards,
    #[error("a pause cannot start before today, {today}")]
    PauseInPast { today: Day },
    #[error("it overlaps the pause from {} to {}", other.from, other.to)]
    PauseOverlaps { other: DayRange },
    #[error("the pause is too long: the days left to pause in {year} are {left}")]
    NoPauseDaysLeft { left: u32, year: u32 },
    #[error("this pause has to end by {last}")]
    PauseTooFar { last: Day },
    #[error("a user can have {most} pauses ahead of them")]
    TooManyPauses { most: usize },
    #[error("no pause starts on {from}")]
    UnknownPause { from: Day },
}

impl Refusal {
    // The codes that the calendar acts on.
    pub const DAY_CHANGED: &str = "day_changed";
    pub const NO_MAKE_UPS_LEFT: &str = "no_make_ups_left";
    pub const NOT_ENOUGH_POINTS: &str = "not_enough_points";

    /// The stable name that the API reports.
    pub fn code(self) -> &'static str {
        match self {
            Self::TrackClosed { .. } | Self::CardsOfNoUse => "track_closed",
            Self::DayChanged { .. } | Self::InstantOnAnotherDay { .. } => Self::DAY_CHANGED,
            Self::DayNotPast { .. } => "day_not_past",
            Self::DayInFuture { .. } | Self::InstantInFuture => "day_in_future",
            Self::TooLate { .. } => "too_late",
            Self::DayForgotten { .. } => "day_forgotten",
            Self::OutsideWindow { .. } => "outside_window",
            Self::NoMakeUpsLeft => Self::NO_MAKE_UPS_LEFT,
            Self::NotEnoughPoints { .. }
            | Self::CannotAfford { .. }
            | Self::CannotAffordRepair { .. } => Self::NOT_ENOUGH_POINTS,
            Self::PriceChanged { .. }
            | Self::OfferPriceChanged { .. }
            | Self::RepairPriceChanged { .. } => "price_changed",
            Self::NoPurchasesLeft
            | Self::NoPurchasesLeftEver
            | Self::NoRepairsLeft
            | Self::TooManyUndos { .. }
            | Self::TooManyWritesToUndo { .. }
            | Self::NoRoom
            | Self::TooManyPauses { .. } => "limit_reached",
            Self::NothingToRepair => "nothing_to_repair",
            Self::OfferClosed { .. } => "offer_closed",
            Self::SoldOut | Self::NoCodesLeft => "sold_out",
            Self::NotForGuests | Self::OnlyTodayCanBeUndone { .. } => "forbidden",
            Self::NotEnoughBalance | Self::NotEnoughToUndo => "not_enough_balance",
            Self::BalanceTooLarge
            | Self::NoGoal
            | Self::GoalNotOffered { .. }
            | Self::NothingMayBeLate
            | Self::PauseBackwards
            | Self::PauseTooFar { .. } => "invalid_request",
            Self::PauseInPast { .. } => "pause_in_past",
            Self::PauseOverlaps { .. } => "pause_overlaps",
            Self::NoPauseDaysLeft { .. } => "no_pause_days_left",
            Self::UnknownPause { .. } => "not_found",
            Self::ZoneLocked => "zone_locked",
            Self::TooManyChanges { .. } => "too_many_changes",
        }
    }
}
