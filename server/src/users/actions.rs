//! Check-ins, make-ups, settings, boosts and corrections.

use daybit_shared::wire::{self, Boost, CheckIn, DayCorrection, MakeUp, SettingsPatch, UserId};
use daybit_shared::{
    Day, Dice, Extreme, Outcome, Refusal, Rules, SettingsChange, Timestamp, Turn, ZoneLimit,
};

use super::act::{Acted, Action, Mode, Taken};
use super::names::unless_blank;
use super::{Audience, Note, Opening, UserView, Users, known_zone};
use crate::actor::Actor;
use crate::error::{Error, Result};

impl Users {
    pub(crate) async fn check_in(
        &self,
        id: &UserId,
        rules: &Rules,
        request: &CheckIn,
        actor: Actor,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let zone_hint = known_zone(request.zone.as_deref())?;
        let happened_at = request.at.map(Timestamp::from);
        let note = Note {
            source: request.source.as_deref(),
            happened_at,
            ..Note::by(actor)
        };
        let action = Action {
            note,
            reaches: note.first_month_reached(rules),
            mode: Mode::Store,
        };
        let acted = self.act(id, rules, action, |opening| {
            let Opening { moment, dice, .. } = opening;
            let mut turn = opening.begin(rules, zone_hint);
            let checked = match happened_at {
                Some(at) => turn.check_in_at(at, request.day, &moment, &dice),
                None => turn.check_in_with(request.day, &dice),
            };
            let report = checked.map_err(|refusal| with_zone(refusal, &turn))?;
            Ok(Taken { turn, report })
        });
        self.outcome(acted.await?, audience).await
    }

    pub(crate) async fn make_up(
        &self,
        id: &UserId,
        rules: &Rules,
        request: &MakeUp,
        actor: Actor,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let zone_hint = known_zone(request.zone.as_deref())?;
        let note = Note {
            source: request.source.as_deref(),
            reason: request.reason.as_deref(),
            ..Note::by(actor)
        };
        let action = Action {
            note,
            reaches: None,
            mode: Mode::of_request(request.dry_run),
        };
        let acted = self.act(id, rules, action, |opening| {
            let own_dice = opening.dice;
            let mut turn = opening.begin(rules, zone_hint);
            let dice: &dyn Dice = match action.mode {
                Mode::Store => &own_dice,
                // Otherwise a user could look for the day that pays best.
                Mode::DryRun => &Extreme::Least,
            };
            let report = turn.make_up_with(request.day, request.price, dice)?;
            Ok(Taken { turn, report })
        });
        self.outcome(acted.await?, audience).await
    }

    pub(super) async fn outcome(
        &self,
        acted: Acted<'_, Outcome>,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let Acted {
            view,
            report: outcome,
        } = acted;
        Ok(wire::Outcome {
            new: outcome.new,
            day: outcome.day,
            offset: outcome.day.offset(),
            cost: outcome.cost(),
            state: self
                .state(&view, Some(outcome.day.month()), audience)
                .await?,
            reward: outcome.reward,
        })
    }

    pub(crate) async fn change_settings(
        &self,
        user: &UserId,
        patch: &SettingsPatch,
        actor: Actor,
    ) -> Result<UserView<'_>> {
        let change = SettingsChange {
            name: patch
                .name
                .as_ref()
                .map(|name| name.as_deref().and_then(unless_blank)),
            zone: known_zone(patch.zone.as_deref())?.map(String::from),
            day_start: patch.day_start,
            remind_at: patch.remind_at,
            hidden_from_boards: patch.hidden_from_boards,
            zone_limit: match patch.force {
                Some(true) => ZoneLimit::Waived,
                Some(false) | None => ZoneLimit::Applies,
            },
        };
        let acted = self.act(user, self.default_rules(), Action::by(actor), |opening| {
            let turn = opening.change_settings(self.default_rules(), &change)?;
            Ok(Taken { turn, report: () })
        });
        Ok(acted.await?.view)
    }

    pub(crate) async fn set_boost(
        &self,
        user: &UserId,
        boost: Boost,
        actor: Actor,
    ) -> Result<UserView<'_>> {
        let acted = self.act(user, self.default_rules(), Action::by(actor), |opening| {
            let moment = opening.moment;
            let mut turn = opening.begin(self.default_rules(), None);
            turn.set_boost(boost.into(), &moment);
            Ok(Taken { turn, report: () })
        });
        Ok(acted.await?.view)
    }

    pub(crate) async fn correct(
        &self,
        user: &UserId,
        rules: &'static Rules,
        day: Day,
        request: &DayCorrection,
        actor: Actor,
    ) -> Result<UserView<'_>> {
        let action = Action {
            note: Note::by(actor).with_required_reason(&request.reason)?,
            reaches: Some(day.month()),
            mode: Mode::Store,
        };
        let acted = self.act(user, rules, action, |opening| {
            let mut turn = opening.begin(rules, None);
            turn.correct(day, request.status)?;
            Ok(Taken { turn, report: () })
        });
        Ok(acted.await?.view)
    }
}

/// A caller who disagrees about the day needs to know whose clock decided it.
fn with_zone(refusal: Refusal, turn: &Turn<'_>) -> Error {
    let (Refusal::DayChanged { .. } | Refusal::InstantOnAnotherDay { .. }) = refusal else {
        return refusal.into();
    };
    let clock = turn.user().account.settings.clock(turn.rules());
    Error::DayChanged {
        refusal,
        zone: clock.zone.into(),
        day_start: clock.day_start,
    }
}
