//! Runs a call for many users concurrently, so that their commands form a few large batches.

use std::collections::BTreeMap;

use daybit_shared::wire::UserId;
use futures_util::{StreamExt, stream};

use super::write::{Command, Priority, Writer};
use crate::notices::{DueFreezes, FreezeWriter};
use crate::support::error::{Error, Result};

/// This many users fill one batch and queue the next behind it.
const USERS_AT_ONCE: usize = 512;

/// Users are imported in chunks, so that an unavailable store stops the import after one chunk.
pub(super) const USERS_PER_CHUNK: usize = 2000;

/// Calls `run` for each item, and returns the answers in the items' order. Different users run
/// concurrently. One user's items run one after another, in order.
pub(crate) async fn per_user<'i, Item, Answer, Work>(
    items: &'i [Item],
    user_of: impl Fn(&'i Item) -> &'i str + Send,
    run: impl Fn(&'i Item) -> Work + Sync,
) -> Vec<Answer>
where
    Item: Sync,
    Answer: Send,
    Work: Future<Output = Answer> + Send,
{
    // Users start in the order of their ids, so that a batch touches few database pages.
    let mut indexes_by_user = BTreeMap::<_, Vec<_>>::new();
    for (index, item) in items.iter().enumerate() {
        indexes_by_user
            .entry(user_of(item))
            .or_default()
            .push(index);
    }
    let run_in_order = |indexes: Vec<usize>| async {
        let mut answers = Vec::with_capacity(indexes.len());
        for index in indexes {
            answers.push((index, run(&items[index]).await));
        }
        answers
    };
    let queues: Vec<_> = indexes_by_user.into_values().collect();
    let mut answers = stream::iter(queues)
        .map(run_in_order)
        .buffer_unordered(USERS_AT_ONCE)
        .concat()
        .await;
    answers.sort_unstable_by_key(|(index, _)| *index);
    answers.into_iter().map(|(_, answer)| answer).collect()
}

/// The error code that a request for this user alone would get. Any other error ends the import.
pub(super) fn rejection_code(user: &UserId, error: Error) -> Result<&'static str> {
    match error {
        Error::RetiredId => Ok("unauthorized"),
        error if error.is_unreadable_data() => {
            tracing::warn!(%user, %error, "not imported");
            Ok("store_unavailable")
        }
        error => Err(error),
    }
}

impl Writer {
    /// Submits a command for each item, as background work. A user whose record cannot be read is
    /// logged and skipped.
    pub(crate) async fn submit_each<Item: Sync>(
        &self,
        items: &[(UserId, Item)],
        command: impl Fn(&Item) -> Command + Sync,
    ) -> Result<()> {
        let results = per_user(
            items,
            |(user, _)| user,
            |(user, item)| self.submit(Priority::Background, user, command(item)),
        );
        for ((user, _), result) in items.iter().zip(results.await) {
            match result {
                Err(error) if error.is_unreadable_data() => {
                    tracing::warn!(%user, %error, "not brought up to date; see `daybit verify`");
                }
                result => drop(result?),
            }
        }
        Ok(())
    }
}

impl FreezeWriter for Writer {
    async fn store_freezes(&self, due: &[(UserId, DueFreezes)]) -> Result<()> {
        let command = |&DueFreezes { track, through }: &_| Command::StoreFreezes { track, through };
        self.submit_each(due, command).await
    }
}
