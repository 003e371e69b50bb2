//! Makes new versions. Each is checked against the latest rulebook, and is stored only if no other
//! version has been stored meanwhile.

use std::sync::Arc;

use daybit_shared::{Catalog, Rules, TrackId};

use super::check_whole::check_drafts;
use super::keys::{self, Keys};
use super::rows::{add_rule_versions, track_has_days};
use super::version::{Author, Draft, RuleVersion, Subject};
use super::{RuleStore, Rulebook};
use crate::support::error::{Error, Result};

pub(crate) struct Edit {
    pub(crate) subject: Subject,
    pub(crate) keys: Keys,
    pub(crate) by: Author,
    /// The version that the editor saw, with 0 for none. `None` overwrites any.
    pub(crate) after: Option<u32>,
}

impl Edit {
    fn drafts(&self, book: &Rulebook) -> Result<Vec<Draft>> {
        let old = book.current(self.subject);
        let version = old.map_or(0, |old| old.version);
        if self.after.is_some_and(|after| after != version) {
            return Err(Error::RulesChanged { version });
        }
        if old.is_some_and(|old| old.keys == self.keys) {
            return Ok(Vec::new());
        }
        Ok(vec![Draft::new(self.subject, self.by, self.keys.clone())])
    }
}

impl RuleStore {
    /// Makes no new version if the keys have not changed.
    pub(crate) async fn save(&self, edit: &Edit) -> Result<Arc<Rulebook>> {
        self.store(|book| edit.drafts(book)).await
    }

    /// Whether [`RuleStore::save`] would take it.
    pub(crate) async fn check(&self, book: &Rulebook, edit: &Edit) -> Result<()> {
        self.checked_versions(book, edit.drafts(book)?)
            .await
            .map(drop)
    }

    /// Reads the keys without checking them against each other or the catalog.
    pub(crate) fn parse_track(&self, track: TrackId, keys: &Keys) -> Result<Rules> {
        keys::read_track(track, keys, &self.book().base_of(track)).map_err(invalid)
    }

    pub(crate) fn parse_catalog(&self, keys: &Keys) -> Result<Catalog> {
        keys::read_catalog(keys).map_err(invalid)
    }

    /// Whether saving these keys has to know if any user has days in the track. The leaderboards
    /// answer that, so they have to be up to date first.
    pub(crate) fn depends_on_boards(&self, subject: Subject, keys: &Keys) -> bool {
        track_with_new_weeks(&self.book(), subject, keys).is_some()
    }

    /// Stores the drafts that `decide` returns, if they pass every check. If another change was
    /// stored first, it decides again with the new rulebook.
    pub(super) async fn store(
        &self,
        decide: impl Fn(&Rulebook) -> Result<Vec<Draft>>,
    ) -> Result<Arc<Rulebook>> {
        loop {
            let book = self.refresh().await?;
            let versions = self.checked_versions(&book, decide(&book)?).await?;
            if versions.is_empty() {
                return Ok(book);
            }
            if add_rule_versions(&self.sql, book.stamp, &versions).await? {
                self.note_if_provisional(&versions);
                for RuleVersion {
                    subject,
                    version,
                    by,
                    ..
                } in &versions
                {
                    tracing::info!(%subject, version, ?by, "the rules have changed");
                }
                return Ok(self.refresh().await?);
            }
        }
    }

    pub(super) async fn checked_versions(
        &self,
        book: &Rulebook,
        drafts: Vec<Draft>,
    ) -> Result<Vec<RuleVersion>> {
        if drafts.is_empty() {
            return Ok(Vec::new());
        }
        check_drafts(book, &drafts, self.today()).map_err(invalid)?;
        let mut versions = Vec::new();
        for draft in drafts {
            if let Some(track) = track_with_new_weeks(book, draft.subject, &draft.keys)
                && track_has_days(&self.sql, track).await?
            {
                return Err(Error::WeeksAreFixed(track));
            }
            let mut version = self.to_version(book, draft);
            version.after_defaults = version.subject == Subject::Track(TrackId::DEFAULT)
                && version.version == 1
                && track_has_days(&self.sql, TrackId::DEFAULT).await?;
            versions.push(version);
        }
        Ok(versions)
    }

    pub(super) fn to_version(&self, book: &Rulebook, draft: Draft) -> RuleVersion {
        RuleVersion {
            version: book.current(draft.subject).map_or(0, |old| old.version) + 1,
            subject: draft.subject,
            at: self.clock.now().to_date_time(),
            by: draft.by.origin,
            api_key: draft.by.actor.key_name(),
            after_defaults: false,
            keys: draft.keys,
            file_keys: draft.file_keys,
        }
    }
}

/// The track, if it exists and these keys would count its streaks in another way.
pub(super) fn track_with_new_weeks(
    book: &Rulebook,
    subject: Subject,
    keys: &Keys,
) -> Option<TrackId> {
    let Subject::Track(track) = subject else {
        return None;
    };
    let old = book.track(track)?;
    let new = keys::read_track(track, keys, &book.base).ok()?;
    (new.week_rule() != old.week_rule()).then_some(track)
}

pub(super) fn invalid(error: anyhow::Error) -> Error {
    Error::Invalid(format!("{error:#}"))
}
