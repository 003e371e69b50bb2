//! Has the rules take one action. It reads no store.

use daybit_shared::{Catalog, Dice, Extreme, Items, Refusal, Rules, Turn};

use super::{Act, Action, Mode, Report};
use crate::error::{Error, Result, require};
use crate::users::{Opening, guest_days};

impl Act {
    pub(super) fn take_turn<'r>(
        &self,
        opening: Opening<'_>,
        rules: &'r Rules,
        catalog: &Catalog,
    ) -> Result<(Turn<'r>, Report)> {
        // A new zone decides which days have ended, so these two begin their turns themselves.
        match &self.action {
            Action::ChangeSettings(change) => {
                return Ok((opening.change_settings(rules, change)?, Report::Nothing));
            }
            Action::BringGuestDays { guest, days } => {
                return guest_days::bring(opening, rules, guest.turn(), days);
            }
            _ => {}
        }
        let Opening { moment, dice, .. } = opening;
        let had_zone = opening.user.account.settings.zone.is_some();
        let happened_at = self.note.happened_at;
        let mut turn = opening.begin(rules, self.zone_hint);
        let mut report = Report::Nothing;
        match &self.action {
            Action::CheckIn { day } => {
                let checked = match happened_at {
                    Some(at) => turn.check_in_at(at, *day, &moment, &dice),
                    None => turn.check_in_with(*day, &dice),
                };
                report = Report::Outcome(checked.map_err(|refusal| with_zone(refusal, &turn))?);
            }
            Action::MakeUp { day, price } => {
                let dice: &dyn Dice = match self.mode {
                    Mode::Store => &dice,
                    // Otherwise a user could look for the day that pays best.
                    Mode::DryRun => &Extreme::Least,
                };
                report = Report::Outcome(turn.make_up_with(*day, *price, dice)?);
            }
            Action::AddActivity { amount } => {
                report =
                    Report::Outcome(turn.add_activity(*amount, happened_at, &moment, &dice)?);
            }
            Action::Adjust(amounts) => {
                require_known_items(&amounts.items, &turn.user().account.balances.items, catalog)?;
                turn.adjust(amounts.clone())?;
            }
            Action::Buy { id, offer, price } => {
                let offer = offer
                    .as_ref()
                    .ok_or_else(|| Error::UnknownOffer(id.to_string()))?;
                turn.buy(id, offer, *price)?;
            }
            Action::SetBoost(boost) => turn.set_boost((*boost).into(), &moment),
            Action::Correct { day, status } => turn.correct(*day, *status)?,
            Action::Pause { days, by } => turn.pause(*days, *by)?,
            Action::EndPause { from } => turn.end_pause(*from)?,
            Action::Import(days) => {
                report = Report::Imported(turn.import(days));
                if !turn.acted() && !had_zone && turn.user().account.settings.zone.is_some() {
                    turn.note_settings();
                }
            }
            Action::ChangeSettings(_) | Action::BringGuestDays { .. } => {}
        }
        Ok((turn, report))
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

/// An item that has left the catalog can still be taken from those who hold it.
fn require_known_items(changes: &Items, held: &Items, catalog: &Catalog) -> Result<()> {
    for (item, change) in changes.iter() {
        let is_taken_away = change < 0 && held.count(item) > 0;
        require!(
            is_taken_away || catalog.items.get(item).is_some(),
            "items: the catalog has no `{item}`"
        );
    }
    Ok(())
}
