//! Turns many small requests into few large ones.
//!
//! A queue has few batches in flight. Requests that arrive meanwhile form the next batch, so an
//! idle server adds no delay and a busy one shares each round trip among many users.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use tokio::sync::{Mutex, mpsc, oneshot};

use super::store_error::{Store, StoreResult};

const QUEUE_LENGTH: usize = 32_768;

/// With more than one in flight, the store has the next batch waiting as soon as it has answered.
const BATCHES_IN_FLIGHT: usize = 2;

/// Keeps any one command to a few milliseconds of the store's time.
const KEYS_PER_BATCH: usize = 1000;

/// A command that can carry many requests.
pub(crate) trait Batchable: Send + Sync + 'static {
    const STORE: Store;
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

pub(crate) struct Batcher<B: Batchable> {
    sender: mpsc::Sender<Queued<B>>,
}

impl<B: Batchable> Batcher<B> {
    pub(crate) fn start(command: B) -> Self {
        let command = Arc::new(command);
        let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
        let queue = Arc::new(Mutex::new(receiver));
        for _ in 0..BATCHES_IN_FLIGHT {
            tokio::spawn(work(command.clone(), queue.clone()));
        }
        Self { sender }
    }

    pub(crate) async fn call(&self, request: B::Request) -> StoreResult<B::Answer> {
        let (reply, answer) = oneshot::channel();
        if self.sender.try_send(Queued { request, reply }).is_err() {
            return Err(B::STORE.unavailable("too many requests are waiting for it"));
        }
        answer
            .await
            .map_err(|_| B::STORE.unavailable("it sent too few answers"))?
    }
}

impl<B: Batchable> Batch<B> {
    fn add(&mut self, queued: Queued<B>) {
        self.key_count += B::key_count(&queued.request);
        self.requests.push(queued.request);
        self.replies.push(queued.reply);
    }

    fn is_full(&self) -> bool {
        self.key_count >= KEYS_PER_BATCH
    }

    fn fill_from(&mut self, waiting: &mut mpsc::Receiver<Queued<B>>) {
        while !self.is_full()
            && let Ok(queued) = waiting.try_recv()
        {
            self.add(queued);
        }
    }
}

/// Runs until the batcher is dropped.
async fn work<B: Batchable>(command: Arc<B>, queue: Arc<Queue<B>>) {
    while let Some(batch) = next_batch(&queue).await {
        // A panic must cost one batch, not the worker. Its callers see their replies dropped.
        let answered = AssertUnwindSafe(answer(&*command, batch, &queue)).catch_unwind();
        if answered.await.is_err() {
            tracing::error!(store = %B::STORE, "a batch of reads panicked");
        }
    }
}

async fn next_batch<B: Batchable>(queue: &Queue<B>) -> Option<Batch<B>> {
    let mut waiting = queue.lock().await;
    let mut batch = Batch {
        requests: Vec::new(),
        replies: Vec::new(),
        key_count: 0,
    };
    batch.add(waiting.recv().await?);
    batch.fill_from(&mut waiting);
    if batch.is_full() {
        return Some(batch);
    }
    // Lets the requests that are ready to run join this batch.
    tokio::task::yield_now().await;
    batch.fill_from(&mut waiting);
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
            // The queued requests fail too, or they would wait out a second deadline. If the queue
            // is locked, another worker is emptying it already.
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
