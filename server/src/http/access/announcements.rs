//! Hides a track until it is announced. Only an API key sees it before that.

use axum::http::request::Parts;
use daybit_shared::wire::UserId;
use daybit_shared::{Day, Rules};

use super::Caller;
use crate::http::{Result, Web};
use crate::support::error::Error;

/// Where a user who has no zone yet is taken to be.
#[derive(Clone, Copy)]
pub(in crate::http) enum ZoneGuess<'a> {
    Hint(Option<&'a str>),
    /// A write may name their zone in its body, which has not been read yet.
    Earliest,
}

const EARLIEST_ZONE: &str = "Pacific/Kiritimati";

impl Web {
    /// The day by which tracks are announced to the user. That is their own today, but the user is
    /// read only while an announcement is near enough for their zone to matter.
    pub(in crate::http) async fn day_for_announcements(
        &self,
        user: &UserId,
        guess: ZoneGuess<'_>,
    ) -> Result<Day> {
        let context = &self.app.context;
        let today = context.default_today();
        let is_near = |rules: &Rules| {
            rules.is_announced_by(today.earliest_elsewhere())
                != rules.is_announced_by(today.latest_elsewhere())
        };
        if !context.book().tracks.iter().any(|rules| is_near(rules)) {
            return Ok(today);
        }
        let zone = match guess {
            ZoneGuess::Hint(zone) => zone,
            ZoneGuess::Earliest => Some(EARLIEST_ZONE),
        };
        let rules = context.default_rules();
        Ok(self
            .app
            .users
            .view_in(user, &rules, zone)
            .await?
            .engine()
            .today())
    }

    /// The same day for a route that needs no credentials. It is `None` for an API key.
    pub(in crate::http) async fn day_for_any_caller(
        &'static self,
        parts: &Parts,
    ) -> Result<Option<Day>> {
        let today = self.app.context.default_today();
        match self.known_caller(parts).await {
            Ok(Caller::Operator(_)) => Ok(None),
            Ok(Caller::User(user, _)) => Ok(Some(
                self.day_for_announcements(&user, ZoneGuess::Hint(None))
                    .await?,
            )),
            Err(_) => Ok(Some(today)),
        }
    }
}

/// The refusal is that for a track that does not exist.
pub(in crate::http) fn require_announced(rules: &Rules, day: Day) -> Result<()> {
    if !rules.is_announced_by(day) {
        return Err(Error::UnknownTrack(rules.track.to_string()).into());
    }
    Ok(())
}
