//! Takes an import back, page by page. Its events in the feed lead to its users, and each user's
//! ledger shows which of its days are still as it left them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use daybit_shared::wire::{self, ImportId, UndoImportReport, UserId};
use daybit_shared::{EventType, ImportToUndo, ImportTrail, TrackId};

use crate::db::{Position, Sql};
use crate::ledger::{FeedFilter, RequestMetadata, events_after, read_feed};
use crate::support::actor::Actor;
use crate::support::error::Result;
use crate::users::{Mode, Users, per_user};

const EVENTS_PER_PAGE: u32 = 1000;
const KINDS: [EventType; 2] = [EventType::Imported, EventType::PauseSet];

pub(crate) struct ImportUndoer {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
}

/// What is to be taken from one track of one user.
struct TrackToUndo {
    user: UserId,
    track: TrackId,
    import: ImportToUndo,
}

impl ImportUndoer {
    pub(crate) async fn undo_whole(&self, id: &ImportId, actor: Actor) -> Result<UndoImportReport> {
        let mut whole = UndoImportReport::default();
        let mut after = Some(Position::START);
        while let Some(position) = after {
            let page = self.undo_page(id, position, Mode::Store, actor).await?;
            after = whole.add(page).as_deref().and_then(Position::parse);
        }
        Ok(whole)
    }

    /// Undoes the import for the users whom one page of the feed names. A repeat changes nothing.
    pub(crate) async fn undo_page(
        &self,
        id: &ImportId,
        after: Position,
        mode: Mode,
        actor: Actor,
    ) -> Result<UndoImportReport> {
        let filter = FeedFilter {
            kinds: Some(KINDS.into()),
            from: None,
        };
        let page = read_feed(&self.sql, &filter, after, EVENTS_PER_PAGE).await?;
        let is_full = page.events.len() == EVENTS_PER_PAGE as usize;
        let mut report = UndoImportReport {
            next: is_full.then(|| page.read_through.to_string()),
            ..UndoImportReport::default()
        };

        let mut events_by_user = BTreeMap::<UserId, HashSet<String>>::new();
        for event in page.events.into_iter().map(|found| found.item) {
            if is_part_of(&event, id) {
                report.added += days_added_by(&event);
                events_by_user
                    .entry(event.user)
                    .or_default()
                    .insert(event.id);
            }
        }
        let mut tracks = Vec::new();
        for (user, events) in &events_by_user {
            let found = self.find_what_is_left(user, id, events).await;
            tracks.extend(unless_damaged(user, found)?);
        }

        let metadata = RequestMetadata {
            import: Some(id.clone()),
            ..RequestMetadata::by(actor)
        };
        let results = per_user(
            &tracks,
            |of_user| &of_user.user,
            |TrackToUndo {
                 user,
                 track,
                 import,
             }| {
                self.users
                    .undo_import(user, *track, import, &metadata, mode)
            },
        );
        for (of_user, removed) in tracks.iter().zip(results.await) {
            report.removed += unless_damaged(&of_user.user, removed)?;
        }
        Ok(report)
    }

    /// A user whose events are on several pages is left to the page that has the first.
    async fn find_what_is_left(
        &self,
        user: &UserId,
        id: &ImportId,
        events_on_page: &HashSet<String>,
    ) -> Result<Vec<TrackToUndo>> {
        let mut trails = BTreeMap::<TrackId, ImportTrail>::new();
        let mut track = TrackId::DEFAULT;
        let mut first_event = None;
        let mut after = Some(Position::START);
        while let Some(position) = after {
            let events = events_after(&self.sql, user, position, EVENTS_PER_PAGE).await?;
            let is_full = events.len() == EVENTS_PER_PAGE as usize;
            after = events.last().filter(|_| is_full).map(|last| last.position);
            for event in events.into_iter().map(|found| found.item) {
                if first_event.is_none() && is_part_of(&event, id) {
                    first_event = Some(event.id.clone());
                }
                // What a correction pays names no track, and comes right after it.
                if event.kind != EventType::Adjusted {
                    track = event.track.unwrap_or_default();
                }
                let new_trail = || ImportTrail::new(id.clone());
                trails
                    .entry(track)
                    .or_insert_with(new_trail)
                    .add(&event.into());
            }
        }
        if first_event.is_none_or(|first| !events_on_page.contains(&first)) {
            return Ok(Vec::new());
        }
        let tracks = trails.into_iter().map(|(track, trail)| TrackToUndo {
            user: user.clone(),
            track,
            import: trail.finish(),
        });
        Ok(tracks
            .filter(|track| track.import.day_count() > 0)
            .collect())
    }
}

fn is_part_of(event: &wire::Event, id: &ImportId) -> bool {
    KINDS.contains(&event.kind) && event.import.as_ref() == Some(id)
}

/// One user's damaged data must not stop the undo for the others.
fn unless_damaged<T: Default>(user: &UserId, result: Result<T>) -> Result<T> {
    match result {
        Err(error) if error.is_unreadable_data() => {
            tracing::warn!(%user, %error, "the import is not undone; see `daybit verify`");
            Ok(T::default())
        }
        result => result,
    }
}

fn days_added_by(event: &wire::Event) -> u64 {
    let paused = event.pause.map_or(0, |days| days.length());
    event.days.len() as u64 + u64::from(paused)
}
