//! Bringing a guest's days to the account that they sign in to. Like an import, it pays nothing.

use std::iter;

use daybit_shared::wire::UserId;
use daybit_shared::{
    Day, DayRange, DaysToImport, History, Settings, SettingsChange, Status, Turn, ZoneLimit,
};

use super::act::{Action, Mode, Taken};
use super::{Note, UserView, Users};
use crate::error::Result;

impl Users {
    /// Returns how many days were added, or `None` if the account has days and is left as it is.
    pub(crate) async fn bring_days(
        &self,
        guest: &UserView<'_>,
        account: &UserId,
    ) -> Result<Option<u32>> {
        let Some(mut added) = self.bring_days_of_track(guest, account).await? else {
            return Ok(None);
        };
        for rules in &self.book().tracks[1..] {
            let guest = self.view_in(guest.id(), rules, None).await?;
            if guest.turn.streak().total > 0 {
                added += self
                    .bring_days_of_track(&guest, account)
                    .await?
                    .unwrap_or(0);
            }
        }
        Ok(Some(added))
    }

    async fn bring_days_of_track(
        &self,
        guest: &UserView<'_>,
        account: &UserId,
    ) -> Result<Option<u32>> {
        let rules = guest.turn.rules();
        let history = self.whole_history(guest).await?;
        let today = guest.turn.today();
        let mut days = DaysToImport {
            checked: days_where(&history, today, Status::is_checked),
            frozen: days_where(&history, today, |status| status == Status::Frozen),
            excused: days_where(&history, today, |status| status == Status::Excused),
        };
        let paused = guest.turn.pauses().flat_map(DayRange::days);
        days.excused.extend(paused.filter(|day| *day >= today));
        let action = Action {
            note: Note {
                source: Some("guest"),
                ..Note::default()
            },
            reaches: history.months().first().map(|(month, _)| *month),
            mode: Mode::Store,
        };
        let acted = self.act(account, rules, action, |opening| {
            if opening.user.history.totals().total > 0 {
                let turn = opening.begin(rules, None);
                return Ok(Taken { turn, report: None });
            }
            let change = settings_to_bring(&guest.turn, &opening.user.account.settings);
            let mut turn = opening.change_settings(rules, &change)?;
            let mut days = days.clone();
            days.frozen.extend(days_skipped(&guest.turn, turn.today()));
            turn.import(&days);
            let report = Some(turn.streak().total);
            Ok(Taken { turn, report })
        });
        Ok(acted.await?.report)
    }
}

/// What the account has not chosen for itself, and an operator's ban from the boards.
fn settings_to_bring(guest: &Turn<'_>, account: &Settings) -> SettingsChange {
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

/// Days that the guest's streak could still use, but that have ended by the account's clock.
fn days_skipped(guest: &Turn<'_>, accounts_today: Day) -> Vec<Day> {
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
