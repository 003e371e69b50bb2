//! The queues of commands, and the threads that turn them into batches.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{io, mem, sync::Arc, thread};

use daybit_shared::wire::UserId;
use futures_util::FutureExt;
use tokio::runtime::{self, Handle};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use super::batch::Batch;
use super::command::{Command, CommandResult};
use super::store::Stored;
use crate::bitmaps::Cache;
use crate::db::{Db, Sql};
use crate::ledger::TotalsRecorder;
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::store_error::{Store, StoreResult};

const QUEUE_LENGTH: usize = 32_768;

/// These limits are sums of [`Command::weight`].
const MOST_BATCH_WEIGHT: usize = 512;
const MOST_BACKGROUND_BATCH_WEIGHT: usize = 128;
/// A batch of up to this size is not split, since that would not be worth a second transaction.
const LEAST_BATCH_TO_SPLIT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priority {
    /// A caller is waiting for this one user.
    Request,
    /// The command is part of some long work. It goes in a small batch, between the batches of
    /// requests.
    Background,
}

/// A handle for submitting commands. Clones share the queues.
#[derive(Clone)]
pub(crate) struct Writer {
    requests: mpsc::Sender<Queued>,
    background: mpsc::Sender<Queued>,
}

type Reply = oneshot::Sender<Result<CommandResult>>;

struct Queued {
    user: UserId,
    command: Command,
    reply: Reply,
}

struct Worker {
    priority: Priority,
    queue: mpsc::Receiver<Queued>,
    sql: Arc<Sql>,
    cache: Arc<Cache>,
    context: Arc<Context>,
    /// The server's main runtime, on which the requests are waiting.
    server_runtime: Handle,
    /// The task that writes the previous batch through to Redis and then sends its replies.
    answering: Option<JoinHandle<()>>,
    last_batch_size: usize,
}

/// The commands that have been collected for one batch, and their reply channels.
#[derive(Default)]
struct PendingBatch {
    commands: Vec<(UserId, Command)>,
    replies: Vec<Reply>,
    weight: usize,
}

impl Writer {
    /// Starts a thread for each queue. Each needs its own, since SQLite and the rules keep it busy.
    pub(crate) fn start(
        sql: &Arc<Sql>,
        cache: &Arc<Cache>,
        context: &Arc<Context>,
    ) -> io::Result<Self> {
        let start = |priority| {
            let (sender, queue) = mpsc::channel(QUEUE_LENGTH);
            let worker = Worker {
                priority,
                queue,
                sql: sql.clone(),
                cache: cache.clone(),
                context: context.clone(),
                server_runtime: Handle::current(),
                answering: None,
                last_batch_size: 0,
            };
            let runtime = runtime::Builder::new_current_thread()
                .enable_all()
                .build()?;
            let thread = thread::Builder::new().name("writer".into());
            thread.spawn(move || runtime.block_on(worker.run()))?;
            io::Result::Ok(sender)
        };
        Ok(Self {
            requests: start(Priority::Request)?,
            background: start(Priority::Background)?,
        })
    }

    /// Queues a command and waits for its result. On success, the change is committed in SQL. After
    /// a store error, it may or may not be.
    pub(crate) async fn submit(
        &self,
        priority: Priority,
        user: &UserId,
        command: Command,
    ) -> Result<CommandResult> {
        let (reply, answer) = oneshot::channel();
        let queue = match priority {
            Priority::Request => &self.requests,
            Priority::Background => &self.background,
        };
        let user = user.clone();
        if queue
            .try_send(Queued {
                user,
                command,
                reply,
            })
            .is_err()
        {
            return Err(Store::Sql
                .unavailable("too many writes are waiting for it")
                .into());
        }
        answer
            .await
            .map_err(|_| Store::Sql.unavailable("the batch has failed"))?
    }
}

impl PendingBatch {
    fn add(&mut self, queued: Queued) {
        self.weight += queued.command.weight();
        self.commands.push((queued.user, queued.command));
        self.replies.push(queued.reply);
    }

    fn fill_from(&mut self, queue: &mut mpsc::Receiver<Queued>, weight_limit: usize) {
        while self.weight < weight_limit
            && let Ok(queued) = queue.try_recv()
        {
            self.add(queued);
        }
    }
}

impl Worker {
    /// Runs until the writer is dropped.
    async fn run(mut self) {
        while let Some(first) = self.queue.recv().await {
            // A panic must fail only its batch, and not stop the worker. The batch's callers see
            // their reply channels close.
            if AssertUnwindSafe(self.run_batch(first))
                .catch_unwind()
                .await
                .is_err()
            {
                tracing::error!("a batch of writes panicked");
            }
        }
    }

