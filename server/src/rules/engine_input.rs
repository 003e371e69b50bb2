//! The start of a turn, with all that only the server has: the time, and the user's own dice.

use daybit_shared::{Day, Refusal, Rules, RulesEngine, SettingsChange, User};

use super::dice::UserDice;
use crate::zones::Moment;

#[derive(Clone)]
pub(crate) struct EngineInput<'a> {
    /// As stored.
    pub(crate) user: User,
    pub(crate) moment: Moment,
    pub(crate) dice: UserDice<'a>,
}

impl EngineInput<'_> {
    /// The zone counts only for a user who has none.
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
