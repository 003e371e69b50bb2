//! Imports an uploaded file into this server's own users.

use std::io::Write;
use std::sync::Arc;

use daybit_import::{Input, ReadOptions, Reading, read_file};
use daybit_shared::Rules;
use daybit_shared::wire::{Import, ImportReport, UserId};
use tokio::sync::Semaphore;

use super::day_resolver::{DayResolver, UserSettings};
use super::sender::{Destination, Sender, Totals};
use super::spool::Spool;
use super::target_of;
use super::uploads::Upload;
use crate::rules::Context;
use crate::support::actor::Actor;
use crate::users::{Mode, Users, import_days, known_zone, per_user};

/// Reading a file keeps a core busy, which check-ins need too.
static READING_TURN: Semaphore = Semaphore::const_new(1);

pub(crate) struct Importer {
    pub(crate) context: Arc<Context>,
    pub(crate) users: Arc<Users>,
}

/// An upload that has left no question open.
pub(crate) struct ReadUpload {
    pub(crate) reading: Reading,
    /// Those of the track that it was read for.
    pub(crate) rules: Arc<Rules>,
    spool: Spool,
}

struct OwnUsers<'a> {
    users: &'a Users,
    rules: &'a Arc<Rules>,
    actor: Actor,
}

impl Importer {
    /// The error may be a `Question`.
    pub(crate) async fn read(&self, upload: &Upload) -> anyhow::Result<ReadUpload> {
        let options = ReadOptions::within_a_server().with(&upload.choices.answers.concat())?;
        let rules = self.context.book().named(Some(&upload.choices.track))?;
        let target = target_of(&rules);
        let content = upload.content.clone();
        let turn = READING_TURN.acquire().await?;
        let reading = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            let mut file = tempfile::tempfile()?;
            file.write_all(&content)?;
            let mut spool = Spool::new()?;
            let reading = read_file(&Input::from(file), &options, target, &mut spool)?;
            Ok(ReadUpload {
                reading,
                rules,
                spool,
            })
        });
        reading.await?
    }

    pub(crate) async fn send(
        &self,
        upload: &Upload,
        read: ReadUpload,
        mode: Mode,
        actor: Actor,
    ) -> anyhow::Result<Totals> {
        let (users, rules) = (&self.users, &read.rules);
        let sender = Sender {
            destination: &OwnUsers {
                users,
                rules,
                actor,
            },
            resolver: DayResolver {
                rules,
                zones: self.context.clock.zones,
                fallback_zone: known_zone(upload.choices.zone.as_deref())?,
            },
            id: upload.id.clone(),
            is_dry_run: mode == Mode::DryRun,
            at_least: read.reading.at_least,
        };
        sender.send(read.spool, |_| {}).await
    }
}

impl Destination for OwnUsers<'_> {
    async fn settings(&self, users: &[UserId]) -> anyhow::Result<Vec<UserSettings>> {
        let view = |user| self.users.view_in(user, self.rules, None);
        let mut found = Vec::new();
        for view in per_user(users, |user| user, view).await {
            match view {
                Ok(view) => found.push(UserSettings::of(&view)),
                Err(error) if error.is_unreadable_data() => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(found)
    }

    async fn import(&self, import: &Import) -> anyhow::Result<ImportReport> {
        Ok(import_days(self.users, import, self.actor).await?)
    }
}
