//! The inputs of the rules engine: a stored user, and the time and dice that only the server has.

use daybit_shared::{Day, Refusal, Rules, RulesEngine, SettingsChange, User};

use super::dice::UserDice;
use crate::zones::Moment;

#[derive(Clone)]
pub(crate) struct EngineInput<'a> {
    /// The user as stored, before any days are settled.
    pub(crate) user: User,
    pub(crate) moment: Moment,
    pub(crate) dice: UserDice<'a>,
}

impl EngineInput<'_> {
    /// `zone_hint` applies only to a user who has no zone yet.
    pub(crate) fn begin<'r>(self, rules: &'r Rules, zone_hint: Option<&str>) -> RulesEngine<'r> {
        RulesEngine::begin_with(self.user, rules, &self.moment, &self.dice, zone_hint)
    }

    pub(crate) fn change_settings<'r>(
        self,
        rules: &'r Rules,
        change: &SettingsChange,
    ) -> Result<RulesEngine<'r>, Refusal> {
        RulesEngine::change_settings(self.user, rules, &self.moment, &self.dice, change)
    }

    pub(crate) fn up_to_days_off(self, rules: &Rules) -> RulesEngine<'_> {
        RulesEngine::up_to_days_off(self.user, rules, &self.moment, &self.dice)
    }

    pub(crate) fn settle_before(self, rules: &Rules, end: Day) -> RulesEngine<'_> {
        RulesEngine::settle_before(self.user, rules, end, &self.moment, &self.dice)
    }
}
