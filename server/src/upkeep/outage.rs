//! What forgiving some days would do, worked out from SQL's copies of the users. It stores nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::{NewDaysOff, OutageEffect};
use daybit_shared::{Change, Rules, Table, TrackId, Turn};

use crate::error::Result;
use crate::ledger::Drain;
use crate::store::{Record, sql::Sql};
use crate::users::Users;

const USERS_PER_PAGE: u32 = 2000;

/// An operator is waiting for the page. Past this, the rest is estimated.
const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) struct OutageForecast {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

/// One track's rules, as they are and as they would be.
struct Comparison {
    without: &'static Rules,
    with: Rules,
}

impl OutageForecast {
    pub(crate) async fn of(&self, request: &NewDaysOff) -> Result<OutageEffect> {
        let comparisons = self.comparisons(request).await?;
        self.drain.flush_all().await?;
        let started = Instant::now();
        let mut effect = OutageEffect {
            users: self.sql.count_users().await?,
            ..OutageEffect::default()
        };
        let mut after = None;
        let mut listed = 0;
        while started.elapsed() < PATIENCE {
            let rows = self
                .sql
                .listed_after(after.as_ref(), USERS_PER_PAGE)
                .await?;
            let Some(last) = rows.last() else {
                effect.users = listed;
                break;
            };
            after = Some(last.user.clone());
            listed += rows.len() as u64;
            let readable = rows
                .iter()
                .filter_map(|row| row.record.as_ref()?.read().ok());
            for record in readable {
                effect.users_seen += 1;
                for track in record.each_track() {
                    if let Some(comparison) = comparisons.get(&track.track) {
                        self.compare(track, comparison, &mut effect).await?;
                    }
                }
            }
        }
        Ok(effect)
    }

    async fn comparisons(&self, request: &NewDaysOff) -> Result<Table<TrackId, Comparison>> {
        let book = self.users.rules.refresh().await?;
        let drafted = self.users.rules.drafted(book, request)?;
        let all: Arc<[_]> = book.days_off().iter().chain([&drafted]).cloned().collect();
        let affected = book
            .tracks
            .iter()
            .filter(|rules| drafted.applies_to(rules.track));
        let comparisons = affected.map(|&without| {
            let with = Rules {
                days_off: all.clone(),
                ..without.clone()
            };
            (without.track, Comparison { without, with })
        });
        Ok(comparisons.collect())
    }

    async fn compare(
        &self,
        track: Record,
        rules: &Comparison,
        effect: &mut OutageEffect,
    ) -> Result<()> {
        if !track.user.history.has_days() {
            return Ok(());
        }
        let reopened = match self.users.reopen_for_days_off(&track, &rules.with).await {
            Err(error) if error.is_unreadable_data() => return Ok(()),
            reopened => reopened?,
        };
        let mut user = track.user;
        user.history = reopened.unwrap_or(user.history);
        let moment = self.users.clock.moment();
        let without = Turn::begin(user.clone(), rules.without, &moment, None);
        let with = Turn::begin(user, &rules.with, &moment, None);
        effect.streaks_saved += u64::from(with.streak().current > without.streak().current);
        effect.freezes_returned +=
            freezes_returned(&with).saturating_sub(freezes_returned(&without));
        Ok(())
    }
}

fn freezes_returned(turn: &Turn<'_>) -> u64 {
    let returns_one =
        |change: &&Change| matches!(change, Change::Excused { thawed, .. } if !thawed.is_empty());
    turn.changes().iter().filter(returns_one).count() as u64
}
