//! The inputs of the rules engine: a stored user, and what only the server knows.

use std::sync::Arc;

use daybit_shared::{
    Catalog, Day, Refusal, Rules, RulesEngine, SettingsChange, Stock, StockDispenser, User,
};

use super::dice::UserDice;
use crate::zones::Moment;

#[derive(Clone)]
pub(crate) struct EngineInput<'a> {
    /// The user as stored, less any points that have expired. No days are settled yet.
    pub(crate) user: User,
    pub(crate) moment: Moment,
    pub(crate) prizes: PrizeInput<'a>,
}

/// What decides one user's prizes.
#[derive(Clone)]
pub(crate) struct PrizeInput<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) dice: UserDice<'a>,
    pub(super) is_guest: bool,
    /// Only a write needs the real counts, since a read gives nothing that is limited.
    pub(crate) stock: Arc<Stock>,
}

impl PrizeInput<'_> {
    pub(crate) fn dispenser(&self) -> StockDispenser<'_> {
        StockDispenser {
            catalog: self.catalog,
            stock: &self.stock,
            dice: &self.dice,
            is_guest: self.is_guest,
            is_preview: false,
        }
    }
}

impl EngineInput<'_> {
    /// `zone_hint` applies only to a user who has no zone yet.
    pub(crate) fn begin<'r>(self, rules: &'r Rules, zone_hint: Option<&str>) -> RulesEngine<'r> {
        let dispenser = self.prizes.dispenser();
        RulesEngine::begin_with(self.user, rules, &self.moment, &dispenser, zone_hint)
    }

    pub(crate) fn change_settings<'r>(
        self,
        rules: &'r Rules,
        change: &SettingsChange,
    ) -> Result<RulesEngine<'r>, Refusal> {
        let dispenser = self.prizes.dispenser();
        RulesEngine::change_settings(self.user, rules, &self.moment, &dispenser, change)
    }

    pub(crate) fn up_to_days_off(self, rules: &Rules) -> RulesEngine<'_> {
        RulesEngine::up_to_days_off(self.user, rules, &self.moment, &self.prizes.dispenser())
    }

    pub(crate) fn settle_before(self, rules: &Rules, end: Day) -> RulesEngine<'_> {
        RulesEngine::settle_before(
            self.user,
            rules,
            end,
            &self.moment,
            &self.prizes.dispenser(),
        )
    }
}
