//! Restores exported users exactly as they were. An existing user is never overwritten.

mod installation;
mod parse;
mod upload;

use std::sync::Arc;

use daybit_shared::wire::{Restore, RestoreReport, UserExport, UserId};
use tokio::task::block_in_place;

use super::files::{CutOffLog, LogEntry, Logged};
use crate::db::Sql;
use crate::ledger::{OldAmounts, amounts_in_upload, discard_upload, finish_restore};
use crate::records::{IdDigest, Record};
use crate::rules::Context;
use crate::support::error::{Error, Result};
use crate::support::real_time::RealTime;
use crate::users::{
    Command, CommandResult, Mode, Priority, Restored, RestoredUser, Writer, per_user,
};

pub(crate) struct Restorer {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) writer: Writer,
    pub(crate) cut_off_log: Arc<CutOffLog>,
}

impl Restorer {
    pub(crate) async fn restore(&self, request: &Restore) -> Result<RestoreReport> {
        upload::check_upload(request)?;
        // The export's rules may just have been restored through another server.
        self.context.rules.refresh().await?;
        let snapshot = self.context.snapshot();
        let mut users = Vec::new();
        for export in &request.users {
            let record = parse::record(export, snapshot.expiry())
                .map_err(|error| invalid_user(&export.user, error))?;
            users.push((export, record));
        }

        let results = per_user(
            &users,
            |(export, _)| &export.user,
            |(export, record)| self.restore_user(export, record, request),
        );
        let mut report = RestoreReport::default();
        for (export, result) in request.users.iter().zip(results.await) {
            match result? {
                Restored::Now | Restored::DespiteErasure => report.restored += 1,
                Restored::Erased => report.erased += 1,
                Restored::Already => report.existing += 1,
                Restored::Conflict => report.conflicts.push(export.user.clone()),
            }
        }
        Ok(report)
    }

    async fn restore_user(
        &self,
        export: &UserExport,
        record: &Record,
        request: &Restore,
    ) -> Result<Restored> {
        let mode = Mode::of_request(request.dry_run);
        let user = &export.user;
        let upload = match mode {
            Mode::Store => self.upload_for(export, request.upload.as_ref()).await?,
            Mode::DryRun => None,
        };
        let old_amounts = match &request.upload {
            Some(sent) => amounts_in_upload(&self.sql, &sent.id, user).await?,
            None => OldAmounts::of(&export.events),
        };
        let mut record = record.clone();
        old_amounts.fill(&mut record);
        let has_events_inline = upload.is_none() && mode == Mode::Store;
        let command = Command::Restore(Box::new(RestoredUser {
            record,
            events: if has_events_inline {
                export.events.clone()
            } else {
                Vec::new()
            },
            codes: export.codes.clone(),
            groups: export.groups.clone(),
            upload: upload.clone(),
            carried: export.forgotten.amounts.amounts(),
            include_erased: request.include_erased == Some(true),
            mode,
        }));
        let CommandResult::Restored(restored) = self
            .writer
            .submit(Priority::Background, user, command)
            .await?
        else {
            unreachable!("a restore says how it went");
        };
        if restored == Restored::DespiteErasure && mode == Mode::Store {
            self.log_return(user)?;
        }
        if let Some(upload) = upload {
            finish_restore(&self.sql, &self.context.book().default_clock, user).await?;
            discard_upload(&self.sql, &upload.id, user).await?;
        }
        Ok(restored)
    }

    /// Without this entry, the user would be erased again if the log's erasures were repeated.
    fn log_return(&self, user: &UserId) -> Result<()> {
        let entry = LogEntry {
            at: RealTime::now(),
            what: Logged::Restored,
            user: IdDigest::of(user),
        };
        block_in_place(|| self.cut_off_log.add(&[entry])).map_err(Error::File)
    }
}

fn invalid_user(user: &UserId, error: Error) -> Error {
    Error::Invalid(format!("user `{user}`: {error}"))
}
