use daybit_shared::{Turn, User};

use super::{Users, is_visible};
use crate::store::{Expiring, Profile, Record, RecordCopy, Standing};

impl Users {
    /// What SQL is to know about a user until their next write.
    pub(crate) fn standing(&self, record: &Record) -> Standing {
        let moment = self.clock.moment();
        let turn = Turn::begin(record.user.clone(), self.default_rules(), &moment, None);
        let User { account, history } = turn.user();
        let month = turn.today().month();
        let totals = history.totals();
        let end_of = |day| moment.end_of(day, account.settings.clock(self.default_rules()));
        Standing {
            name: account
                .settings
                .name
                .clone()
                .filter(|name| is_visible(name)),
            hidden_from_boards: account.settings.hidden_from_boards,
            streak: Expiring {
                value: turn.streak().current,
                until: end_of(turn.alive_through()),
            },
            month_count: Expiring {
                value: history.marks(month).checked.count(),
                until: end_of(month.last_day()),
            },
            longest: totals.longest,
            points: account.balances.points,
            oldest_open: record
                .user
                .history
                .months()
                .first()
                .map(|(month, _)| *month),
            oldest_archived: record
                .first_kept_month()
                .filter(|month| !history.is_open(*month)),
            profile: Some(Profile {
                zone: account.settings.zone.clone(),
                checked_until: turn.last_checked().map(end_of),
                record: RecordCopy::of(record),
            }),
        }
    }
}
