//! The limits that both the checks of the rules and the console's forms apply.

pub(crate) const MOST_PRIZES_OF_A_RULE: usize = 1000;
/// The highest count of days that a prize can be listed under.
pub(crate) const HIGHEST_PRIZE_COUNT: u32 = 100_000;
pub(crate) const MOST_FREEZES_OR_CARDS: u32 = 10_000;
pub(crate) const MOST_OF_AN_ITEM: u32 = 1_000_000_000;
/// The most codes that one prize, row, offer or adjustment gives of an item.
pub(crate) const MOST_CODES_AT_ONCE: i64 = 100;
pub(crate) const MOST_UNUSED_CODES: i64 = 1_000_000;
pub(crate) const MOST_CODES_IN_A_REQUEST: usize = 100_000;
pub(crate) const MOST_DRAWS: usize = 100;
pub(crate) const MOST_GOALS: usize = 20;

pub(crate) const LONGEST_TITLE: usize = 64;
/// One emoji may be made of ten characters.
pub(crate) const LONGEST_ICON: usize = 12;

pub(crate) const MOST_DAYS_OFF_BACK: i64 = 28;
pub(crate) const MOST_DAYS_OFF_AHEAD: i64 = 3660;
pub(crate) const MOST_DAYS_OFF_AT_ONCE: u32 = 366;
