//! What SQL is to know about a user until their next write.

use daybit_shared::{Day, History, Month, TrackId, Turn};

use super::{Users, is_visible};
use crate::notices::{Lookback, alarm_after_write};
use crate::store::{Expiring, Profile, Record, RecordCopy, Standing, TrackStanding};
use crate::zones::Moment;

impl Users {
    /// With their values in every track that the record holds.
    pub(crate) fn standing(&self, record: &Record) -> Standing {
        self.standing_with(record, Lookback::None, |_| true)
    }

    /// The record must have the default track in focus.
    pub(super) fn standing_with(
        &self,
        record: &Record,
        lookback: Lookback,
        has_changed: impl Fn(TrackId) -> bool,
    ) -> Standing {
        let moment = self.clock.moment();
        let book = self.book();
        let turn = Turn::begin(record.user.clone(), book.default_track(), &moment, None);
        let settings = &turn.user().account.settings;
        let boards = values_on_boards(&turn, moment);

        let mut alarms = Vec::from_iter(alarm_after_write(&turn, moment, lookback));
        let mut tracks = Vec::new();
        let mut oldest_open = first_month(&record.user.history);
        let mut oldest_archived = record
            .first_kept_month()
            .filter(|month| !record.user.history.is_open(*month));
        oldest_archived = earlier(
            oldest_archived,
            record.shelf.and_then(|shelf| shelf.first_kept),
        );
        for (&track, progress) in record.others.iter() {
            let rules = book.rules_or_defaults(track);
            // Once its last month is archived, the whole track can leave Redis.
            let next_to_go = earlier(first_month(&progress.history), rules.ends.map(Day::month));
            // SQL finds who is due by the default track's window.
            let delay = self.horizons().extra_months_for(&rules);
            oldest_open = earlier(oldest_open, next_to_go.map(|month| month.plus(delay)));
            oldest_archived = earlier(oldest_archived, progress.first_archived_month());
            if has_changed(track) {
                let turn = Turn::begin(record.only(track).user, &rules, &moment, None);
                tracks.push(values_on_boards(&turn, moment));
                alarms.extend(alarm_after_write(&turn, moment, lookback));
            }
        }
        Standing {
            name: settings.name.clone().filter(|name| is_visible(name)),
            hidden_from_boards: settings.hidden_from_boards,
            streak: boards.streak,
            month_count: boards.month_count,
            longest: boards.longest,
            points: record.user.account.balances.points,
            oldest_open,
            oldest_archived,
            profile: Some(Profile {
                zone: settings.zone.clone(),
                checked_until: turn
                    .last_checked()
                    .map(|day| moment.end_of(day, settings.clock(turn.rules()))),
                record: RecordCopy::of(record),
            }),
            tracks,
            alarms,
        }
    }
}

pub(crate) fn values_on_boards(turn: &Turn<'_>, moment: Moment<'_>) -> TrackStanding {
    let user = turn.user();
    let month = turn.today().month();
    let streak = turn.streak();
    let end_of = |day| moment.end_of(day, user.account.settings.clock(turn.rules()));
    TrackStanding {
        track: turn.rules().track,
        streak: Expiring {
            value: streak.current,
            until: end_of(turn.alive_through()),
        },
        month_count: Expiring {
            value: user.history.marks(month).checked.count(),
            until: end_of(month.last_day()),
        },
        longest: streak.longest,
    }
}

fn first_month(history: &History) -> Option<Month> {
    history.months().first().map(|(month, _)| *month)
}

fn earlier(one: Option<Month>, other: Option<Month>) -> Option<Month> {
    one.into_iter().chain(other).min()
}
