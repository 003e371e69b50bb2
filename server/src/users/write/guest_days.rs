//! Applies a guest's days and settings to the account that they have signed in to.

use std::iter;

use daybit_shared::{Day, DaysToImport, Rules, RulesEngine, Settings, SettingsChange, ZoneLimit};

use super::command::ActionReport;
use crate::rules::EngineInput;
use crate::support::error::Result;

/// Imports the guest's days and settings into the account, unless it already has days in this
/// track.
pub(super) fn bring<'r>(
    account: EngineInput<'_>,
    rules: &'r Rules,
    guest: &RulesEngine<'_>,
    days: &DaysToImport,
) -> Result<(RulesEngine<'r>, ActionReport)> {
    if account.user.history.totals().total > 0 {
        return Ok((account.begin(rules, None), ActionReport::Nothing));
    }
    let change = settings_to_bring(guest, &account.user.account.settings);
    let mut engine = account.change_settings(rules, &change)?;
    let mut days = days.clone();
    days.frozen.extend(days_skipped(guest, engine.today()));
    engine.import(&days);
    let total = engine.streak().total;
    Ok((engine, ActionReport::DaysBrought(total)))
}

/// Takes the guest's settings where the account has chosen none. A guest who is hidden from the
/// boards stays hidden.
fn settings_to_bring(guest: &RulesEngine<'_>, account: &Settings) -> SettingsChange {
    let theirs = &guest.user().account.settings;
    let mut change = SettingsChange {
        hidden_from_boards: theirs.hidden_from_boards.then_some(true),
        zone_limit: ZoneLimit::Waived,
        ..SettingsChange::default()
    };
    if guest.rules().user_zones && account.zone.is_none() {
        change.zone.clone_from(&theirs.zone);
    }
    if guest.rules().user_zones && account.day_start.is_none() {
        change.day_start = theirs.day_start;
    }
    if account.remind_at.is_none() {
        change.remind_at = Some(theirs.remind_at);
    }
    change
}

/// Returns the days that the guest could still have checked to keep their streak, but that have
/// already ended in the account's zone.
fn days_skipped(guest: &RulesEngine<'_>, accounts_today: Day) -> Vec<Day> {
    if guest.streak().current == 0 {
        return Vec::new();
    }
    iter::successors(Some(guest.today()), |day| day.next())
        .take_while(|day| *day < accounts_today)
        .filter(|day| !guest.status(*day).is_in_run())
        .collect()
}
