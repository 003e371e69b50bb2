//! Finds out what decides which tracks a caller may know of: their today, and their audiences.

use std::collections::BTreeSet;
use std::time::Duration;

use axum::http::request::Parts;
use daybit_shared::wire::UserId;
use daybit_shared::{Day, GroupId, Rules};
use tokio::time::timeout;

use super::Caller;
use crate::http::{Result, Web};
use crate::rules::TrackVisibility;

/// Where a user who has no zone yet is taken to be.
#[derive(Clone, Copy)]
pub(in crate::http) enum ZoneGuess<'a> {
    Hint(Option<&'a str>),
    /// A write may name their zone in its body, which has not been read yet.
    Earliest,
}

const EARLIEST_ZONE: &str = "Pacific/Kiritimati";

/// How long a request that is about a track for everyone waits to learn of the user's others.
const AUDIENCES_TIMEOUT: Duration = Duration::from_millis(500);

impl Web {
    /// `wanted` is the track that the request is about. Unless it has an audience, the request goes
    /// on while SQL is down, as for a user who is in none.
    pub(in crate::http) async fn visibility_for(
        &self,
        user: &UserId,
        guess: ZoneGuess<'_>,
        wanted: &Rules,
    ) -> Result<TrackVisibility> {
        Ok(TrackVisibility {
            today: self.day_for_announcements(user, guess).await?,
            groups: self.audiences_of(user, wanted).await?,
        })
    }

    /// The same for a route that needs no credentials. It is `None` for an API key.
    pub(in crate::http) async fn visibility_for_any_caller(
        &'static self,
        parts: &Parts,
        wanted: &Rules,
    ) -> Result<Option<TrackVisibility>> {
        match self.known_caller(parts).await {
            Ok(Caller::Operator(_)) => Ok(None),
            Ok(Caller::User(user, _)) => {
                let finding = self.visibility_for(&user, ZoneGuess::Hint(None), wanted);
                Ok(Some(finding.await?))
            }
            Err(problem) if problem.status.is_server_error() && wanted.audience.is_some() => {
                Err(problem)
            }
            Err(_) => Ok(Some(self.public_visibility())),
        }
    }

    pub(in crate::http) fn public_visibility(&self) -> TrackVisibility {
        TrackVisibility::public(self.app.context.default_today())
    }

    async fn audiences_of(&self, user: &UserId, wanted: &Rules) -> Result<BTreeSet<GroupId>> {
        let book = self.app.context.book();
        let audiences = book.audiences();
        if audiences.is_empty() {
            return Ok(BTreeSet::new());
        }
        let loading = self.app.groups.joined_among(user, audiences);
        if wanted.audience.is_some() {
            return Ok(loading.await?);
        }
        match timeout(AUDIENCES_TIMEOUT, loading).await {
            Ok(Ok(groups)) => Ok(groups),
            Ok(Err(_)) | Err(_) => Ok(BTreeSet::new()),
        }
    }

    /// The day by which tracks are announced to the user. That is their own today, but the user is
    /// read only while an announcement is near enough for their zone to matter.
    async fn day_for_announcements(&self, user: &UserId, guess: ZoneGuess<'_>) -> Result<Day> {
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
}
