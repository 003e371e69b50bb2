//! Bringing a guest's days to the account that they sign in to. Like an import, it pays nothing.

use daybit_shared::wire::UserId;
use daybit_shared::{Correction, Day, History, Status, Turn};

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
        let history = self.whole_history(guest).await?;
        let today = guest.turn.today();
        let checked = days_where(&history, today, Status::is_checked);
        let frozen = days_where(&history, today, |status| status == Status::Frozen);
        let zone_hint = guest.turn.user().account.settings.zone.as_deref();
        let action = Action {
            note: Note {
                source: Some("guest"),
                ..Note::default()
            },
            reaches: history.months().first().map(|(month, _)| *month),
            mode: Mode::Store,
        };
        let acted = self.act(account, action, |user, moment| {
            let mut turn = Turn::begin(user, &self.rules, moment, zone_hint);
            if turn.streak().total > 0 {
                return Ok(Taken { turn, report: None });
            }
            turn.import(&checked);
            for day in &frozen {
                // As in the import, a day that is forgotten or still to come is left out.
                let _ = turn.correct(*day, Correction::Frozen);
            }
            let report = Some(turn.streak().total);
            Ok(Taken { turn, report })
        });
        Ok(acted.await?.report)
    }
}

fn days_where(history: &History, today: Day, is_wanted: impl Fn(Status) -> bool) -> Vec<Day> {
    let days = history.months().iter().flat_map(|(month, _)| month.days());
    days.filter(|day| is_wanted(history.status(*day, today)))
        .collect()
}
