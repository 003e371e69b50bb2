//! Copies a guest's days to the account that they sign in to. Like an import, this pays no rewards.

use std::iter;

use daybit_shared::wire::UserId;
use daybit_shared::{
    Day, DayRange, DaysToImport, History, Rules, RulesEngine, Settings, SettingsChange, Status,
    ZoneLimit,
};

use super::Users;
use super::write::{Action, ActionReport, ActionRequest};
use crate::ledger::Note;
use crate::rules::EngineInput;
use crate::support::error::Result;

/// Returns how many days were added, or `None` if the account already has days and is left alone.
pub(crate) async fn bring_guest_days(
    users: &Users,
    guest: &UserId,
    account: &UserId,
) -> Result<Option<u32>> {
    let mut added = 0;
    for rules in &users.context.book().tracks {
        let is_default = rules.track.is_default();
        let guest = users.view_in(guest, rules, None).await?;
        if !is_default && guest.engine().streak().total == 0 {
            continue;
        }
        let action = Action::BringGuestDays {
            days: days_to_bring(guest.engine(), &users.whole_history(&guest).await?),
            guest: guest.into(),
        };
        let note = Note {
            source: Some("guest".into()),
            ..Note::default()
        };
        match users
            .act(account, ActionRequest::new(rules.track, action, note))
            .await?
            .report
        {
            ActionReport::DaysBrought(days) => added += days,
            _ if is_default => return Ok(None),
            _ => {}
        }
    }
    Ok(Some(added))
}

/// Imports the guest's days and settings into the account, unless it already has days in this
/// track. The writer calls this.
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

fn days_to_bring(guest: &RulesEngine<'_>, whole: &History) -> DaysToImport {
    let today = guest.today();
    let mut days = DaysToImport {
        checked: days_where(whole, today, Status::is_checked),
        frozen: days_where(whole, today, |status| status == Status::Frozen),
        excused: days_where(whole, today, |status| status == Status::Excused),
    };
    let paused = guest.pauses().flat_map(DayRange::days);
    days.excused.extend(paused.filter(|day| *day >= today));
    days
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

fn days_where(history: &History, today: Day, is_wanted: impl Fn(Status) -> bool) -> Vec<Day> {
    let days = history.months().iter().flat_map(|(month, _)| month.days());
    days.filter(|day| is_wanted(history.status(*day, today)))
        .collect()
}
