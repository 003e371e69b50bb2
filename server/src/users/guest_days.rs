//! Copies a guest's days to the account that they sign in to. Like an import, this pays no rewards.

use daybit_shared::wire::UserId;
use daybit_shared::{Day, DayRange, DaysToImport, History, RulesEngine, Status};

use super::Users;
use super::write::{Action, ActionReport, ActionRequest};
use crate::ledger::RequestMetadata;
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
        let metadata = RequestMetadata {
            source: Some("guest".into()),
            ..RequestMetadata::default()
        };
        match users
            .act(account, ActionRequest::new(rules.track, action, metadata))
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

fn days_where(history: &History, today: Day, is_wanted: impl Fn(Status) -> bool) -> Vec<Day> {
    let days = history.months().iter().flat_map(|(month, _)| month.days());
    days.filter(|day| is_wanted(history.status(*day, today)))
        .collect()
}
