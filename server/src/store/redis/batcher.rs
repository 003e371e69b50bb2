//! Turns many small requests into few large ones.
//!
//! A lane has few batches in flight. Jobs that arrive meanwhile form the next batch, so an idle server adds no delay
//! and a busy one shares each round trip and each fsync among many users.

use std::sync::Arc;

use tokio::sync::{Mutex, mpsc, oneshot};

use super::Shard;
use crate::store::error::{StoreError, StoreResult};

const QUEUE: usize = 16_384;

/// With more than one, Redis finds the next batch waiting when its fsync ends.
const BATCHES_IN_FLIGHT: usize = 3;

/// Keeps any one command to a few milliseconds of Redis's time.
const KEYS_PER_BATCH: usize = 2000;

pub(super) trait Work: Send + Sync + 'static {
    type Job: Send + Sync;
    type Answer: Send;

    fn key_count(job: &Self::Job) -> usize;

    /// One answer for each job, in order.
    fn run(
        &self,
        jobs: &[Self::Job],
    ) -> impl Future<Output = StoreResult<Vec<Self::Answer>>> + Send;
}

type Ticket<W> = (
    <W as Work>::Job,
    oneshot::Sender<StoreResult<<W as Work>::Answer>>,
);

type Queue<W> = Mutex<mpsc::Receiver<Ticket<W>>>;

pub(super) struct Lanes<W: Work>(Vec<mpsc::Sender<Ticket<W>>>);

impl<W: Work> Lanes<W> {
    pub(super) fn start(work: W, count: usize) -> Self {
        let work = Arc::new(work);
        let start_one = |_| {
            let (sender, queue) = mpsc::channel(QUEUE);
            let queue = Arc::new(Mutex::new(queue));
            for _ in 0..BATCHES_IN_FLIGHT {
                tokio::spawn(serve(work.clone(), queue.clone()));
            }
            sender
        };
        Self((0..count).map(start_one).collect())
    }

    pub(super) async fn call(&self, shard: Shard, job: W::Job) -> StoreResult<W::Answer> {
        let (reply, answer) = oneshot::channel();
        let lane = &self.0[shard.index() % self.0.len()];
        lane.try_send((job, reply))
            .map_err(|_| StoreError::redis("too many requests are waiting for it"))?;
        answer
            .await
            .map_err(|_| StoreError::redis("it sent too few answers"))?
    }
}

async fn next_batch<W: Work>(queue: &Queue<W>) -> Option<Vec<Ticket<W>>> {
    let mut queue = queue.lock().await;
    let first = queue.recv().await?;
    // Lets the requests that are ready to run join this batch.
    tokio::task::yield_now().await;
    let (mut keys, mut batch) = (W::key_count(&first.0), vec![first]);
    while keys < KEYS_PER_BATCH
        && let Ok(ticket) = queue.try_recv()
    {
        keys += W::key_count(&ticket.0);
        batch.push(ticket);
    }
    Some(batch)
}

async fn serve<W: Work>(work: Arc<W>, queue: Arc<Queue<W>>) {
    while let Some(batch) = next_batch::<W>(&queue).await {
        let (jobs, mut replies): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        // A send fails only when the caller has gone.
        match work.run(&jobs).await {
            Ok(answers) => replies
                .into_iter()
                .zip(answers)
                .for_each(|(reply, answer)| drop(reply.send(Ok(answer)))),
            Err(error) => {
                // Those in the queue would wait out a second deadline. If it is locked, it is being emptied.
                if let Ok(mut queue) = queue.try_lock() {
                    replies.extend(
                        std::iter::from_fn(|| queue.try_recv().ok())
                            .take(QUEUE)
                            .map(|(_, reply)| reply),
                    );
                }
                replies
                    .into_iter()
                    .for_each(|reply| drop(reply.send(Err(error.clone()))));
            }
        }
    }
}
