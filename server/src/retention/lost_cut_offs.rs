//! Erases users again, and ends their tokens again, after the database has gone back to a copy from
//! before that was done.

use daybit_shared::wire::UserId;

use super::erasure::Eraser;
use crate::backup::{LogEntry, Logged};
use crate::records::{
    CutOff, CutOffs, IdDigest, UserRow, load_cut_offs, load_users_after, store_cut_offs,
};
use crate::support::actor::Actor;
use crate::support::error::{Error, Result};
use crate::support::store_error::StoreResult;
use crate::users::Command;

const USERS_PER_PAGE: u32 = 2000;

impl Eraser {
    /// Costs one small read unless something has been lost.
    pub(crate) async fn repeat_lost_cut_offs(&self) -> Result<()> {
        let Some(latest) = self.cut_off_log.latest_cut_off() else {
            return Ok(());
        };
        if self.lost_among(vec![latest.clone()]).await?.is_empty() {
            return Ok(());
        }
        let entries = self.cut_off_log.entries().map_err(Error::File)?;
        let mut lost = self.lost_among(Vec::from_iter(entries)).await?;
        tracing::warn!(
            users = lost.len(),
            "the database lacks erasures or ended tokens; repeating them"
        );
        // The latest shows whether work is left, so it goes last in case the server is killed.
        let last = CutOffs::from_iter(lost.remove_entry(&latest.user));
        self.repeat(lost).await?;
        self.repeat(last).await
    }

    /// The cut-offs that the database should have, going by those of the entries that it lacks.
    async fn lost_among(&self, entries: Vec<LogEntry>) -> StoreResult<CutOffs> {
        let mut lost = CutOffs::new();
        for entries in entries.chunks(USERS_PER_PAGE as usize) {
            let users = Vec::from_iter(entries.iter().map(|entry| entry.user.clone()));
            let stored = self
                .sql
                .read(async |db| load_cut_offs(db, &users).await)
                .await?;
            for entry in entries {
                let stored = stored.get(&entry.user);
                if stored.is_none_or(|stored| stored.tokens.at < entry.at) {
                    add_entry(&mut lost, entry);
                }
            }
        }
        Ok(lost)
    }

    async fn repeat(&self, lost: CutOffs) -> Result<()> {
        let command = |cut_off: &CutOff| match cut_off.erased_at {
            Some(at) => Command::Erase {
                by: Actor::Server,
                first_made_at: Some(at),
            },
            None => Command::EndTokens {
                first_made_at: Some(cut_off.tokens.at),
            },
        };
        self.writer
            .submit_each(&self.stored_users(&lost).await?, command)
            .await?;
        for some in Vec::from_iter(lost).chunks(USERS_PER_PAGE as usize) {
            let cut_offs = CutOffs::from_iter(some.iter().cloned());
            self.sql
                .write(async |db| store_cut_offs(db, &cut_offs).await)
                .await?;
        }
        Ok(())
    }

    /// The log has only digests, so the way to find its users is to go through them all.
    async fn stored_users(&self, cut_offs: &CutOffs) -> StoreResult<Vec<(UserId, CutOff)>> {
        let mut found = Vec::new();
        let mut after: Option<UserId> = None;
        while found.len() < cut_offs.len() {
            let page = self
                .sql
                .read(async |db| load_users_after(db, after.as_deref(), USERS_PER_PAGE).await);
            let mut rows = page.await?;
            for UserRow { user, .. } in &rows {
                let cut_off = cut_offs.get(&IdDigest::of(user));
                found.extend(cut_off.map(|cut_off| (user.clone(), *cut_off)));
            }
            let Some(last) = rows.pop() else {
                break;
            };
            after = Some(last.user);
        }
        Ok(found)
    }
}

fn add_entry(cut_offs: &mut CutOffs, entry: &LogEntry) {
    let earlier = cut_offs.get(&entry.user).copied();
    let later = match entry.what {
        Logged::Erased => Some(CutOff::by_erasure(earlier, entry.at)),
        Logged::TokensEnded => Some(CutOff::by_ending_tokens(earlier, entry.at)),
        Logged::Restored => earlier.map(|earlier| CutOff {
            erased_at: None,
            ..earlier
        }),
    };
    cut_offs.extend(later.map(|cut_off| (entry.user.clone(), cut_off)));
}
