//! Makes new versions. Each is checked against the latest rulebook, and is stored only if no other
//! version has been stored meanwhile.

use std::sync::Arc;

use anyhow::anyhow;
use daybit_shared::{Catalog, Day, Rules, TrackId};

use super::keys::{self, Keys, in_track};
use super::rows::{add_rule_versions, track_has_days};
use super::version::{Author, Draft, Origin, RuleVersion, Subject};
use super::{FileRules, RuleStore, Rulebook, check_catalog, check_counts};
use crate::support::error::{Error, Result};

pub(crate) struct Edit {
    pub(crate) subject: Subject,
    pub(crate) keys: Keys,
    pub(crate) by: Author,
    /// The version that the editor saw, with 0 for none. `None` overwrites any.
    pub(crate) after: Option<u32>,
}

impl RuleStore {
    /// Makes no new version if the keys have not changed.
    pub(crate) async fn save(&self, edit: &Edit) -> Result<Arc<Rulebook>> {
        self.store(|book| {
            self.check(book, edit)?;
            let is_same = book
                .current(edit.subject)
                .is_some_and(|old| old.keys == edit.keys);
            let draft = Draft {
                subject: edit.subject,
                by: edit.by,
                keys: edit.keys.clone(),
            };
            Ok(self.to_versions(book, Vec::from_iter((!is_same).then_some(draft))))
        })
        .await
    }

    pub(crate) async fn apply_file(&self, file: &FileRules) -> Result<Arc<Rulebook>> {
        self.store(|book| Ok(self.to_versions(book, file.changes_to(book, self.today()))))
            .await
    }

    /// Whether [`RuleStore::save`] would take it.
    pub(crate) fn check(&self, book: &Rulebook, edit: &Edit) -> Result<()> {
        let old = book.current(edit.subject);
        if old.is_some_and(|old| old.is_in_file()) {
            return Err(Error::InFile(edit.subject.to_string()));
        }
        let version = old.map_or(0, |old| old.version);
        if edit.after.is_some_and(|after| after != version) {
            return Err(Error::RulesChanged { version });
        }
        let checked = match edit.subject {
            Subject::Track(track) => self.checked_track(book, track, &edit.keys).map(drop),
            Subject::Catalog => checked_catalog(book, &edit.keys, self.today()).map(drop),
            Subject::DaysOff(_) => Err(anyhow!("days off are declared and deleted, not edited")),
        };
        checked.map_err(invalid)
    }

    /// Reads the keys without checking them against each other or the catalog.
    pub(crate) fn parse_track(&self, track: TrackId, keys: &Keys) -> Result<Rules> {
        keys::read_track(track, keys, &self.book().base).map_err(invalid)
    }

    pub(crate) fn parse_catalog(&self, keys: &Keys) -> Result<Catalog> {
        keys::read_catalog(keys).map_err(invalid)
    }

    /// The rules that these keys would give, if they pass every check.
    pub(crate) fn preview(&self, track: TrackId, keys: &Keys) -> Result<Rules> {
        self.checked_track(&self.book(), track, keys)
            .map_err(invalid)
    }

    fn checked_track(&self, book: &Rulebook, track: TrackId, keys: &Keys) -> anyhow::Result<Rules> {
        let rules = keys::read_track(track, keys, &book.base)?;
        keys::check_track(&rules, &book.catalog)?;
        let mut tracks = book.track_list();
        tracks.retain(|other| other.track != track);
        tracks.push(&rules);
        check_counts(&tracks, self.today())?;
        Ok(rules)
    }

    pub(super) fn to_versions(&self, book: &Rulebook, drafts: Vec<Draft>) -> Vec<RuleVersion> {
        let at = self.clock.now().to_date_time();
        let number = |draft: Draft| RuleVersion {
            version: book.current(draft.subject).map_or(0, |old| old.version) + 1,
            subject: draft.subject,
            at,
            by: draft.by.origin,
            api_key: draft.by.actor.key_name(),
            after_defaults: false,
            keys: draft.keys,
        };
        drafts.into_iter().map(number).collect()
    }

    /// Whether saving the edit has to know if any user has days in the track. The leaderboards
    /// answer that, so they have to be up to date first.
    pub(crate) fn depends_on_boards(&self, edit: &Edit) -> bool {
        track_with_new_weeks(&self.book(), edit.subject, &edit.keys).is_some()
    }

    async fn require_same_weeks(&self, book: &Rulebook, version: &RuleVersion) -> Result<()> {
        let Some(track) = track_with_new_weeks(book, version.subject, &version.keys) else {
            return Ok(());
        };
        if !track_has_days(&self.sql, track).await? {
            return Ok(());
        }
        let fixed = anyhow!(
            "days_per_week and week_start cannot change once the track has days: make a new track"
        );
        in_track(track, Err(fixed)).map_err(invalid)
    }

    /// Whether users have days under the defaults that this version replaces. A restored version
    /// already has the answer in `after_defaults`.
    async fn replaces_defaults_in_use(&self, version: &RuleVersion) -> Result<bool> {
        let is_first_of_default = version.subject == Subject::Track(TrackId::DEFAULT)
            && version.version == 1
            && version.by != Origin::Restore;
        Ok(is_first_of_default && track_has_days(&self.sql, TrackId::DEFAULT).await?)
    }

    /// Stores the versions that `decide` returns. If another change was stored first, it decides
    /// again with the new rulebook.
    pub(super) async fn store(
        &self,
        decide: impl Fn(&Rulebook) -> Result<Vec<RuleVersion>>,
    ) -> Result<Arc<Rulebook>> {
        loop {
            let book = self.refresh().await?;
            let mut versions = decide(&book)?;
            if versions.is_empty() {
                return Ok(book);
            }
            for version in &mut versions {
                self.require_same_weeks(&book, version).await?;
                version.after_defaults |= self.replaces_defaults_in_use(version).await?;
            }
            if add_rule_versions(&self.sql, book.stamp, &versions).await? {
                for RuleVersion {
                    subject, version, ..
                } in &versions
                {
                    tracing::info!(%subject, version, "the rules have changed");
                }
                return Ok(self.refresh().await?);
            }
        }
    }
}

/// The track, if it exists and these keys would count its streaks in another way.
fn track_with_new_weeks(book: &Rulebook, subject: Subject, keys: &Keys) -> Option<TrackId> {
    let Subject::Track(track) = subject else {
        return None;
    };
    let old = book.track(track)?;
    let new = keys::read_track(track, keys, &book.base).ok()?;
    (new.week_rule() != old.week_rule()).then_some(track)
}

fn checked_catalog(book: &Rulebook, keys: &Keys, today: Day) -> anyhow::Result<Catalog> {
    let catalog = keys::read_catalog(keys)?;
    check_catalog::catalog(&catalog, &book.track_list())?;
    let is_over = |rules: &Rules| rules.has_ended_by(today.earliest_elsewhere());
    for rules in book.tracks.iter().filter(|rules| !is_over(rules)) {
        let given = book.catalog.items_given_by(&rules.rewards);
        if let Some((item, _)) = given
            .iter()
            .find(|(item, _)| catalog.items.get(item).is_none())
        {
            let still_given = anyhow!("rewards still gives `{item}`, so it has to stay in `items`");
            return in_track(rules.track, Err(still_given));
        }
    }
    Ok(catalog)
}

pub(super) fn invalid(error: anyhow::Error) -> Error {
    Error::Invalid(format!("{error:#}"))
}
