//! Limits on what users may write for themselves. None of them applies to an API key.

use std::net::IpAddr;

use daybit_app::pages::Cause;
use daybit_shared::{Rules, wire::UserId};

use crate::http::{Problem, Result, Web};

impl Web {
    /// Applies the rate limit on new guests. A guest costs nothing until their first write, so that
    /// is when they are counted.
    pub(in crate::http) async fn admit_write(&self, user: &UserId, address: IpAddr) -> Result<()> {
        if user.is_guest() && !self.app.users.view(user).await?.is_stored() {
            self.limits.new_guests.take(&address)?;
        }
        Ok(())
    }
}

pub(in crate::http) fn require_self_check_in(rules: &Rules) -> Result<()> {
    if !rules.self_check_in {
        let detail = "self_check_in is off: only the API key checks in";
        return Err(Problem::forbidden(detail).because(Cause::SelfCheckInOff));
    }
    Ok(())
}

pub(in crate::http) fn require_self_make_up(rules: &Rules) -> Result<()> {
    if !rules.users_may_make_up() {
        let detail = "make_up.by_user is off: only the API key makes up";
        return Err(Problem::forbidden(detail).because(Cause::SelfCheckInOff));
    }
    Ok(())
}

pub(in crate::http) fn require_self_undo(rules: &Rules) -> Result<()> {
    if !rules.self_undo {
        return Err(Problem::forbidden(
            "self_undo is off: only the API key undoes a write",
        ));
    }
    Ok(())
}

pub(in crate::http) fn require_no_goal(rules: &Rules) -> Result<()> {
    if rules.goal.is_some() {
        let detail = "this track has a goal: add an activity, or check in with the API key";
        return Err(Problem::forbidden(detail));
    }
    Ok(())
}
