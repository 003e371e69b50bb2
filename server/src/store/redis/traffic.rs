//! Counts one queue's calls, so that another queue can wait for those that are under way.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use tokio::sync::Notify;

#[derive(Default)]
pub(super) struct Traffic {
    begun: AtomicU64,
    ended: AtomicU64,
    /// The count of ended calls at which the waiter is woken.
    awaited: AtomicU64,
    has_passed: Notify,
}

/// One call, until it is dropped.
pub(super) struct UnderWay<'t>(&'t Traffic);

impl Traffic {
    pub(super) fn begin(&self) -> UnderWay<'_> {
        self.begun.fetch_add(1, SeqCst);
        UnderWay(self)
    }

    /// Waits until as many calls have ended as have begun by now. Only one may wait at a time.
    pub(super) async fn wait_for_calls_under_way(&self) {
        let begun = self.begun.load(SeqCst);
        self.awaited.store(begun, SeqCst);
        while self.ended.load(SeqCst) < begun {
            self.has_passed.notified().await;
        }
    }
}

impl Drop for UnderWay<'_> {
    fn drop(&mut self) {
        let traffic = self.0;
        let ended = traffic.ended.fetch_add(1, SeqCst) + 1;
        if ended == traffic.awaited.load(SeqCst) {
            traffic.has_passed.notify_one();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn it_waits_for_the_calls_under_way_and_for_no_later_one() {
        let traffic = Traffic::default();
        assert!(traffic.wait_for_calls_under_way().now_or_never().is_some());

        let first = traffic.begin();
        let second = traffic.begin();
        let mut passing = pin!(traffic.wait_for_calls_under_way());
        assert!(passing.as_mut().now_or_never().is_none());

        let _later = traffic.begin();
        drop(first);
        assert!(passing.as_mut().now_or_never().is_none());
        drop(second);
        assert!(passing.now_or_never().is_some());
    }
}
