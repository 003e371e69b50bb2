//! Many users at once. Their calls run side by side, and the lanes to Redis turn them into a few large commands.

use std::collections::HashMap;

use futures_util::{StreamExt, stream};

/// Enough to fill a lane's batch, with the next one queued behind it.
const USERS_AT_ONCE: usize = 256;

/// Answers in the items' order. One user's items run one after another, in that order.
pub(crate) async fn per_user<'i, I: Sync, T: Send, F: Future<Output = T> + Send>(
    items: &'i [I],
    user_of: impl Fn(&'i I) -> &'i str + Send,
    run: impl Fn(&'i I) -> F + Sync,
) -> Vec<T> {
    let mut turns = HashMap::<_, Vec<_>>::new();
    items
        .iter()
        .enumerate()
        .for_each(|(index, item)| turns.entry(user_of(item)).or_default().push(index));
    let in_turn = |indexes: Vec<usize>| async {
        let mut answers = Vec::with_capacity(indexes.len());
        for index in indexes {
            answers.push((index, run(&items[index]).await));
        }
        answers
    };
    let mut answers = stream::iter(turns.into_values().collect::<Vec<_>>())
        .map(in_turn)
        .buffer_unordered(USERS_AT_ONCE)
        .concat()
        .await;
    answers.sort_unstable_by_key(|(index, _)| *index);
    answers.into_iter().map(|(_, answer)| answer).collect()
}
