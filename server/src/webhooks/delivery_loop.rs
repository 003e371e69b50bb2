//! Sends an endpoint's due events, for as long as this server holds its lease.
//!
//! Each round loads the due deliveries, starts their requests, and stores the results that have
//! come in. A round does not wait for a slow request. That request stays in flight, and a later
//! round stores its result.

use std::{collections::VecDeque, mem, time::Duration};

use tokio::time::{Instant, timeout_at};

use super::in_flight::InFlight;
use super::queue::{
    Attempt, AttemptResult, Delivery, Hold, load_due_deliveries, load_hold, queue_deliveries,
    record_attempts,
};
use super::sender::Sender;
use super::throttle::{Sent, Throttle};
use crate::db::Position;
use crate::support::store_error::StoreResult;

const LONGEST_ROUND: Duration = Duration::from_millis(200);
const EVENTS_PER_ROUND: usize = 256;

pub(super) struct DeliveryLoop<'s> {
    sender: &'s Sender,
    throttle: Throttle,
    in_flight: InFlight,
    unstored: Vec<Attempt>,
}

impl<'s> DeliveryLoop<'s> {
    pub(super) fn new(sender: &'s Sender) -> Self {
        Self {
            sender,
            throttle: Throttle::new(sender.retries),
            in_flight: InFlight::default(),
            unstored: Vec::new(),
        }
    }

    pub(super) async fn until_error(mut self) -> StoreResult<()> {
        let Sender { sql, endpoint, .. } = self.sender;
        loop {
            let has_queued = queue_deliveries(sql, &endpoint.name, &endpoint.kinds).await?;
            let due = self.due().await?;
            // More of the feed may be waiting to be queued.
            let has_nothing_to_wait_for = due.is_empty() && self.in_flight.count() == 0;
            if has_queued && has_nothing_to_wait_for {
                continue;
            }
            self.round(due).await;
            let attempts = mem::take(&mut self.unstored);
            if !attempts.is_empty() {
                let hold = self.throttle.take_hold();
                if hold == Some(Hold::Gone) {
                    let endpoint = &endpoint.label;
                    tracing::warn!(endpoint, "a webhook answered 410, and waits for Send now");
                }
                record_attempts(sql, &endpoint.name, &attempts, hold).await?;
            }
        }
    }

    async fn due(&self) -> StoreResult<VecDeque<Delivery>> {
        let Sender { sql, endpoint, .. } = self.sender;
        if load_hold(sql, &endpoint.name).await?.is_some() {
            return Ok(VecDeque::new());
        }
        let limit = EVENTS_PER_ROUND + self.in_flight.count();
        let mut due = load_due_deliveries(sql, &endpoint.name, limit as u32).await?;
        due.retain(|delivery| !self.in_flight.has(&delivery.event.user));
        Ok(due.into())
    }

    /// Sends the due deliveries. Returns once all have started and there is a result to store, or
    /// after [`LONGEST_ROUND`].
    async fn round(&mut self, mut due: VecDeque<Delivery>) {
        let end = Instant::now() + LONGEST_ROUND;
        loop {
            while self.in_flight.has_room(self.throttle.requests_at_once())
                && let Some(delivery) = due.pop_front()
            {
                self.start(delivery);
            }
            if due.is_empty() && !self.unstored.is_empty() {
                return;
            }
            match timeout_at(end, self.in_flight.next()).await {
                Ok(sent) => self.finish(sent),
                Err(_) => return,
            }
        }
    }

    fn start(&mut self, delivery: Delivery) {
        if self.has_expired(&delivery) {
            self.record(delivery.position, AttemptResult::Expired);
        } else {
            self.in_flight.start(self.sender.endpoint.clone(), delivery);
        }
    }

    fn has_expired(&self, delivery: &Delivery) -> bool {
        let end = delivery.event.expires_at;
        end.is_some_and(|end| {
            let moment = self.sender.clock.trusted_moment_once_set();
            moment.is_some_and(|moment| moment.now >= end)
        })
    }

    fn finish(&mut self, sent: Sent) {
        let position = sent.delivery.position;
        let event = sent.delivery.event.id.clone();
        let result = self.throttle.classify(sent);
        if let AttemptResult::SetAside { error } = &result {
            let endpoint = &self.sender.endpoint.label;
            tracing::warn!(endpoint, event, error, "a webhook was set aside");
        }
        self.record(position, result);
    }

    fn record(&mut self, position: Position, result: AttemptResult) {
        let labels = [self.sender.endpoint.label.as_str(), metric_label(&result)];
        self.sender.attempts.with_label_values(&labels).inc();
        self.unstored.push(Attempt { position, result });
    }
}

fn metric_label(result: &AttemptResult) -> &'static str {
    match result {
        AttemptResult::Delivered => "delivered",
        AttemptResult::Expired => "expired",
        AttemptResult::Unreachable { .. } => "unreachable",
        AttemptResult::Refused { .. } => "refused",
        AttemptResult::SetAside { .. } => "set_aside",
    }
}
