//! Classifies a failed request: the fault may lie with the event or with the endpoint.

use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::{HeaderMap, RETRY_AFTER};

use crate::support::real_time::RealTime;

const LONGEST_RETRY_AFTER: Duration = Duration::from_hours(24);

pub(super) struct Failure {
    pub(super) cause: Cause,
    pub(super) error: String,
    pub(super) retry_after: Option<RealTime>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// The receiver got this event, and did not accept it.
    Refusal,
    /// No connection was made, or the receiver asks for fewer requests.
    Unavailable,
    /// A proxy got no answer, or the connection was closed. Either the receiver is down, or this
    /// event crashes it.
    Gateway,
    Gone,
}

impl Cause {
    pub(super) fn of_error(error: &reqwest::Error) -> Self {
        if error.is_connect() {
            Self::Unavailable
        } else if error.is_timeout() {
            Self::Refusal
        } else {
            Self::Gateway
        }
    }
}

impl Failure {
    pub(super) fn answered(status: StatusCode, headers: &HeaderMap) -> Self {
        let cause = match status.as_u16() {
            410 => Cause::Gone,
            429 => Cause::Unavailable,
            // The codes from 520 on are Cloudflare's.
            502..=504 | 520..=530 => Cause::Gateway,
            _ => Cause::Refusal,
        };
        let header = headers.get(RETRY_AFTER).and_then(|text| text.to_str().ok());
        Self {
            cause,
            error: format!("it answered {status}"),
            retry_after: header.and_then(|text| read_retry_after(text, RealTime::now())),
        }
    }
}

/// Parses `Retry-After`, which is a number of seconds or a date.
fn read_retry_after(text: &str, now: RealTime) -> Option<RealTime> {
    if let Ok(seconds) = text.parse() {
        return Some(now + Duration::from_secs(seconds).min(LONGEST_RETRY_AFTER));
    }
    let date = chrono::DateTime::parse_from_rfc2822(text).ok()?;
    let asked = RealTime::from_unix_millis(date.timestamp_millis());
    Some(asked.min(now + LONGEST_RETRY_AFTER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_and_at_most_a_day() {
        let now = RealTime::from_unix_millis(0);
        let in_seconds = |seconds| Some(now + Duration::from_secs(seconds));
        for (text, wanted) in [
            ("120", in_seconds(120)),
            ("Thu, 01 Jan 1970 00:02:00 GMT", in_seconds(120)),
            ("18446744073709551615", in_seconds(86_400)),
            ("Fri, 07 Aug 2026 00:00:00 GMT", in_seconds(86_400)),
            ("-1", None),
            ("soon", None),
        ] {
            assert_eq!(read_retry_after(text, now), wanted, "{text}");
        }
    }
}
