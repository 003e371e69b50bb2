//! Holds a file's opening balances in a temporary database, and sends them in batches. So a user who
//! comes twice is noticed, however far apart the rows are, and memory stays flat.

use anyhow::{Context, ensure};
use daybit_import::SourceBalances;
use daybit_shared::Amounts;
use daybit_shared::wire::{Import, ImportUser, Opening, RejectedOpening};
use rusqlite::Connection;

use super::day_resolver::DayResolver;
use super::sender::{Destination, MOST_REJECTED_KEPT};
use super::spool::{NO_ROOM, USERS_PER_BATCH, temporary_database};

/// With the users' ids, a request is then at most about 6 MB, and the route takes 8.
const BYTES_PER_BATCH: usize = 4 << 20;

pub(crate) struct Openings {
    connection: Connection,
    /// Each user counts once, here and in `sum`.
    pub(crate) users: u64,
    pub(crate) sum: Amounts,
    /// The users whose balances are all 0. The server passes them over.
    pub(crate) empty: u64,
    /// The rows that say the same as an earlier one.
    pub(crate) repeats: u64,
}

#[derive(Default)]
pub(crate) struct OpeningTotals {
    pub(crate) added: u64,
    pub(crate) expired_points: i64,
    pub(crate) existing: u64,
    pub(crate) rejected: u64,
    pub(crate) first_rejected: Vec<RejectedOpening>,
}

impl Openings {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let table = "openings (user TEXT PRIMARY KEY, line INTEGER, opening TEXT) WITHOUT ROWID";
        Ok(Self {
            connection: temporary_database(table)?,
            users: 0,
            sum: Amounts::default(),
            empty: 0,
            repeats: 0,
        })
    }

    /// Fails if an earlier row gave the user other balances.
    pub(crate) fn add(
        &mut self,
        row: &SourceBalances,
        resolver: &DayResolver<'_>,
    ) -> anyhow::Result<()> {
        let SourceBalances {
            line,
            user,
            amounts,
            earned_on,
        } = row;
        let opening = serde_json::to_string(&Opening {
            points: Some(amounts.points),
            cards: Some(amounts.cards),
            items: Some(amounts.items.clone()),
            earned_on: earned_on.map(|when| resolver.day_of(when, None, None)),
        })?;
        let insert = "INSERT OR IGNORE INTO openings VALUES (?, ?, ?)";
        let mut insert = self.connection.prepare_cached(insert)?;
        let inserted = insert.execute((&**user, line.cast_signed(), &opening));
        if inserted.context(NO_ROOM)? == 1 {
            self.users += 1;
            self.sum.add(amounts);
            self.empty += u64::from(amounts.is_zero());
            return Ok(());
        }
        let select = "SELECT line, opening FROM openings WHERE user = ?";
        let mut select = self.connection.prepare_cached(select)?;
        let (earlier_line, earlier): (i64, String) =
            select.query_row([&**user], |row| row.try_into())?;
        ensure!(
            earlier == opening,
            "lines {earlier_line} and {line} differ, but are both for user `{user}`; \
             give each user one row"
        );
        self.repeats += 1;
        Ok(())
    }

    /// `on_progress` is told how many more users have been sent.
    pub(crate) async fn send(
        &self,
        destination: &impl Destination,
        is_dry_run: bool,
        on_progress: impl Fn(u64),
    ) -> anyhow::Result<OpeningTotals> {
        let mut totals = OpeningTotals::default();
        let mut users = self.batch_after("")?;
        while let Some(last) = users.last().map(|last| last.user.clone()) {
            let import = Import {
                users,
                dry_run: Some(is_dry_run),
                ..Import::default()
            };
            let report = destination.import(&import).await?.openings;
            let report = report.context("the server did not report on the balances")?;
            totals.added += report.added;
            totals.expired_points = totals.expired_points.saturating_add(report.expired_points);
            totals.existing += report.existing;
            totals.rejected += report.rejected.len() as u64;
            totals.first_rejected.extend(report.rejected);
            totals.first_rejected.truncate(MOST_REJECTED_KEPT);
            on_progress(import.users.len() as u64);
            users = self.batch_after(&last)?;
        }
        Ok(totals)
    }

    fn batch_after(&self, user: &str) -> anyhow::Result<Vec<ImportUser>> {
        let select = "SELECT user, opening FROM openings WHERE user > ? ORDER BY user";
        let mut select = self.connection.prepare(select)?;
        let mut rows = select.query([user])?;
        let mut batch = Vec::new();
        let mut bytes = 0;
        while batch.len() < USERS_PER_BATCH
            && bytes < BYTES_PER_BATCH
            && let Some(row) = rows.next()?
        {
            let opening = row.get_ref("opening")?.as_str()?;
            bytes += opening.len();
            batch.push(ImportUser {
                user: row.get_ref("user")?.as_str()?.parse()?,
                zone: None,
                days: Vec::new(),
                frozen: Vec::new(),
                excused: Vec::new(),
                opening: Some(serde_json::from_str(opening)?),
            });
        }
        Ok(batch)
    }
}
