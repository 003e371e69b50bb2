use daybit_shared::{Rules, Turn, User};

use crate::store::{Expiring, Record, Standing};
use crate::zones::Moment;

/// What SQL is to know about a user until their next write.
pub(super) fn standing(record: &Record, rules: &Rules, moment: Moment<'_>) -> Standing {
    let turn = Turn::begin(record.user.clone(), rules, &moment, None);
    let User { account, history } = turn.user();
    let month = turn.today().month();
    let streak = turn.streak();
    let end_of = |day| moment.end_of(day, account.settings.clock(rules));
    Standing {
        name: account
            .settings
            .name
            .clone()
            .filter(|name| !name.is_empty()),
        streak: Expiring {
            value: streak.current,
            until: end_of(turn.alive_through()),
        },
        month_count: Expiring {
            value: history.marks(month).checked.count(),
            until: end_of(month.last_day()),
        },
        longest: streak.longest,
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
    }
}
