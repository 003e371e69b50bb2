//! The user and the remaining lifetime of a valid token, whoever signed it.

use daybit_app::pages::Cause;
use daybit_shared::wire::UserId;

use super::LONGEST_SECONDS;
use crate::http::{Problem, Result};
use crate::support::real_time::RealTime;

/// An `exp` this large is not in seconds. As seconds it lies beyond the year 30,000, and as
/// milliseconds it lies in 2001.
const LEAST_MILLISECONDS: f64 = 1e12;

pub(in crate::http) struct SignIn {
    pub(in crate::http) user: UserId,
    /// How long a browser stays signed in, if the token came in a link.
    pub(in crate::http) session_seconds: u32,
}

impl SignIn {
    /// `exp` is the token's claim. Smaller units than seconds are accepted, because many languages
    /// count in them and apps forget to divide.
    pub(super) fn until(user: UserId, exp: f64) -> Result<Self> {
        let mut expiry = exp;
        while expiry >= LEAST_MILLISECONDS {
            expiry /= 1000.0;
        }
        let seconds_left = expiry - RealTime::now().timestamp().seconds() as f64;
        if seconds_left < 0.0 {
            let expired = Problem::unauthorized("the token has expired");
            return Err(expired.because(Cause::SignInEnded));
        }
        Ok(Self {
            user,
            session_seconds: seconds_left.min(LONGEST_SECONDS.into()) as u32,
        })
    }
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
