//! Activities, which add up to a day's goal.

use daybit_shared::wire::{self, Activity, IdempotencyKey, UserId};
use daybit_shared::{Outcome, Rules, Timestamp};

use super::act::{Acted, Taken};
use super::act_once::ActedOnce;
use super::idempotency::KeyedRequest;
use super::{Audience, Opening, Users, known_zone};
use crate::actor::Actor;
use crate::error::{Result, require};

impl Users {
    pub(crate) async fn add_activity(
        &self,
        id: &UserId,
        rules: &Rules,
        request: &Activity,
        key: &IdempotencyKey,
        actor: Actor,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let amount = request.amount;
        require!(
            (1..=Activity::MOST_AMOUNT).contains(&amount),
            "`amount` must be from 1 to {}",
            Activity::MOST_AMOUNT
        );
        let zone_hint = known_zone(request.zone.as_deref())?;
        let happened_at = request.at.map(Timestamp::from);
        let keyed = KeyedRequest::Activity {
            key,
            track: rules.track,
            amount,
            happened_at,
            source: request.source.as_deref(),
        };
        let acted = self.act_once(id, rules, keyed, actor, |opening| {
            let Opening { moment, dice, .. } = opening;
            let mut turn = opening.begin(rules, zone_hint);
            let report = turn.add_activity(amount, happened_at, &moment, &dice)?;
            Ok(Taken { turn, report })
        });
        let ActedOnce { view, report } = acted.await?;
        let report = report.unwrap_or_else(|| {
            let today = view.turn.today();
            Outcome::repeat(request.at.map_or(today, |at| view.day_at(at).min(today)))
        });
        self.outcome(Acted { view, report }, audience).await
    }
}
