//! Setting and ending pauses.

use daybit_shared::wire::UserId;
use daybit_shared::{Day, DayRange, PausedBy, Rules};

use super::act::{Action, Taken};
use super::{UserView, Users};
use crate::actor::Actor;
use crate::error::Result;

impl Users {
    /// The zone counts only for a user who has none.
    pub(crate) async fn pause(
        &self,
        id: &UserId,
        rules: &'static Rules,
        days: DayRange,
        by: PausedBy,
        zone_hint: Option<&str>,
        actor: Actor,
    ) -> Result<UserView<'_>> {
        let acted = self.act(id, rules, Action::by(actor), |opening| {
            let mut turn = opening.begin(rules, zone_hint);
            turn.pause(days, by)?;
            Ok(Taken { turn, report: () })
        });
        Ok(acted.await?.view)
    }

    pub(crate) async fn end_pause(
        &self,
        id: &UserId,
        rules: &'static Rules,
        from: Day,
        actor: Actor,
    ) -> Result<UserView<'_>> {
        let acted = self.act(id, rules, Action::by(actor), |opening| {
            let mut turn = opening.begin(rules, None);
            turn.end_pause(from)?;
            Ok(Taken { turn, report: () })
        });
        Ok(acted.await?.view)
    }
}
