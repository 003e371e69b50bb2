//! Puts exported users back, exactly as they were. A user who is already here is never overwritten.

use daybit_shared::wire::{
    Event, Forgotten, MonthExport, Reason, Restore, RestoreReport, UsedInMonth, UserExport,
};
use daybit_shared::{
    Account, Amounts, Day, DaySet, History, Marks, Month, MonthlyCount, Settings, Summary, User,
};

use super::write::{Draft, Rounds};
use super::{Error, Result, Service, error::require, per_user, read::zone_hint};
use crate::store::outbox_entry::OutboxEntry;
use crate::store::redis::Stored;

/// Two centuries. It bounds the one commit that restores a user.
const MOST_MONTHS: u32 = 2400;

enum Restored {
    Now,
    Already,
    Conflict,
}

impl Service {
    pub(crate) async fn restore(
        &self,
        Restore { users, dry_run }: &Restore,
    ) -> Result<RestoreReport> {
        let named = |export| {
            parse(export)
                .map_err(|error| Error::Invalid(format!("user `{}`: {error}", export.user)))
        };
        let parsed = users
            .iter()
            .map(|export| Ok((export, named(export)?)))
            .collect::<Result<Vec<_>>>()?;
        let dry_run = *dry_run == Some(true);
        self.flush_all().await?;
        let results = per_user(
            &parsed,
            |(export, _)| &export.user,
            |(export, user)| self.restore_user(export, user, dry_run),
        );
        let mut report = RestoreReport::default();
        for (export, result) in users.iter().zip(results.await) {
            match result? {
                Restored::Now => report.restored += 1,
                Restored::Already => report.existing += 1,
                Restored::Conflict => report.conflicts.push(export.user.clone()),
            }
        }
        // Whole ledgers pass through the outbox, so wait for SQL before taking more.
        self.flush_all().await?;
        Ok(report)
    }

    async fn restore_user(
        &self,
        export: &UserExport,
        user: &User,
        dry_run: bool,
    ) -> Result<Restored> {
        let rounds = Rounds::start();
        loop {
            let old = self.load(&export.user).await?;
            if old.version.is_some() {
                let here = self.reopen(&old, &old.user.history).await?;
                let marked = here
                    .months()
                    .iter()
                    .filter(|(_, marks)| *marks != Marks::default());
                let (theirs, ours) = (&user.account, &old.user.account);
                let is_same = marked.eq(user.history.months())
                    && (&ours.settings, ours.balances) == (&theirs.settings, theirs.balances);
                return Ok(if is_same {
                    Restored::Already
                } else {
                    Restored::Conflict
                });
            }
            // Redis has lost them, but their ledger is here. A second life would be mixed into it.
            if self.sql.listed(&export.user).await?.is_some() {
                return Ok(Restored::Conflict);
            }
            let events = export.events.iter().map(Into::into).collect();
            let draft = Draft {
                user: &export.user,
                old: &old,
                old_days: &old.user.history,
                new: Stored {
                    user: user.clone(),
                    forgotten: user.history.summary(),
                    ..old
                },
                entry: OutboxEntry {
                    events,
                    restored: Some(export.forgotten.amounts),
                    ..OutboxEntry::default()
                },
                steps: Vec::new(),
            };
            if dry_run || self.commit(draft, &self.moment()).await?.is_some() {
                return Ok(Restored::Now);
            }
            rounds.another()?;
        }
    }
}

