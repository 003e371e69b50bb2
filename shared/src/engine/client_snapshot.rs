use serde::{Deserialize, Serialize};

use crate::{
    Day, DayAmount, DaysOff, DrawId, HistoryStart, Item, ItemId, Month, MonthMarks, PastSchedule,
    RepairOffer, Revision, Rules, RulesEngine, Table, Title, User, compact,
};

/// What the browser needs to run the rules itself. Its encoding is private to one build of daybit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClientSnapshot {
    /// Settled up to `today`.
    pub user: User,
    pub rules: Rules,
    pub past: Vec<PastSchedule>,
    /// The track's days off in the open months, and in the month that was asked for.
    pub days_off: Vec<DaysOff>,
    /// If many days off lie ahead, `days_off` lacks those from this month on.
    pub lacks_days_off_from: Option<Month>,
    /// The items that the rules can give.
    pub items: Table<ItemId, Item>,
    /// The titles of the draws that the rules can give. Only the server knows their odds.
    pub draws: Table<DrawId, Option<Title>>,
    pub is_guest: bool,
    pub today: Day,
    /// The seconds until today ends.
    pub seconds_left: u32,
    /// Grows with each of the user's writes, so that a late answer can be told from a new one.
    pub revision: Revision,
    /// False while the default zone stands in for one that the user has yet to choose.
    pub zone_known: bool,
    pub history_start: HistoryStart,
    /// The month that was asked for, with its excuses, if it is not open or lacks its days off.
    pub archived: Option<(Month, MonthMarks)>,
    /// The amounts of that month, if it is not open.
    pub archived_amounts: Vec<DayAmount>,
    /// A repair that the user may buy. The browser never makes one, so it has no code to find it.
    pub repair_offer: Option<RepairOffer>,
}

impl ClientSnapshot {
    pub fn engine(&self) -> RulesEngine<'_> {
        RulesEngine::resume(self)
    }

    /// The month that the calendar opens on.
    pub fn home_month(&self) -> Month {
        self.rules.nearest_month(self.today)
    }

    pub fn lacks_days_off_in(&self, month: Month) -> bool {
        self.lacks_days_off_from.is_some_and(|first| month >= first)
    }

    pub fn encode(&self) -> String {
        compact::encode(self)
    }

    pub fn decode(text: &str) -> Option<Self> {
        compact::decode(text)
    }
}
