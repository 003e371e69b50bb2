//! Runs one action through the rules engine. Nothing here reads a store.

use std::collections::BTreeSet;

use daybit_shared::{
    Catalog, Extreme, GroupId, Items, Refusal, Rules, RulesEngine, StockDispenser, UndoOptions,
};

use super::command::{Action, ActionReport, ActionRequest, Mode};
use crate::rules::limits::MOST_CODES_AT_ONCE;
use crate::rules::{EngineInput, Rulebook, TrackVisibility};
use crate::support::error::{Error, Result, require};

impl ActionRequest {
    /// `groups` has those of the audiences that matter to the action which the user is in.
    pub(super) fn run_rules<'r>(
        &self,
        engine_input: EngineInput<'_>,
        rules: &'r Rules,
        book: &Rulebook,
        groups: BTreeSet<GroupId>,
    ) -> Result<(RulesEngine<'r>, ActionReport)> {
        // A new zone decides which days have ended, so this action starts the engine itself.
        if let Action::ChangeSettings(change) = &self.action {
            let engine = engine_input.change_settings(rules, change)?;
            return Ok((engine, ActionReport::Nothing));
        }

        let moment = engine_input.moment;
        let prizes = engine_input.prizes.clone();
        let dispenser = StockDispenser {
            is_preview: self.mode == Mode::DryRun,
            ..prizes.dispenser()
        };
        let had_zone = engine_input.user.account.settings.zone.is_some();
        let happened_at = self.metadata.happened_at;
        let mut engine = engine_input.begin(rules, self.zone_hint);
        let today = engine.today();
        let visibility = TrackVisibility { today, groups };
        let is_key = self.metadata.actor.is_key();
        // To a user, the offer of a hidden track is as unknown as the track.
        if let Action::Buy {
            id,
            offer: Some(offer),
            ..
        } = &self.action
            && !is_key
            && !visibility.shows_offer(offer, book)
        {
            return Err(Error::UnknownOffer(id.to_string()));
        }
        self.require_audience(&visibility, book)?;

        let mut report = ActionReport::Nothing;
        match &self.action {
            Action::CheckIn { day } => {
                let checked = match happened_at {
                    Some(at) => engine.check_in_at(at, *day, &moment, &dispenser),
                    None => engine.check_in_with(*day, &dispenser),
                };
                report =
                    ActionReport::Outcome(checked.map_err(|refusal| with_zone(refusal, &engine))?);
            }
            Action::MakeUp { day, price } => {
                let dispenser = match self.mode {
                    Mode::Store => dispenser,
                    // A dry run shows the smallest prize. Otherwise a user could search for the day
                    // that pays best.
                    Mode::DryRun => StockDispenser {
                        dice: &Extreme::Least,
                        ..dispenser
                    },
                };
                report = ActionReport::Outcome(engine.make_up_with(*day, *price, &dispenser)?);
            }
            Action::AddActivity { amount } => {
                report = ActionReport::Outcome(engine.add_activity(
                    *amount,
                    happened_at,
                    &moment,
                    &dispenser,
                )?);
            }
            Action::RepairStreak { price } => {
                report = ActionReport::Paid(engine.repair_streak(*price, &dispenser)?);
            }
            Action::Adjust(amounts) => {
                require_known_items(
                    &amounts.items,
                    &engine.user().account.balances.items,
                    &book.catalog,
                )?;
                require_codes(&amounts.items, &dispenser)?;
                engine.adjust(amounts.clone())?;
            }
            Action::OpenBalances { amounts, earned_on } => {
                engine.open_balances(amounts.clone(), *earned_on)?;
            }
            Action::Buy { id, offer, price } => {
                let offer = offer.as_deref();
                let offer = offer.ok_or_else(|| Error::UnknownOffer(id.to_string()))?;
                // An app that buys with its key can also spend the cards with it.
                if !is_key {
                    offer.require_use_for_cards(&visibility.tracks(book), today)?;
                }
                dispenser.require_open_to_user(offer)?;
                report = ActionReport::Bought(engine.buy(id, offer, *price, &dispenser)?);
            }
            Action::SetPreferences(change) => {
                if let Some(Some(goal)) = change.goal
                    && !is_key
                {
                    engine.require_goal_on_offer(goal)?;
                }
                engine.set_preferences(*change, &moment, &dispenser)?;
            }
            Action::SetBoost(boost) => engine.set_boost((*boost).into(), &moment),
            Action::Correct {
                day,
                status,
                pays: false,
            } => engine.correct(*day, *status)?,
            Action::Correct {
                day,
                status,
                pays: true,
            } => {
                report = ActionReport::Paid(engine.correct_and_pay(*day, *status, &dispenser)?);
            }
            Action::Pause { days, by } => engine.pause(*days, *by)?,
            Action::EndPause { from } => engine.end_pause(*from)?,
            Action::Import(days) => {
                report = ActionReport::Imported(engine.import(days));
                if !engine.acted() && !had_zone && engine.user().account.settings.zone.is_some() {
                    engine.note_settings();
                }
            }
            Action::UndoImport(import) => {
                let days_removed = engine.undo_import(import, &moment);
                report = ActionReport::ImportUndone { days_removed };
            }
            Action::Undo { trail, force, .. } => {
                if !is_key {
                    engine.require_undo_by_user(trail)?;
                }
                let options = UndoOptions {
                    force: *force,
                    expiry: &book.expiry,
                    clock: &moment,
                };
                engine.undo(trail, options)?;
            }
            Action::ChangeSettings(_) => {}
        }
        Ok((engine, report))
    }
}

/// Adds the user's zone and day start to a refusal about the day, so that the caller can see which
/// clock decided it.
fn with_zone(refusal: Refusal, engine: &RulesEngine<'_>) -> Error {
    let (Refusal::DayChanged { .. } | Refusal::InstantOnAnotherDay { .. }) = refusal else {
        return refusal.into();
    };
    let clock = engine.user().account.settings.clock(engine.rules());
    Error::DayChanged {
        refusal,
        zone: clock.zone.into(),
        day_start: clock.day_start,
    }
}

/// Requires every item to be in the catalog. An item that has left the catalog can still be taken
/// away from a user who holds it.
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

/// An adjustment may give an item past its stock, but never without a code.
fn require_codes(changes: &Items, dispenser: &StockDispenser<'_>) -> Result<()> {
    let StockDispenser { catalog, stock, .. } = dispenser;
    for (item, change) in changes.iter() {
        require!(
            !catalog.has_codes(item) || change <= MOST_CODES_AT_ONCE,
            "items: at most {MOST_CODES_AT_ONCE} codes of `{item}` can be given at once"
        );
    }
    if !stock.has_codes_for(changes, catalog) {
        return Err(Refusal::NoCodesLeft.into());
    }
    Ok(())
}
