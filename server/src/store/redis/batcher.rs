//! Turns many small requests into few large ones.
//!
//! A queue has few batches in flight. Requests that arrive meanwhile form the next batch, so an
//! idle server adds no delay and a busy one shares each round trip and each fsync among many users.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::timeout;

use super::{Shard, traffic::Traffic};
use crate::store::{Store, StoreResult};

const QUEUE_LENGTH: usize = 32_768;

/// With more than one, Redis finds the next batch waiting when its fsync ends.
const BATCHES_IN_FLIGHT: usize = 2;

/// Keeps any one command to a few milliseconds of Redis's time.
const KEYS_PER_BATCH: usize = 1000;

/// Longer than a slow fsync, but a stalled Redis must not cost a request two deadlines.
const LONGEST_GIVING_WAY: Duration = Duration::from_millis(50);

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

struct Queue<B: Batchable> {
    /// Whichever worker holds the lock gathers the next batch.
    waiting: Mutex<mpsc::Receiver<Queued<B>>>,
    gives_way_to: Option<Arc<Traffic>>,
}

struct Entrance<B: Batchable> {
    sender: mpsc::Sender<Queued<B>>,
    traffic: Arc<Traffic>,
}

pub(super) struct Batcher<B: Batchable> {
    /// One for each queue.
    entrances: Vec<Entrance<B>>,
}

impl<B: Batchable> Batcher<B> {
    pub(super) fn start(command: B, queue_count: usize) -> Self {
        Self::with_queues(command, vec![None; queue_count])
    }

    /// A batch waits for the other's calls that are under way, because their callers come here
    /// next. That about doubles the commits which share an fsync.
    pub(super) fn start_behind(command: B, other: &Batcher<impl Batchable>) -> Self {
        let entrances = other.entrances.iter();
        let traffic = entrances.map(|entrance| Some(entrance.traffic.clone()));
        Self::with_queues(command, traffic.collect())
    }

    /// Takes what each queue gives way to.
    fn with_queues(command: B, queues: Vec<Option<Arc<Traffic>>>) -> Self {
        let command = Arc::new(command);
        let mut entrances = Vec::new();
        for gives_way_to in queues {
            let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
            let queue = Arc::new(Queue {
                waiting: Mutex::new(receiver),
                gives_way_to,
            });
            for _ in 0..BATCHES_IN_FLIGHT {
                tokio::spawn(work(command.clone(), queue.clone()));
            }
            entrances.push(Entrance {
                sender,
                traffic: Arc::default(),
            });
        }
        Self { entrances }
    }

    pub(super) async fn call(&self, shard: Shard, request: B::Request) -> StoreResult<B::Answer> {
        let (reply, answer) = oneshot::channel();
        let entrance = &self.entrances[shard.index() % self.entrances.len()];
        let _under_way = entrance.traffic.begin();
        if entrance.sender.try_send(Queued { request, reply }).is_err() {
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
            tracing::error!("a batch of commands to Redis panicked");
        }
    }
}

async fn next_batch<B: Batchable>(queue: &Queue<B>) -> Option<Batch<B>> {
    let mut waiting = queue.waiting.lock().await;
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
    if let Some(traffic) = &queue.gives_way_to {
        drop(timeout(LONGEST_GIVING_WAY, traffic.wait_for_calls_under_way()).await);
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
            // Those in the queue would wait out a second deadline. If it is locked, it is
            // being emptied already.
            if let Ok(mut queue) = queue.waiting.try_lock() {
                let waiting = std::iter::from_fn(|| queue.try_recv().ok()).take(QUEUE_LENGTH);
                replies.extend(waiting.map(|queued| queued.reply));
            }
            for reply in replies {
                drop(reply.send(Err(error.clone())));
            }
        }
    }
}
