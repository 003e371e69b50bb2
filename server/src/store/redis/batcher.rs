//! Turns many small requests into few large ones.
//!
//! A queue has few batches in flight. Requests that arrive meanwhile form the next batch, so an
//! idle server adds no delay and a busy one shares each round trip and each fsync among many users.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use tokio::sync::{Mutex, mpsc, oneshot};

use super::Shard;
use crate::store::{Store, StoreResult};

const QUEUE_LENGTH: usize = 16_384;

/// With more than one, Redis finds the next batch waiting when its fsync ends.
const BATCHES_IN_FLIGHT: usize = 3;

/// Keeps any one command to a few milliseconds of Redis's time.
const KEYS_PER_BATCH: usize = 2000;

/// A command that can carry many requests.
pub(super) trait Batchable: Send + Sync + 'static {
    type Request: Send + Sync;
    type Answer: Send;

    fn key_count(request: &Self::Request) -> usize;

    /// One answer for each request, in order.
    fn run(
        &self,
        requests: &[Self::Request],
    ) -> impl Future<Output = StoreResult<Vec<Self::Answer>>> + Send;
}

type Reply<B> = oneshot::Sender<StoreResult<<B as Batchable>::Answer>>;

struct Queued<B: Batchable> {
    request: B::Request,
    reply: Reply<B>,
}

struct Batch<B: Batchable> {
    requests: Vec<B::Request>,
    replies: Vec<Reply<B>>,
    key_count: usize,
}

/// Whichever worker holds the lock gathers the next batch.
type Queue<B> = Mutex<mpsc::Receiver<Queued<B>>>;

pub(super) struct Batcher<B: Batchable> {
    queues: Vec<mpsc::Sender<Queued<B>>>,
}

impl<B: Batchable> Batcher<B> {
    pub(super) fn start(command: B, queue_count: usize) -> Self {
        let command = Arc::new(command);
        let mut queues = Vec::new();
        for _ in 0..queue_count {
            let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
            let queue = Arc::new(Mutex::new(receiver));
            for _ in 0..BATCHES_IN_FLIGHT {
                tokio::spawn(work(command.clone(), queue.clone()));
            }
            queues.push(sender);
        }
        Self { queues }
    }

    pub(super) async fn call(&self, shard: Shard, request: B::Request) -> StoreResult<B::Answer> {
        let (reply, answer) = oneshot::channel();
        let queue = &self.queues[shard.index() % self.queues.len()];
        if queue.try_send(Queued { request, reply }).is_err() {
            return Err(Store::Redis.unavailable("too many requests are waiting for it"));
        }
        answer
            .await
            .map_err(|_| Store::Redis.unavailable("it sent too few answers"))?
    }
}

impl<B: Batchable> Batch<B> {
    fn add(&mut self, queued: Queued<B>) {
        self.key_count += B::key_count(&queued.request);
        self.requests.push(queued.request);
        self.replies.push(queued.reply);
    }
}

/// Runs until the batcher is dropped.
async fn work<B: Batchable>(command: Arc<B>, queue: Arc<Queue<B>>) {
    while let Some(batch) = next_batch(&queue).await {
        // A panic must cost one batch, not the worker. Its callers see their replies dropped.
        let answered = AssertUnwindSafe(answer(&*command, batch, &queue)).catch_unwind();
        if answered.await.is_err() {
            tracing::error!("a batch of commands to Redis panicked");
        }
    }
}

async fn next_batch<B: Batchable>(queue: &Queue<B>) -> Option<Batch<B>> {
    let mut queue = queue.lock().await;
    let mut batch = Batch {
        requests: Vec::new(),
        replies: Vec::new(),
        key_count: 0,
    };
    batch.add(queue.recv().await?);
    // Lets the requests that are ready to run join this batch.
    tokio::task::yield_now().await;
    while batch.key_count < KEYS_PER_BATCH
        && let Ok(queued) = queue.try_recv()
    {
        batch.add(queued);
    }
    Some(batch)
}

/// A reply fails to be sent only when its caller has gone, so those failures are dropped.
async fn answer<B: Batchable>(command: &B, batch: Batch<B>, queue: &Queue<B>) {
    let mut replies = batch.replies;
    match command.run(&batch.requests).await {
        Ok(answers) => {
            for (reply, answer) in replies.into_iter().zip(answers) {
                drop(reply.send(Ok(answer)));
            }
        }
        Err(error) => {
            // Those in the queue would wait out a second deadline. If it is locked, it is
            // being emptied already.
            if let Ok(mut queue) = queue.try_lock() {
                let waiting = std::iter::from_fn(|| queue.try_recv().ok()).take(QUEUE_LENGTH);
                replies.extend(waiting.map(|queued| queued.reply));
            }
            for reply in replies {
                drop(reply.send(Err(error.clone())));
            }
        }
    }
}
