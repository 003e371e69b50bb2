//! Sends an export to the server. Many small users go in one request, and a long ledger in parts.

use std::mem;

use daybit_shared::wire::{
    InstallationRows, Restore, RestoreEvents, RestoreReport, Upload, UploadId, UserExport,
};

use super::mode::Mode;
use crate::cli::{client::Client, exported_user::ExportedUser};
use crate::rules::RulesExport;

const BYTES_PER_REQUEST: usize = 2 << 20;

/// How many conflicting users are named. More would bury the totals.
const MOST_SHOWN: u64 = 20;

pub(super) struct RestoreSender<'c> {
    client: &'c Client,
    pub(super) mode: Mode,
    include_erased: bool,
    /// Whether the server has kept rules of its own, and so is not the export's installation.
    is_merging: bool,
    batch: Vec<UserExport>,
    batch_bytes: usize,
    totals: Totals,
}

#[derive(Default)]
pub(super) struct Totals {
    pub(super) restored: u64,
    pub(super) existing: u64,
    pub(super) conflicts: u64,
    pub(super) erased: u64,
}

impl<'c> RestoreSender<'c> {
    pub(super) fn new(client: &'c Client, mode: Mode, include_erased: bool) -> Self {
        Self {
            client,
            mode,
            include_erased,
            is_merging: false,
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

    pub(super) async fn add_rules(&mut self, rules: &RulesExport) -> anyhow::Result<()> {
        let query = [("dry_run", self.mode.is_dry_run())];
        self.client.submit("restore/rules", &query, rules).await?;
        if self.mode == Mode::Store && rules.dice_key.is_some() {
            let here: RulesExport = self.client.get("export/rules").await?;
            self.is_merging = here.dice_key != rules.dice_key;
        }
        if self.is_merging {
            eprintln!(
                "this server has users of its own, so it keeps its rules and its random prizes, \
                 and its points figures count only the restored ledgers"
            );
        }
        Ok(())
    }

    pub(super) async fn add_rows(&mut self, mut rows: InstallationRows) -> anyhow::Result<()> {
        if self.mode.is_dry_run() {
            return Ok(());
        }
        if self.is_merging {
            rows.totals.clear();
        }
        // The rows may be about users who are still in the batch.
        if !self.batch.is_empty() {
            self.send_batch().await?;
        }
        self.client.submit("restore/installation", &[], &rows).await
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
            self.client.submit("restore/events", &[], &part).await?;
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
            include_erased: self.include_erased.then_some(true),
            dry_run: Some(self.mode.is_dry_run()),
        };
        let report: RestoreReport = self.client.post("restore", &request).await?;
        self.totals.restored += report.restored;
        self.totals.existing += report.existing;
        self.totals.erased += report.erased;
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
