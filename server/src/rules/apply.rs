//! Applies a set of rules from elsewhere, such as a staging server, in one step.

use std::collections::BTreeMap;

use daybit_shared::TrackId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::changes::{KeyChange, changes};
use super::edit::invalid;
use super::keys::{self, Keys};
use super::rule_set::{RuleSet, parts_of, with_entries};
use super::version::{Author, Draft, Subject};
use super::{RuleStore, Rulebook};
use crate::support::error::Result;

/// Tracks, items and offers to apply together.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ApplyRules {
    /// The rule keys of each track, by id. They replace all the keys that the track has.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    pub(crate) tracks: BTreeMap<TrackId, Keys>,
    /// The tables `items`, `shop` and `draws`, and `points_expire`. Each entry of a table replaces
    /// the one with its id.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    pub(crate) catalog: Keys,
    /// If true, the request reports what would change, but stores nothing.
    pub(crate) dry_run: Option<bool>,
}

/// What applying some rules changed.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct AppliedRules {
    /// The tracks that are new or have changed, and the catalog if it has.
    pub(crate) changed: Vec<ChangedSubject>,
    /// The tracks, items and offers that the request left out. They stay as they are.
    pub(crate) left_alone: Vec<String>,
}

/// A track or the catalog, with what changed in it.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ChangedSubject {
    /// It is `catalog` or `tracks/ID`.
    #[schema(value_type = String)]
    pub(crate) subject: Subject,
    /// Whether this is a track that did not exist.
    pub(crate) is_new: bool,
    /// The keys whose values changed.
    pub(crate) changes: Vec<KeyChange>,
}

impl RuleStore {
    pub(crate) async fn apply(&self, request: &ApplyRules, by: Author) -> Result<AppliedRules> {
        let set = RuleSet {
            tracks: request.tracks.clone(),
            catalog: request.catalog.clone(),
        };
        let book = self.refresh().await?;
        set.check_parts(&book.base).map_err(invalid)?;
        let drafts = replacements(&set, &book, by);
        let applied = AppliedRules {
            changed: drafts.iter().map(|draft| change_of(draft, &book)).collect(),
            left_alone: left_out_of(&set, &book),
        };
        if request.dry_run == Some(true) {
            self.checked_versions(&book, drafts).await?;
        } else {
            self.store(|book| Ok(replacements(&set, book, by))).await?;
        }
        Ok(applied)
    }
}

fn replacements(set: &RuleSet, book: &Rulebook, by: Author) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let catalog = with_entries(book.keys_of(Subject::Catalog), &set.catalog);
    if keys::read_catalog(&catalog).ok().as_ref() != Some(&book.catalog) {
        drafts.push(Draft::new(Subject::Catalog, by, catalog));
    }
    for (&track, keys) in &set.tracks {
        let subject = Subject::Track(track);
        // Two spellings of the same rules are no change.
        let read = |keys: &Keys| {
            let inherits = !track.is_default() && !keys.contains_key("self_check_in");
            (keys::read_track(track, keys, &book.base).ok(), inherits)
        };
        if book
            .current(subject)
            .is_none_or(|old| read(&old.keys) != read(keys))
        {
            drafts.push(Draft::new(subject, by, keys.clone()));
        }
    }
    drafts
}

fn change_of(draft: &Draft, book: &Rulebook) -> ChangedSubject {
    ChangedSubject {
        subject: draft.subject,
        is_new: book.current(draft.subject).is_none(),
        changes: changes(&book.keys_of(draft.subject), &draft.keys),
    }
}

fn left_out_of(set: &RuleSet, book: &Rulebook) -> Vec<String> {
    let given = set.parts();
    let versions = book.current_versions();
    let parts =
        versions.flat_map(|(subject, current)| parts_of(subject, &current.keys).into_keys());
    parts
        .filter(|part| !given.contains_key(part))
        .map(|part| part.to_string())
        .collect()
}
