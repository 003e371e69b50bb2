//! Puts exported users back, exactly as they were. A user who is already here is never overwritten.

mod parse;
mod past;
mod upload;

use std::sync::Arc;

use daybit_shared::wire::{Restore, RestoreReport, Upload, UserExport, UserId};
use daybit_shared::{History, Marks, Month};

use crate::error::{Error, Result};
use crate::ledger::Drain;
use crate::store::{Cause, Record, Snapshot, next_revision, sql::Sql};
use crate::users::{Decision, Mode, Update, Users, per_user};

pub(crate) struct Restorer {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

struct Restoring<'a> {
    restorer: &'a Restorer,
    export: &'a UserExport,
    /// The export, with every month open.
    record: Record,
    upload: Option<&'a Upload>,
    mode: Mode,
}

enum Restored {
    Now,
    Already,
    Conflict,
}

impl Restorer {
    pub(crate) async fn restore(&self, request: &Restore) -> Result<RestoreReport> {
        let mode = Mode::of_request(request.dry_run);
        let upload = upload::upload_of(request)?;
        let mut transactions = Vec::new();
        for export in &request.users {
            let record =
                parse::record(export).map_err(|error| invalid_user(&export.user, error))?;
            transactions.push(Restoring {
                restorer: self,
                export,
                record,
                upload: request.upload.as_ref(),
                mode,
            });
        }

        self.drain.flush_all().await?;
        let results = per_user(
            &transactions,
            |restoring| &restoring.export.user,
            |restoring| restoring.run(),
        );
        let mut report = RestoreReport::default();
        for (export, result) in request.users.iter().zip(results.await) {
            let restored = match result {
                // Whatever is there must not be overwritten unseen.
                Err(error) if error.is_unreadable_data() => {
                    tracing::warn!(user = %export.user, %error, "not restored; see `daybit verify`");
                    Restored::Conflict
                }
                result => result?,
            };
            match restored {
                Restored::Now => report.restored += 1,
                Restored::Already => report.existing += 1,
                Restored::Conflict => report.conflicts.push(export.user.clone()),
            }
        }
        // Ledgers pass through the outbox, so wait for SQL before taking more.
        self.drain.flush_all().await?;
        // The flush has moved the parts of a user who was restored, by this request or another.
        if let Some((upload, user)) = upload
            && mode == Mode::Store
        {
            self.sql.discard_upload(&upload.id, user).await?;
        }
        Ok(report)
    }
}

fn invalid_user(user: &UserId, error: Error) -> Error {
    Error::Invalid(format!("user `{user}`: {error}"))
}

impl Restoring<'_> {
    async fn run(&self) -> Result<Restored> {
        let users = &self.restorer.users;
        let transacted = users.transact(&self.export.user, |snapshot| self.decide(snapshot));
        Ok(transacted.await?.answer)
    }

    async fn decide(&self, snapshot: Arc<Snapshot>) -> Result<(Decision, Restored)> {
        if snapshot.is_stored() {
            return self.decide_on_stored(&snapshot.record).await;
        }
        // Redis has lost them, but their ledger is here. A second one would be mixed into it.
        if self.restorer.sql.listed(&self.export.user).await?.is_some() {
            return Ok((Decision::Leave, Restored::Conflict));
        }
        let update = Update {
            record: Record {
                incarnation: snapshot.record.incarnation,
                revision: next_revision(snapshot.record.revision),
                ..self.record.clone()
            },
            events: self.export.events.clone(),
            cause: Cause::Restore {
                carried: self.export.forgotten.amounts.amounts(),
                upload: self.upload.map(|upload| upload.id.to_string()),
            },
            reopened: None,
            extra_steps: Vec::new(),
        };
        self.storing(update).await
    }

    async fn decide_on_stored(&self, stored: &Record) -> Result<(Decision, Restored)> {
        if let Some(update) = self.past_of(stored).await? {
            return self.storing(update).await;
        }
        if self.is_same_as(stored).await? {
            return Ok((Decision::Leave, Restored::Already));
        }
        Ok((Decision::Leave, Restored::Conflict))
    }

    async fn storing(&self, update: Update) -> Result<(Decision, Restored)> {
        if self.mode == Mode::DryRun {
            return Ok((Decision::Leave, Restored::Now));
        }
        if let Some(upload) = self.upload {
            self.restorer
                .require_whole(upload, &self.export.user)
                .await?;
        }
        Ok((update.into(), Restored::Now))
    }

    /// Whether the stored user has the same days, settings and balances.
    async fn is_same_as(&self, stored: &Record) -> Result<bool> {
        let here = self.restorer.users.opened(stored).await?;
        let is_same = |track| {
            let here = here.only(track).user;
            let backup = self.record.only(track).user;
            marked_months(&here.history).eq(marked_months(&backup.history))
                && here.account.settings == backup.account.settings
                && here.account.balances == backup.account.balances
        };
        Ok(here
            .tracks()
            .into_iter()
            .chain(self.record.tracks())
            .all(is_same))
    }
}

fn marked_months(history: &History) -> impl Iterator<Item = &(Month, Marks)> {
    let months = history.months().iter();
    months.filter(|(_, marks)| *marks != Marks::default())
}
