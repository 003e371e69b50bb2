//! The server's own tables, with their defaults. Those of the rules are in `shared`.

use serde::Deserialize;

/// `[archive]`
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Archive {
    pub(crate) keep_months: u32,
    /// How long an archived month's key stays in Redis. 0 deletes it at once.
    pub(crate) expire_after_days: u32,
    /// 0 keeps everything.
    pub(crate) forget_after_months: u32,
    pub(crate) every_seconds: u32,
    /// After the clock jumps, background work waits this long before it trusts the new time.
    pub(crate) believe_leap_after_minutes: u32,
}

impl Default for Archive {
    fn default() -> Self {
        Self {
            keep_months: 2,
            expire_after_days: 0,
            forget_after_months: 0,
            every_seconds: 300,
            believe_leap_after_minutes: 60,
        }
    }
}

/// `[backups]`
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Backups {
    /// How many daily backups to keep. With 0, none is taken.
    pub(crate) keep: usize,
}

impl Default for Backups {
    fn default() -> Self {
        Self { keep: 7 }
    }
}

/// `[stats]`
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stats {
    pub(crate) days: u32,
}

impl Default for Stats {
    fn default() -> Self {
        Self { days: 400 }
    }
}

/// `[limits]`
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub(crate) user_requests_per_minute: u32,
    pub(crate) new_guests_per_hour: u32,
    pub(crate) failed_logins_per_minute: u32,
    pub(crate) requests_in_flight: u32,
    pub(crate) connections: u32,
    pub(crate) client_timeout_seconds: u32,
    pub(crate) idle_timeout_seconds: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            user_requests_per_minute: 600,
            new_guests_per_hour: 300,
            failed_logins_per_minute: 30,
            requests_in_flight: 2048,
            connections: 10_000,
            client_timeout_seconds: 30,
            // A load balancer must be the first to close. Google's waits for 600 seconds.
            idle_timeout_seconds: 620,
        }
    }
}

/// `[delivery]`, which applies to every webhook.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Delivery {
    pub(crate) timeout_seconds: u32,
    pub(crate) first_retry_ms: u32,
    pub(crate) longest_retry_seconds: u32,
    pub(crate) attempts: u32,
}

impl Default for Delivery {
    fn default() -> Self {
        Self {
            timeout_seconds: 15,
            first_retry_ms: 1000,
            longest_retry_seconds: 3600,
            attempts: 30,
        }
    }
}
