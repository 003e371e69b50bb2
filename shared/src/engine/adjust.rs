//! An operator changes the balances.

use super::{Change, RulesEngine};
use crate::{Amounts, Refusal};

impl RulesEngine<'_> {
    pub fn adjust(&mut self, amounts: Amounts) -> Result<(), Refusal> {
        let balances = self.user.account.balances.plus(&amounts);
        if balances.has_negative() {
            return Err(Refusal::NotEnoughBalance);
        }
        if !balances.is_within_limits() {
            return Err(Refusal::BalanceTooLarge);
        }
        self.record(Change::Adjusted { amounts });
        self.finish_action();
        Ok(())
    }
}
