//! An operator changes the balances.

use super::RulesEngine;
use crate::{Amounts, EventDetails, Refusal};

impl RulesEngine<'_> {
    pub fn adjust(&mut self, amounts: Amounts) -> Result<(), Refusal> {
        let balances = self.user.account.balances.plus(&amounts);
        if balances.has_negative() {
            return Err(Refusal::NotEnoughBalance);
        }
        if balances.is_raised_past_limits_by(&amounts) {
            return Err(Refusal::BalanceTooLarge);
        }
        self.record(EventDetails::Adjusted, amounts);
        self.finish_action();
        Ok(())
    }
}
