//! The user and the remaining lifetime of a valid token, whoever signed it.

use std::time::Duration;

use daybit_app::pages::Cause;
use daybit_shared::wire::UserId;

use super::{CLOCK_SKEW_SECONDS, LONGEST_SECONDS};
use crate::http::{Problem, Result};
use crate::support::actor::Credential;
use crate::support::real_time::RealTime;

/// A time this large is not in seconds. As seconds it lies beyond the year 30,000, and as
/// milliseconds it lies in 2001.
const LEAST_MILLISECONDS: f64 = 1e12;

pub(in crate::http) struct SignIn {
    pub(in crate::http) user: UserId,
    pub(in crate::http) credential: Credential,
    /// How long a browser stays signed in, if the token came in a link.
    pub(in crate::http) session_seconds: u32,
}

impl SignIn {
    /// `iat` and `exp` are the token's claims.
    pub(super) fn of_claims(user: UserId, iat: Option<f64>, exp: f64) -> Result<Self> {
        let seconds_left = in_seconds(exp) - RealTime::now().timestamp().seconds() as f64;
        if seconds_left < 0.0 {
            let expired = Problem::unauthorized("the token has expired");
            return Err(expired.because(Cause::SignInEnded));
        }
        let issued_at =
            iat.map(|iat| RealTime::from_unix_millis((in_seconds(iat) * 1e3).round() as i64));
        // A token that is dated in the future would outlive every cut-off until then.
        let latest = RealTime::now() + Duration::from_secs(CLOCK_SKEW_SECONDS);
        let issued_at = issued_at.filter(|issued_at| *issued_at <= latest);
        Ok(Self {
            user,
            credential: Credential::Token { issued_at },
            session_seconds: seconds_left.min(LONGEST_SECONDS.into()) as u32,
        })
    }
}

/// Smaller units than seconds are accepted, because many languages count in them and apps forget to
/// divide.
fn in_seconds(mut time: f64) -> f64 {
    while time >= LEAST_MILLISECONDS {
        time /= 1000.0;
    }
    time
}

/// Refuses a guest's id that comes from another system. Users often choose their own names there,
/// and could pick the id of a guest.
pub(in crate::http) fn refuse_guest_id(user: &UserId) -> Result<()> {
    if user.is_guest() {
        let prefix = UserId::GUEST_PREFIX;
        let detail = format!("an id that starts with `{prefix}` is for daybit's own guests");
        return Err(Problem::unauthorized(detail));
    }
    Ok(())
}
