//! Prometheus metrics. Labels are route templates, statuses and configured names, so their number
//! is bounded.

use prometheus::core::Collector;
use prometheus::{
    HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Registry, TextEncoder,
    histogram_opts, opts,
};

const REQUEST_BUCKETS: [f64; 11] = [
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0,
];

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) requests: HistogramVec,
    pub(crate) shards_behind: IntGauge,
    pub(crate) archived_months: IntCounter,
    pub(crate) archive_finished: IntGauge,
    pub(crate) last_backup: IntGauge,
    pub(crate) deliveries: IntCounterVec,
    pub(crate) backlog: IntGaugeVec,
    pub(crate) notices: IntCounterVec,
    pub(crate) notices_due: IntGauge,
    pub(crate) notice_lag: IntGauge,
    pub(crate) job_failures: IntCounterVec,
}

impl Metrics {
    pub(crate) fn new() -> prometheus::Result<Self> {
        let registry = Registry::new_custom(Some("daybit".into()), None)?;
        let counter = |name, help| registered(&registry, IntCounter::new(name, help)?);
        let gauge = |name, help| registered(&registry, IntGauge::new(name, help)?);
        let counters = |name, help, labels| {
            registered(&registry, IntCounterVec::new(opts!(name, help), labels)?)
        };
        let gauges = |name, help, labels| {
            registered(&registry, IntGaugeVec::new(opts!(name, help), labels)?)
        };
        let requests = HistogramVec::new(
            histogram_opts!(
                "request_seconds",
                "Time to answer a request",
                REQUEST_BUCKETS.into()
            ),
            &["route", "method", "status"],
        )?;
        Ok(Self {
            requests: registered(&registry, requests)?,
            shards_behind: gauge(
                "redis_shards_behind",
                "Shards of Redis, out of 64, whose reads SQL is answering",
            )?,
            archived_months: counter(
                "archived_months_total",
                "Old months' bitmaps removed from Redis",
            )?,
            archive_finished: gauge(
                "archive_finished_timestamp_seconds",
                "When an archive pass last ended",
            )?,
            last_backup: gauge(
                "last_backup_timestamp_seconds",
                "When the last daily backup was taken",
            )?,
            deliveries: counters(
                "webhook_attempts_total",
                "Webhook attempts",
                &["endpoint", "result"],
            )?,
            backlog: gauges(
                "webhook_backlog",
                "Events that are waiting or set aside",
                &["endpoint", "state"],
            )?,
            notices: counters("notices_total", "Notices put in the feed", &["type"])?,
            notices_due: gauge(
                "notices_due",
                "Users who may have a notice, and wait their turn",
            )?,
            notice_lag: gauge(
                "notice_lag_seconds",
                "How long the first of them has waited",
            )?,
            job_failures: counters(
                "job_failures_total",
                "Failed rounds of background work",
                // Not `job`, because Prometheus adds a label of that name itself.
                &["task"],
            )?,
            registry,
        })
    }

    pub(crate) fn text(&self) -> String {
        TextEncoder::new()
            .encode_to_string(&self.registry.gather())
            .expect("every metric has a name and a value")
    }
}

fn registered<M: Collector + Clone + 'static>(
    registry: &Registry,
    metric: M,
) -> prometheus::Result<M> {
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}
