//! Previews what declaring some days off would do to users' streaks and balances. It stores nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::{NewDaysOff, OutageEffect, UserId};
use daybit_shared::{Amounts, Change, Rules, RulesEngine, Table, TrackId};

use crate::db::Sql;
use crate::records::load_users_after;
use crate::rules::{Context, EngineInput};
use crate::support::error::Result;
use crate::users::count_users;

const USERS_PER_PAGE: u32 = 2000;

/// An operator is waiting for the page. After this time, the remaining users are estimated.
const TIMEOUT: Duration = Duration::from_secs(8);

pub(crate) struct OutageForecast {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
}

/// One track's rules, without and with the new days off.
struct Comparison {
    without: Arc<Rules>,
    with: Rules,
}

impl OutageForecast {
    pub(crate) async fn of(&self, request: &NewDaysOff) -> Result<OutageEffect> {
        let comparisons = self.comparisons(request).await?;
        let started = Instant::now();
        let mut effect = OutageEffect {
            users: count_users(&self.sql).await?,
            ..OutageEffect::default()
        };
        let mut after: Option<UserId> = None;
        let mut listed = 0;
        while started.elapsed() < TIMEOUT {
            let rows = self
                .sql
                .read(async |db| load_users_after(db, after.as_deref(), USERS_PER_PAGE).await)
                .await?;
            let Some(last) = rows.last() else {
                effect.users = listed;
                break;
            };
            after = Some(last.user.clone());
            listed += rows.len() as u64;
            let snapshot = self.context.snapshot();
            for row in &rows {
                let Ok(record) = row.record() else {
                    continue;
                };
                effect.users_seen += 1;
                for (track, comparison) in comparisons.iter() {
                    if record.tracks.get(track).is_some() {
                        comparison.add(
                            snapshot.engine_input(&row.user, &record, *track),
                            &mut effect,
                        );
                    }
                }
            }
        }
        Ok(effect)
    }

    async fn comparisons(&self, request: &NewDaysOff) -> Result<Table<TrackId, Comparison>> {
        let book = self.context.rules.refresh().await?;
        let drafted = self.context.rules.drafted(&book, request)?;
        let all: Arc<[_]> = book.days_off().iter().chain([&drafted]).cloned().collect();
        let affected = book
            .tracks
            .iter()
            .filter(|rules| drafted.applies_to(rules.track));
        let comparisons = affected.map(|without| {
            let with = Rules {
                days_off: all.clone(),
                ..Rules::clone(without)
            };
            (
                without.track,
                Comparison {
                    without: without.clone(),
                    with,
                },
            )
        });
        Ok(comparisons.collect())
    }
}

impl Comparison {
    fn add(&self, user: EngineInput<'_>, effect: &mut OutageEffect) {
        let without = user.clone().begin(&self.without, None);
        let with = user.begin(&self.with, None);
        effect.streaks_saved += u64::from(with.streak().current > without.streak().current);
        effect.freezes_returned +=
            freezes_returned(&with).saturating_sub(freezes_returned(&without));
        effect
            .paid
            .add(&earned(&with).plus(&earned(&without).negated()));
    }
}

fn freezes_returned(engine: &RulesEngine<'_>) -> u64 {
    let returns_one = |change: &&Change| !change.details.thawed().is_empty();
    engine.changes().iter().filter(returns_one).count() as u64
}

fn earned(engine: &RulesEngine<'_>) -> Amounts {
    let all = engine
        .changes()
        .iter()
        .filter_map(|change| change.details.earnings());
    let parts = all.flat_map(|earnings| &earnings.parts);
    parts.fold(Amounts::default(), |sum, part| sum.plus(&part.amounts()))
}