    /// Sending a reply fails only if its caller has gone, so those failures are ignored.
    async fn run_batch(&mut self, first: Queued) {
        let mut pending = PendingBatch::default();
        pending.add(first);
        let (sql, priority) = (self.sql.clone(), self.priority);
        let transaction = async |db: &mut Db<'_>| {
            if !self.context.rules.is_up_to_date(db) {
                self.refresh_rules().await?;
            }
            // Fill the batch only now, to include the commands that arrived during the wait for the
            // write lock.
            let weight_limit = self.batch_weight_limit();
            pending.fill_from(&mut self.queue, weight_limit);
            if priority == Priority::Request {
                sql.write_load.note_batch(pending.commands.len());
            }
            transact(db, &self.context, mem::take(&mut pending.commands)).await
        };
        let committed = match priority {
            Priority::Request => sql.write_urgently(transaction).await,
            Priority::Background => sql.write(transaction).await,
        };
        match committed {
            Ok((answers, stored)) => self.answer(pending.replies, answers, stored),
            Err(error) => {
                // Fail the queued commands too. Otherwise they would wait through a second timeout.
                pending.fill_from(&mut self.queue, usize::MAX);
                for reply in pending.replies {
                    drop(reply.send(Err(error.clone().into())));
                }
            }
        }
    }

    /// Stock and expiry hold across servers only if no batch is decided by rules that another server
    /// has replaced. The read runs on the runtime to which the readers' connections belong.
    async fn refresh_rules(&self) -> StoreResult<()> {
        let rules = self.context.rules.clone();
        let refreshing = async move { rules.refresh().await.map(drop) };
        let refreshed = self.server_runtime.spawn(refreshing).await;
        refreshed.map_err(|_| Store::Sql.unavailable("the rules cannot be read"))?
    }

    /// Returns the weight limit of the next batch. A batch takes only half of the requests that are
    /// waiting or being answered. One half is then stored while the other is answered, and neither
    /// step is idle.
    fn batch_weight_limit(&self) -> usize {
        if self.priority == Priority::Background {
            return MOST_BACKGROUND_BATCH_WEIGHT;
        }
        let unanswered = match &self.answering {
            Some(task) if !task.is_finished() => self.last_batch_size,
            _ => 0,
        };
        // A request weighs 1.
        let requests = 1 + self.queue.len() + unanswered;
        (requests / 2).clamp(LEAST_BATCH_TO_SPLIT, MOST_BATCH_WEIGHT)
    }

    /// Writes the batch through to Redis, and sends its replies. This runs in a separate task, so
    /// that Redis never holds up the next batch.
    fn answer(
        &mut self,
        replies: Vec<Reply>,
        answers: Vec<Result<CommandResult>>,
        stored: Option<Stored>,
    ) {
        let cache = self.cache.clone();
        let earlier = self.answering.take();
        self.last_batch_size = replies.len();
        self.answering = Some(self.server_runtime.spawn(async move {
            if let Some(Stored { batch, users }) = stored {
                let policy = cache.policy();
                let entries = users
                    .iter()
                    .map(|new| policy.entry(&new.user, new.record.as_ref(), &new.change.days));
                cache.write_through(batch, entries.collect()).await;
            }
            // Wait for the previous batch. A repeated request must not be answered before the
            // original's change can be read.
            if let Some(earlier) = earlier {
                drop(earlier.await);
            }
            for (reply, answer) in replies.into_iter().zip(answers) {
                drop(reply.send(answer));
            }
        }));
    }
}

/// Loads, decides and stores one batch. Returns a result for each command, in order.
async fn transact(
    db: &mut Db<'_>,
    context: &Arc<Context>,
    commands: Vec<(UserId, Command)>,
) -> StoreResult<(Vec<Result<CommandResult>>, Option<Stored>)> {
    let snapshot = context.snapshot();
    let mut batch = Batch::load(db, &snapshot, &commands).await?;
    let mut answers = Vec::with_capacity(commands.len());
    for (user, command) in commands {
        // If the rules panic on one user, the other commands must still succeed.
        let decided = catch_unwind(AssertUnwindSafe(|| batch.decide(db, &user, command)));
        let panicked = |_| {
            Err(Store::Sql
                .damaged("the rules cannot run on this user")
                .into())
        };
        answers.push(decided.unwrap_or_else(panicked));
    }
    batch.inventory.give_codes(db, &mut batch.events).await?;
    for answer in &mut answers {
        if let Ok(CommandResult::Acted(result)) = answer {
            result.take_codes(&batch.events);
        }
    }
    let totals = TotalsRecorder::new(&snapshot.book.default_clock);
    Ok((answers, batch.store(db, totals).await?))
}
