//! An operator changes the balances.

use super::RulesEngine;
use crate::{Amounts, Day, EventDetails, Refusal};

impl RulesEngine<'_> {
    pub fn adjust(&mut self, amounts: Amounts) -> Result<(), Refusal> {
        self.change_balances(EventDetails::Adjusted, amounts)
    }

    /// Adds the balances that the user had in another system. That is done once for ever, so a later
    /// call changes nothing.
    pub fn open_balances(&mut self, amounts: Amounts, earned_on: Day) -> Result<(), Refusal> {
        if !self.user.account.has_opening {
            self.change_balances(EventDetails::Opened { earned_on }, amounts)?;
            self.user.account.has_opening = true;
        }
        Ok(())
    }

    fn change_balances(&mut self, details: EventDetails, amounts: Amounts) -> Result<(), Refusal> {
        let balances = self.user.account.balances.plus(&amounts);
        if balances.has_negative() {
            return Err(Refusal::NotEnoughBalance);
        }
        if balances.is_raised_past_limits_by(&amounts) {
            return Err(Refusal::BalanceTooLarge);
        }
        self.record(details, amounts);
        self.finish_action();
        Ok(())
    }
}