/// Accepts only what daybit could have written, because the rules rely on that.
fn parse(export: &UserExport) -> Result<User> {
    let UserExport {
        version,
        balances,
        last_today,
        best_streak,
        ..
    } = *export;
    let Forgotten {
        until,
        total,
        longest,
        open_run,
        last_checked,
        amounts,
    } = export.forgotten;
    require!(
        version == UserExport::VERSION,
        "export version {version} needs a newer daybit"
    );
    require!(
        is_bounded(balances) && Amounts::default().fits_in(balances),
        "a balance is below 0 or too large"
    );
    require!(
        is_bounded(amounts) && best_streak <= Day::LAST.index(),
        "`forgotten.amounts` or `best_streak` is too large"
    );
    require!(
        until <= last_today.month()
            && open_run <= longest
            && longest <= total
            && total <= until.first_day().index(),
        "`forgotten` does not add up"
    );
    require!(
        export.months.is_sorted_by(|a, b| a.month < b.month),
        "the months are not in order"
    );
    export
        .events
        .iter()
        .try_for_each(|event| check_event(event, export))?;

    let months = export
        .months
        .iter()
        .map(|month| parse_month(month, until, last_today))
        .collect::<Result<Vec<_>>>()?;
    let counted = |UsedInMonth { month, used }| MonthlyCount { month, used };
    let settings = Settings {
        name: export.name.as_deref().map(Into::into),
        zone: zone_hint(export.zone.as_deref())?.map(Into::into),
        day_start: export.day_start,
    };
    let (make_ups, zone_changes) = (counted(export.make_ups), counted(export.zone_changes));
    Ok(User {
        account: Account {
            settings,
            balances,
            last_today,
            best_streak,
            make_ups,
            zone_changes,
        },
        history: History::new(
            Summary {
                until,
                total,
                longest,
                open_run,
                last_checked,
            },
            months,
        ),
    })
}

fn parse_month(export: &MonthExport, first: Month, last_today: Day) -> Result<(Month, Marks)> {
    let month = export.month;
    require!(
        month >= first.max(last_today.month().plus(-(MOST_MONTHS as i32))),
        "{month} is forgotten, or too long ago"
    );
    let days = |numbers: &[u32], last: Day| {
        let is_day = |number: &u32| {
            number
                .checked_sub(1)
                .and_then(|offset| month.day_at(offset))
                .is_some_and(|day| day <= last)
        };
        require!(
            numbers.iter().all(is_day),
            "{month} has a day that does not exist, or is after `last_today`"
        );
        Ok(numbers.iter().map(|number| number - 1).collect::<DaySet>())
    };
    let marks = Marks {
        checked: days(&export.checked, last_today)?,
        made_up: days(&export.made_up, last_today)?,
        frozen: days(&export.frozen, last_today)?,
        // A first zone can move today back past a revoked day.
        revoked: days(&export.revoked, last_today.plus(2))?,
    };
    require!(
        marks.made_up.0 & !marks.checked.0 == 0,
        "{month} has a made-up day that is not checked"
    );
    require!(
        marks.frozen.0 & marks.checked.0 == 0,
        "{month} has a day that is both checked and frozen"
    );
    Ok((month, marks))
}

fn check_event(event: &Event, export: &UserExport) -> Result<()> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    require!(
        (1..=64).contains(&event.id.len()) && event.id.bytes().all(is_plain),
        "an event's id is not one of daybit's"
    );
    let id = &event.id;
    require!(
        event.version == Event::VERSION,
        "event {id} has version {}, which needs a newer daybit",
        event.version
    );
    require!(event.user == export.user, "event {id} is another user's");
    require!(
        is_bounded(event.amounts()),
        "event {id} has an amount that is too large"
    );
    for text in [&event.source, &event.reason, &event.key]
        .into_iter()
        .flatten()
    {
        Reason::try_from(text.clone())
            .map_err(|error| Error::Invalid(format!("event {id}: {error}")))?;
    }
    Ok(())
}

/// Rewards can carry a balance a little past what an adjustment may leave.
fn is_bounded(amounts: Amounts) -> bool {
    let size = Amounts {
        points: amounts.points.saturating_abs(),
        freezes: amounts.freezes.saturating_abs(),
        cards: amounts.cards.saturating_abs(),
    };
    size.fits_in(Amounts::MOST.plus(Amounts::MOST))
}
