//! Sends exported users to the server: many small ones in a request, or a long ledger in parts.

use std::mem;

use daybit_shared::wire::{Restore, RestoreEvents, RestoreReport, Upload, UploadId, UserExport};

use super::{MOST_SHOWN, mode::Mode};
use crate::cli::{client::Client, exported_user::ExportedUser};

const BYTES_PER_REQUEST: usize = 2 << 20;

pub(super) struct RestoreSender<'c> {
    client: &'c Client,
    mode: Mode,
    batch: Vec<UserExport>,
    batch_bytes: usize,
    totals: Totals,
}

#[derive(Default)]
pub(super) struct Totals {
    pub(super) restored: u64,
    pub(super) existing: u64,
    pub(super) conflicts: u64,
}

impl<'c> RestoreSender<'c> {
    pub(super) fn new(client: &'c Client, mode: Mode) -> Self {
        Self {
            client,
            mode,
            batch: Vec::new(),
            batch_bytes: 0,
            totals: Totals::default(),
        }
    }

    pub(super) async fn add(&mut self, exported: ExportedUser) -> anyhow::Result<()> {
        if exported.events.bytes > BYTES_PER_REQUEST {
            return self.send_in_parts(exported).await;
        }
        let ExportedUser { mut user, events } = exported;
        self.batch_bytes += serde_json::to_vec(&user)?.len() + events.bytes;
        for part in events.into_parts(BYTES_PER_REQUEST)? {
            user.events.extend(part?);
        }
        self.batch.push(user);
        if self.batch_bytes >= BYTES_PER_REQUEST {
            self.send_batch().await?;
        }
        Ok(())
    }

    pub(super) async fn finish(mut self) -> anyhow::Result<Totals> {
        self.send_batch().await?;
        Ok(self.totals)
    }

    async fn send_batch(&mut self) -> anyhow::Result<()> {
        let users = mem::take(&mut self.batch);
        self.batch_bytes = 0;
        self.restore(users, None).await
    }

    async fn send_in_parts(&mut self, exported: ExportedUser) -> anyhow::Result<()> {
        let id = UploadId::try_from(format!("{:032x}", rand::random::<u128>()))?;
        let mut sent = 0;
        for part in exported.events.into_parts(BYTES_PER_REQUEST)? {
            let part = RestoreEvents {
                upload: id.clone(),
                user: exported.user.user.clone(),
                first: sent,
                events: part?,
                dry_run: Some(self.mode.is_dry_run()),
            };
            self.client.post_restore_events(&part).await?;
            sent += u32::try_from(part.events.len())?;
        }
        self.restore(
            vec![exported.user],
            Some(Upload {
                id,
                events: sent.into(),
            }),
        )
        .await
    }

    async fn restore(
        &mut self,
        users: Vec<UserExport>,
        upload: Option<Upload>,
    ) -> anyhow::Result<()> {
        let request = Restore {
            users,
            upload,
            dry_run: Some(self.mode.is_dry_run()),
        };
        let report: RestoreReport = self.client.post("restore", &request).await?;
        self.totals.restored += report.restored;
        self.totals.existing += report.existing;
        for user in report.conflicts {
            self.totals.conflicts += 1;
            // Every restore begins with a dry run, so this names each conflict once.
            if self.mode.is_dry_run() && self.totals.conflicts <= MOST_SHOWN {
                eprintln!("{user} is here already, with other data");
            }
        }
        Ok(())
    }
}
