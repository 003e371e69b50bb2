//! Splits hyper's one timeout for a request's head into two: a long one while the connection is
//! idle, and a short one from the head's first byte.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use hyper::rt::{Sleep, Timer};

/// The timer of one connection. hyper asks it for a sleep whenever it starts to wait for a head.
#[derive(Clone)]
pub(super) struct HeadTimer {
    idle_timeout: Duration,
    has_input: Arc<AtomicBool>,
}

struct HeadDeadline {
    sleep: Pin<Box<tokio::time::Sleep>>,
    /// The short timeout. It is taken, and starts to run, when the head's first byte arrives.
    time_to_send: Option<Duration>,
    has_input: Arc<AtomicBool>,
}

impl HeadTimer {
    pub(super) fn new(idle_timeout: Duration) -> Self {
        Self {
            idle_timeout,
            has_input: Arc::default(),
        }
    }

    pub(super) fn note_input(&self, bytes: &[u8]) {
        self.has_input
            .fetch_or(!bytes.is_empty(), Ordering::Relaxed);
    }
}

impl Timer for HeadTimer {
    fn sleep(&self, time_to_send: Duration) -> Pin<Box<dyn Sleep>> {
        let has_been_used = self.has_input.swap(false, Ordering::Relaxed);
        let wait = if has_been_used {
            self.idle_timeout
        } else {
            time_to_send
        };
        Box::pin(HeadDeadline {
            sleep: Box::pin(tokio::time::sleep(wait)),
            time_to_send: Some(time_to_send),
            has_input: self.has_input.clone(),
        })
    }

    fn sleep_until(&self, deadline: Instant) -> Pin<Box<dyn Sleep>> {
        self.sleep(deadline.saturating_duration_since(Instant::now()))
    }
}

impl Sleep for HeadDeadline {}

impl Future for HeadDeadline {
    type Output = ();

    /// hyper polls this after each read that leaves the head unfinished.
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        if self.has_input.load(Ordering::Relaxed)
            && let Some(time_to_send) = self.time_to_send.take()
        {
            let deadline = tokio::time::Instant::now() + time_to_send;
            self.sleep.as_mut().reset(deadline);
        }
        self.sleep.as_mut().poll(context)
    }
}
